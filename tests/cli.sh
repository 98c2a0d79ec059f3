#!/usr/bin/env bash
# Runs the zkiln program as a user does, on the default device. Start it in the build folder.
#
# Every group and preset costs a kernel compilation on a cold OpenCL cache, so this uses only a few;
# the library's own tests cover the rest. The expected values are published ones, or come from
# Python's hashlib and integers.
set -u
export LC_ALL=C

zkiln=$PWD/zkiln
scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
exec </dev/null

passed=0
failed=0

# ---- The harness

# Runs the program, and leaves its results in $status and the files out and err.
run() {
    ran="zkiln $*"
    "$zkiln" "$@" >out 2>err
    status=$?
}

# Counts the outcome of the condition just before it.
verdict() {
    local outcome=$?
    if ((outcome == 0)); then
        passed=$((passed + 1))
        return
    fi
    failed=$((failed + 1))
    printf 'FAILED: %s\n  wanted: %s\n  status: %s\n' "$ran" "$1" "$status"
    head -n 5 out | sed 's/^/  stdout: /'
    head -n 5 err | sed 's/^/  stderr: /'
}

# prints OUTPUT ARGUMENT...
prints() {
    run "${@:2}"
    ((status == 0)) && [[ $(cat out && echo .) == "$1"$'\n.' ]] &&
        ! grep -q -e '^zkiln' -e $'\r' err
    verdict "$1"
}

# shows REGEX ARGUMENT...: the expression may span lines.
shows() {
    run "${@:2}"
    ((status == 0)) && [[ $(<out) =~ $1 ]]
    verdict "output like $1"
}

# ends_with STATUS MESSAGE ARGUMENT...
ends_with() {
    run "${@:3}"
    ((status == $1)) && [[ ! -s out ]] && grep -qF -- "$2" err
    verdict "status $1, no output, and the message: $2"
}

finds_nothing() {
    ends_with 1 'in the range' "$@"
}

# refuses MESSAGE ARGUMENT...: the default device is absent, so the input must be checked first.
refuses() {
    ZKILN_DEVICE=opencl:999 ends_with 2 "$@"
}

