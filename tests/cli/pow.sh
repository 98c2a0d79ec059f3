# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: pow.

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
