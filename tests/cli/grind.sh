# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: grind.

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
