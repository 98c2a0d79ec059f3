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
prints 11 grind --challenger p3-duplex-koalabear --bits 6 - \
    <<<'0x173d1374 0x109546cd 0x6cbf4b3d 0x68d44d9b 0x33f61935 0x75a76971'
prints 83 grind --challenger p3-duplex-babybear --bits 6 - \
    <<<'0x375a7ffc 0x00000001 0x2fb51aec 0x3921ea3e 0x2e9fb4e7 0x3cbd8a9c'
prints 28 grind --challenger p3-multifield-koalabear --bits 6 - \
    <<<'0x35f60d5b 0x7500aac1 0x01b7f55c 0x694b4e9a 0x2798a580 0x21063b9c'
prints 44 grind --challenger p3-multifield-babybear --bits 6 - \
    <<<'0x32a41e1e 0x06a6d042 0x2b558f28 0x6b56363b 0x37c125a2 0x483f104c'
refuses 'is not below the modulus of koalabear' "${duplex[@]}" --bits 8 - <<<0x7f000001
refuses 'the most is 30' "${duplex[@]}" --bits 31 -
refuses 'the most is 2130706432' "${duplex[@]}" --bits 8 --first 0x7f000001 -
refuses 'choose from: sp1-duplex-koalabear, sp1-multifield-koalabear' \
    grind --challenger sp1 --bits 8 -
