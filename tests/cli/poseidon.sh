# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: poseidon, and number files.

neptune=(poseidon --preset neptune --arity 2)
hash_0_1=0x396508d75e76a56b739e0fd902efe161a6fba9339d05a69d2e203c369a02e7ff
hash_10_11=0x0b94a174132243375f58906b453d2a428bc7f5c3482bc24bf3bc783c765c01ed
hash_8_9=0x003872e1e1c006b2c7986e0162fe00855e7057b7aa5515c8a383d55cf1bd4b2e
modulus=0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001

# reads_as_clean TEXT, and rejects MESSAGE TEXT: the text has printf's escapes.
reads_as_clean() {
    printf '%b' "$1" >numbers.txt
    prints "$(lines $hash_0_1 $hash_10_11)" "${neptune[@]}" numbers.txt
}

rejects() {
    printf '%b' "$2" >numbers.txt
    refuses "$1" "${neptune[@]}" numbers.txt
}

reads_as_clean '0 1\n10 11\n'
reads_as_clean '0 1 10 11'
reads_as_clean '0 1\r\n10 11\r\n'
reads_as_clean '# old Macs\r0 1\r10 11\r'
reads_as_clean '\xef\xbb\xbf0 1\n10 11\n'
reads_as_clean '0X0 0x1\n0XA 0xB\n'
reads_as_clean "000 $(printf '%0300d' 1)\n010 0x$(printf '%0300x' 11)\n"
reads_as_clean '0,1,\n,,\n10;\t11;\n'
reads_as_clean '\n# caf\xc3\xa9 1 2\n\n0 1# 3\n  \n10 11 # no newline'
rejects 'numbers.txt:3: "1x" is not a number' '0 1\r\n\r\n2 1x\r\n'
rejects 'numbers.txt:2: "0x" is not a number' '0 1\n0x 1\n'
rejects 'in quotation marks' '"0","1"\n'
rejects 'numbers.txt:1: "-1" is negative' '0 -1\n'
rejects '"1.5E+70" is not an integer' '0 1.5E+70\n'
rejects '"1\xc2\xa0000" is not a number' '0 1\xc2\xa0000\n'
rejects '"1\x1b[0m" is binary data' '0 1\x1b[0m\n'
rejects 'is binary data' '#\x9c\x01\x7f\x42'
rejects 'binary data' '\x01\0\0\0\0\0\0\0'
rejects 'UTF-16' '\xff\xfe1\0 \x001\0'
rejects 'UTF-16' '\x001\0 \x001'
rejects "numbers.txt:2: \"$modulus\" is not below the modulus of bls12-381-fr" "0\n$modulus\n"
rejects 'is not below the modulus' "0 1$(printf '%0200d' 0)\n"
rejects 'numbers.txt:2: the last block is incomplete: it has 1 of 2' '0 1\n2\n\n'
refuses 'absent.txt: No such file' "${neptune[@]}" absent.txt
refuses 'Is a directory' "${neptune[@]}" .

prints $hash_8_9 poseidon - --arity 2 --preset NEPTUNE --domain merkle <<<'8 9'
prints 0x04e709f77fd728223a1c0b283010a0873b5775d0ba06433304f735ffc2e669bd \
    "${neptune[@]}" --domain constant-length - <<<'0 1'
prints 0x115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a \
    poseidon --preset circomlib --arity 2 - <<<'1 2'
prints 0x33d28a753baee41bc48b36ecc4cab7485278ecbf17040ea6793dbaf54552cd69 \
    poseidon --preset neptune-strengthened --arity 2 - <<<'0 1'
shows '^0x[0-9a-f]{64}$' poseidon --preset icicle-bn254 --arity 4 - <<<'0 1 2 3'
shows '^0x[0-9a-f]{64}$' poseidon --preset icicle-grumpkin --arity 2 - <<<'0 1'
shows '^0x[0-9a-f]{96}$' poseidon --preset icicle-bw6-761 --arity 2 - <<<"0 $modulus"
shows '^0x[0-9a-f]{64}$' poseidon --preset neptune --arity 36 - < <(seq 36)
shows '^0x[0-9a-f]{64}$' "${neptune[@]}" - <<<"0 ${modulus%1}0"
ends_with 0 'warning: standard input is empty' "${neptune[@]}" -
prints "$(yes $hash_8_9 | head -n 300)" "${neptune[@]}" - \
    < <(yes "8 $(printf '%0300d' 9)" | head -n 300)
refuses 'standard input:1:' "${neptune[@]}" - <<<'x'
refuses 'choose from: neptune, neptune-strengthened' poseidon --preset saturn --arity 2 -
refuses 'choose from: merkle, constant-length' "${neptune[@]}" --domain sponge -
refuses 'arit' poseidon --preset neptune --arity 3 -
refuses 'arit' poseidon --preset neptune --arity 0 -
refuses 'poseidon needs a FILE' "${neptune[@]}"
