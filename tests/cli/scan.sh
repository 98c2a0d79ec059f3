# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: scan, on Nevacoin's genesis block.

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