# Writes each hex number as little-endian bytes, in the width that its digits give.
little_endian() {
    local number i escapes
    for number in "$@"; do
        number=${number#0x}
        escapes=
        for ((i = ${#number} - 2; i >= 0; i -= 2)); do
            escapes+="\\x${number:i:2}"
        done
        printf '%b' "$escapes"
    done
}

word256() {
    printf '%064x' "$1"
}

lines() {
    printf '%s\n' "$@"
}

# ---- Commands, options and help

commands=(devices pow scan msm poseidon grind selftest bench)

shows '^zkiln [0-9]+\.[0-9]+\.[0-9]+$' --version
for command in "${commands[@]}"; do
    shows "  $command " help
    shows "^Usage: zkiln $command .*--device SPEC.*Example:.*zkiln $command" "$command" --help
done
shows '^Usage: zkiln COMMAND' --help
shows 'mem-flag01' help MSM
refuses 'Usage: zkiln COMMAND'
refuses 'unknown command "pwo"; choose from: devices, pow, scan, msm' pwo
refuses 'unknown command "\x1b[2J"' $'\e[2J'
refuses 'choose from: --seed, --bits, --first, --count, --device, --help' pow --nonce 1
refuses '--bits needs a value' pow --bits
refuses '--json takes no value' devices --json=yes
refuses 'pow needs --seed HEX' pow --bits 1
refuses 'unexpected argument "extra"' devices extra

"$zkiln" --version >/dev/full 2>err
status=$? ran='zkiln --version >/dev/full'
((status == 2)) && grep -q 'cannot write to standard output: No space left' err
verdict 'a failed write is an error'

# ---- devices

shows '(cuda|opencl):0 +.*compute units' devices
shows '^\{.*"devices": \[.*"spec": "(cuda|opencl):0".*"unavailable": \[.*\}$' devices --json
spec=$("$zkiln" devices | grep -Eo -m 1 '^(cuda|opencl):[0-9]+')
ZKILN_DEVICE=opencl:999 shows "^$spec " DEVICES --Device "$spec"
ends_with 2 opencl devices --device opencl:999
ends_with 2 abacus devices --device abacus

# ---- pow

seed=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
top_seed=$(word256 218) # at 8 bits, only the last of the top 100 nonces is valid
last_nonce=18446744073709551615

prints 16022 pow --seed $seed --bits 16
prints 16022 pow --SEED "0X${seed^^}" --bits=0x10 --count 16023
prints 16022 pow --seed $seed --bits 16 --count 18446744073709551616
prints 27079 pow --seed $seed --bits 16 --first 16023
prints 4294967764 pow --seed $seed --bits 8 --first 4294967286
prints 0 pow --seed $seed --bits 0
prints $last_nonce pow --seed "$top_seed" --bits 8 --first 0xffffffffffffff9c
prints $last_nonce pow --seed "$top_seed" --bits 8 --first $last_nonce --count 1
finds_nothing pow --seed "$top_seed" --bits 8 --first 0xffffffffffffff9c --count 99
finds_nothing pow --seed $seed --bits 16 --count 16022
finds_nothing pow --seed $seed --bits 64 --first $last_nonce
finds_nothing pow --seed $seed --bits 0 --count 0
refuses 'passes the last candidate' pow --seed $seed --bits 8 --first $last_nonce --count 2
refuses "the most is $last_nonce" pow --seed $seed --bits 8 --first 18446744073709551616
refuses 'the most is 64' pow --seed $seed --bits 65
refuses '"-1" is negative' pow --seed $seed --bits 8 --first -1
refuses '--bits: "" is not a number' pow --seed $seed --bits ''
refuses '64 hex digits, but has 62' pow --seed "${seed:2}" --bits 8
refuses '"g" is not a hex digit' pow --seed "g${seed:1}" --bits 8

# ---- scan, on Nevacoin's genesis block

header=01000000$(word256 0)f51a84153c2dcd79abd4bafb239a222fedff493533f37ce730ca9f8ffcb78357
header+=a850dd56ffff0f1e189a0500
digest=0x0000067865dd821b9f8b2dcdfb367c9d1344d3335fa6fc6d7940b026b88169a6
any_digest=0x$(printf 'f%.0s' {1..64})
scan=(scan --header "$header")

prints 367128 "${scan[@]}" --target $digest --first 367000 --count 200
prints 412747008 "${scan[@]}" --target $digest --first 0x189a0400 --count 300 --nonce-order BE
finds_nothing "${scan[@]}" --target "${digest%6}5" --first 367000 --count 200
prints "$(lines 4294967288 4294967290 4294967291 4294967292 4294967295)" "${scan[@]}" \
    --target 0x434885d4442c794fdaff438aecf841f5365f245c5606cdba787f676cdcb97fb4 \
    --nonce-order be --first 0xfffffff8
prints "$(seq 5 140004)" "${scan[@]}" --target "$any_digest" --first 5 --count 140000
refuses 'passes the last candidate, 4294967295' "${scan[@]}" --target 1 --first 1 --count 4294967296
refuses 'does not fit in 256 bits' "${scan[@]}" --target "${any_digest}0"
refuses 'hex needs 0x' "${scan[@]}" --target 00ff
refuses 'choose from: le, be' "${scan[@]}" --target 1 --nonce-order middle
refuses '160 hex digits, but has 158' scan --header "${header:2}" --target 1

# ---- Stopping a search

mkfifo hits
"$zkiln" "${scan[@]}" --target "$any_digest" --count 100000000 >hits 2>err &
scanner=$!
{ read -r first_hit && kill -INT $scanner && echo "$first_hit" && cat; } <hits >out
wait $scanner
status=$? ran='zkiln scan, and Ctrl-C after its first hit'
printed=$(wc -l <out)
((status == 2)) && [[ $(tail -n 1 out) == $((printed - 1)) ]] &&
    grep -qx "zkiln: resume with --first $printed --count $((100000000 - printed))" err
verdict 'to be told to resume just after the last hit printed'

"$zkiln" "${scan[@]}" --target "$any_digest" 2>err | head -n 1 >out
status=${PIPESTATUS[0]} ran='zkiln scan | head -n 1'
((status == 2)) && [[ $(<out) == 0 ]]
verdict 'the scan ends with its reader'

endless=(timeout --foreground --preserve-status -s INT 4 "$zkiln" pow --seed "$seed" --bits 64)
"${endless[@]}" >out 2>err
status=$? ran='zkiln pow, and Ctrl-C'
((status == 2)) && grep -Eqx 'zkiln: resume with --first [0-9]+' err && ! grep -q $'\r' err
verdict 'to be told where to resume, with no progress bar in a file'

if command -v script >/dev/null; then
    SHELL=$BASH script -qec "$(printf '%q ' "${endless[@]}")" /dev/null >out 2>err
    status=$? ran='zkiln pow on a terminal'
    grep -Eq '\] +0% .* done, ' out
    verdict 'a progress bar'
fi

# ---- poseidon, and number files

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

# ---- msm

bn254=(msm --curve bn254)
bn254_q=21888242871839275222246405745257275088696311157297823662689037894645226208583
bn254_r=0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001
twice=(0x030644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd3
    0x15ed738c0e0a7c92e7845f96b2ae9c0a68a6a449e3538fc7ff3ebf7a5a18a2c4)
times_13=(0x05e86f8cc8a7a4f10f56093465679f17f8b8c3fdb41469e408b529e030f52f3f
    0x2857bd14bbc09767bed8e913d3ccb42b2bc8738f715417dd6f020725d22bcd90)
times_all_ones=(0x2f588cffe99db877a4434b598ab28f81e0522910ea52b45f0adaa772b2d5d352
    0x12f42fa8fd34fb1b33d8c6a718b6590198389b26fc9d8808d971f8b009777a97)
infinity="0x$(word256 0) 0x$(word256 0)"
montgomery_generator=(0e0a77c19a07df2f666ea36f7879462c0a78eb28f5c70b3dd35d438dc58f0d9d
    1c14ef83340fbe5eccdd46def0f28c5814f1d651eb8e167ba6ba871b8b1e1b3a)
montgomery_two=1c14ef83340fbe5eccdd46def0f28c5c6df8ed2b3ec19a53592c68389ffffff6

lines '# G, 2G, infinity, and a point off the curve' '1 2' "${twice[*]}" '0 0' '1 3' >points.txt
from_text=("${bn254[@]}" --points points.txt --scalars -)
prints "${times_13[*]}" "${from_text[@]}" <<<'3 5 7'
prints "${times_all_ones[*]}" "${from_text[@]}" <<<"$any_digest"
prints "$infinity" "${from_text[@]}" <<<$bn254_r
prints "$infinity" "${from_text[@]}" <<<'# no scalars'
ends_with 2 'points.txt:5: point 3 is not on the curve' "${from_text[@]}" <<<'1 1 1 1'
refuses 'too few points: 4 in points.txt, for 5 scalars' "${from_text[@]}" <<<'1 1 1 1 1'
refuses 'does not fit in 256 bits' "${from_text[@]}" <<<"${any_digest}0"

echo 2 >two.txt
doubling=("${bn254[@]}" --scalars two.txt --points)
refuses 'is not below the modulus of bn254-fq' "${doubling[@]}" - <<<"1 $bn254_q"
refuses 'the last point is incomplete: it has 2 of 4' "${doubling[@]}" - --group g2 <<<'1 2'
prints "${twice[*]}" "${doubling[@]}" - --point-format MEM-AFFINE \
    < <(little_endian "${montgomery_generator[@]}")
little_endian "${montgomery_generator[@]}" 0000000000000001 >flagged.bin
prints "$infinity" "${doubling[@]}" flagged.bin --point-format mem-flag01
little_endian "$(word256 1)" >compressed.bin
prints "${twice[*]}" "${doubling[@]}" compressed.bin --point-format ark-c
little_endian "$(word256 1)" "$(word256 3)" >off-curve.bin
ends_with 2 'off-curve.bin: point 0 ' "${doubling[@]}" off-curve.bin --point-format ark-u
refuses 'flagged.bin: the last point is incomplete' "${doubling[@]}" flagged.bin \
    --point-format ark-u
refuses 'compressed.bin: the file holds binary data' "${doubling[@]}" compressed.bin
refuses 'no format zcash-c; choose from: text,' "${doubling[@]}" - --point-format zcash-c
refuses 'choose from: text, usrs, mem-affine,' "${doubling[@]}" - --point-format montgomery

prints "${times_13[*]}" "${from_text[@]}" --scalar-format plain < <(little_endian "$(word256 13)")
prints "$infinity" "${from_text[@]}" --scalar-format plain < <(little_endian $bn254_r)
prints "${twice[*]}" "${from_text[@]}" --scalar-format montgomery < <(little_endian $montgomery_two)
refuses 'scalar 1 is not below the modulus' "${from_text[@]}" --scalar-format montgomery \
    < <(little_endian $montgomery_two $bn254_r)
refuses 'the last scalar is incomplete' "${from_text[@]}" --scalar-format plain <<<'short'
refuses 'choose from: text, plain, montgomery' "${from_text[@]}" --scalar-format hex
refuses 'choose from: g1, g2' "${from_text[@]}" --group g3
refuses 'choose from: bls12-377, bls12-381, bn254' msm --curve p256 --points - --scalars two.txt
refuses 'cannot both be standard input' "${bn254[@]}" --points - --scalars -

# (0, 1) has order 3 on BLS12-377, so it is outside the subgroup, and twice it is (0, -1).
aleo=(msm --curve BLS12-377 --scalars two.txt --point-format usrs --points)
order_3=("$(printf '%096x' 0)" "$(printf '%096x' 1)")
minus_one=0x01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800
minus_one+=170b5d44300000008508c00000000000
little_endian 0000000000000002 "${order_3[@]}" "${order_3[@]}" >setup.usrs
prints "0x${order_3[0]} $minus_one" "${aleo[@]}" setup.usrs
prints "0x${order_3[0]} $minus_one" "${aleo[@]}" - < <(little_endian "${order_3[@]}")
refuses 'counts 2 points of 96 bytes, but 142 bytes follow' "${aleo[@]}" - \
    < <(head -c 150 setup.usrs)
refuses 'too few for the count' "${aleo[@]}" - < <(head -c 7 setup.usrs)
# 96 times this count is 96 again, modulo 2^64.
refuses 'counts 576460752303423489 points' "${aleo[@]}" - \
    < <(little_endian 0800000000000001 "${order_3[@]}")

# The order of the printed coordinates of G2: one times the generator is itself.
g2=(0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed
    0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2
    0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa
    0x090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b)
lines "${g2[@]}" >g2.txt
prints "${g2[*]}" "${bn254[@]}" --group G2 --points g2.txt --scalars - <<<"${bn254_r%1}2"

# ---- grind

duplex=(grind --challenger sp1-duplex-koalabear)
lines 0x03718af1 0x4f9caf78 0x2c247e32 0x59b1d7a1 0 0x525fac73 0x59378c94 >transcript.txt
prints 92 "${duplex[@]}" --bits 8 transcript.txt
prints 92 "${duplex[@]}" --bits 8 --first 92 --count 1 transcript.txt
prints 0 "${duplex[@]}" --bits 0 transcript.txt
finds_nothing "${duplex[@]}" --bits 8 --count 92 transcript.txt
prints 344 grind --challenger SP1-Multifield-KoalaBear --bits 8 - \
    <<<'0x0e3b62dd 0x7f000000 0x750db9ec 0x74f2592a 1 0x5fb01dc1 0x1c43322c'
refuses 'is not below the modulus of koalabear' "${duplex[@]}" --bits 8 - <<<0x7f000001
refuses 'the most is 30' "${duplex[@]}" --bits 31 -
refuses 'the most is 2130706432' "${duplex[@]}" --bits 8 --first 0x7f000001 -
refuses 'choose from: sp1-duplex-koalabear, sp1-multifield-koalabear' \
    grind --challenger sp1 --bits 8 -

# ---- selftest and bench, on the kernels that are compiled by now

shows $'^ok +pow from 0\n.*ok +scan be\n5 passed, 0 failed on ' selftest '^(pow|scan)'
shows '4 passed, 0 failed' selftest 'bn254 g1 plain$|neptune arity 2$|sp1-duplex'
ends_with 2 'no check matches "abacus"' selftest abacus
refuses 'is not a regular expression' selftest '('

timing=' +[0-9.]+ ms +[0-9.]+ [kMG]? ?'
shows "pow 2\\^[0-9]+ nonces${timing}hashes/s.pow 12 bits, whole call${timing}calls/s\$" bench pow
shows "msm bn254 2\\^[0-9]+${timing}points/s" bench 'bn254 2\^(12|20)'
shows "arity 2, 2\\^[0-9]+ hashes$timing.*grind duplex 2\\^[0-9]+ witnesses$timing" \
    bench 'arity 2,|duplex 2'
shows '"version": .*"driver": .*"device": .*"rows": \[.*"name": "scan [^"]+", "ms": [0-9]' \
    bench 'scan 2^' --json
ends_with 2 ' nonces  (main)' bench abacus
refuses 'is not a regular expression' bench '['

echo "$passed passed, $failed failed"
((failed == 0))
