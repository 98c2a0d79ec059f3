# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: kzg. ckzg.sh compares it with Ethereum's library on full setups.

repeated() {
    yes "$2" | head -n "$1"
}

# The secret is the root of unity w, so Lagrange point 1 is the generator and the rest are infinity.
kzg_g=97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb
kzg_zero=$(printf 'c%095d' 0)
{
    lines 4096 65 "$kzg_zero" "$kzg_g"
    repeated 4094 "$kzg_zero"
    repeated 65 "$(printf 'c%0191d' 0)"
} >short-setup.txt
cat short-setup.txt <(repeated 4096 "$kzg_g") >setup.txt

# The value at 1 is 7, and that at w, which is at position 2048, is 2.
printf '%32b%65504s%32b%65504s' '\7' '' '\2' '' | tr ' ' '\0' >blob.bin
twice_g=0xa572cbea904d67468808c8eb50a9450c9721db309128012543902d0ac358a62ae28f75bb8f1c7c42c39a8c5529bf0f4e
proof_at_5=0x9852fa4a926856775848a23771530032a431f366a0a4866f02b1af9fb503dd73a1a303adae35928a6712e178dfe9d5bc
proof_at_1=0xb8cc19b5026f6bb7aca8876e0489fe62fb7695e4c63d09cbf52b94b24cbaee11dc0fd534a0976fbbc16d75160016f2a8
kzg_order=0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001

prints "$twice_g" kzg commit --setup setup.txt blob.bin
prints "$twice_g" kzg --setup short-setup.txt COMMIT - <blob.bin
prints "$proof_at_5 0x4a661d3ca7b39eba07602076df7395a92f86b351436523d5a0c111f416e03671" \
    kzg prove --setup setup.txt --at 5 blob.bin
prints "$proof_at_1 0x$(word256 7)" kzg prove --setup setup.txt --at 0x01 blob.bin
prints "0x$kzg_zero" kzg commit --setup setup.txt - < <(head -c 131072 /dev/zero)
{
    printf '\xef\xbb\xbf'
    sed -e '3,9s/^/0x/' -e 's/$/ \r\n\r/' setup.txt | tr a-f A-F
} >untidy-setup.txt
prints "$twice_g" kzg commit --setup - blob.bin <untidy-setup.txt

# with_line NUMBER TEXT: the setup with one line replaced.
with_line() {
    sed "$1s/.*/$2/" setup.txt >bad-setup.txt
}
bad_setup=(kzg commit --setup bad-setup.txt blob.bin)
with_line 10 "$(printf '8%095d' 1)"
ends_with 2 'bad-setup.txt:10: point 7 ' "${bad_setup[@]}"
with_line 4098 "$(printf '8%095d' 4)"
ends_with 2 'bad-setup.txt:4098: point 4095 is not in the prime-order subgroup' "${bad_setup[@]}"
with_line 3 "$kzg_g"
ends_with 2 'are not a Lagrange basis' "${bad_setup[@]}"
with_line 1 4095
refuses 'bad-setup.txt:1: the count of G1 points must be 4096, and is "4095"' "${bad_setup[@]}"
with_line 77 "${kzg_g%?}"
refuses 'is not a Lagrange point, which has 96 hex digits' "${bad_setup[@]}"
with_line 4099 "$kzg_g"
refuses 'bad-setup.txt:4099: ' "${bad_setup[@]}"
with_line 8259 "${kzg_g%?}x"
refuses 'is not a monomial point' "${bad_setup[@]}"
head -n 5000 setup.txt >bad-setup.txt
refuses 'ends after 837 of its 4096 monomial points' "${bad_setup[@]}"
cat setup.txt setup.txt >bad-setup.txt
refuses 'bad-setup.txt:8260: the file goes on' "${bad_setup[@]}"
: >bad-setup.txt
refuses 'and is missing' "${bad_setup[@]}"
refuses 'binary data' kzg commit --setup blob.bin blob.bin

refuses 'value 4095, at byte 131040, is not below the modulus' kzg commit --setup setup.txt - < <(
    head -c 131040 blob.bin
    printf '%b' "$(fold -w 2 <<<"${kzg_order#0x}" | sed 's/^/\\x/' | tr -d '\n')"
)
refuses 'a blob has 131072 bytes, and this file has 131071' kzg commit --setup setup.txt - \
    < <(tail -c +2 blob.bin)
refuses 'if it is hex' kzg commit --setup setup.txt - < <(od -An -v -tx1 blob.bin | tr -d ' \n')
refuses 'is not below the modulus' kzg prove --setup setup.txt --at "$kzg_order" blob.bin
refuses 'needs --at' kzg prove --setup setup.txt blob.bin
refuses 'takes no --at' kzg commit --setup setup.txt --at 1 blob.bin
refuses 'choose from: commit, prove' kzg --setup setup.txt
refuses 'unknown action "blob.bin"' kzg --setup setup.txt blob.bin
refuses 'needs a BLOB' kzg commit --setup setup.txt
refuses 'cannot both be standard input' kzg commit --setup - -
