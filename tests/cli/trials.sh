# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: selftest and bench, on the kernels that are compiled by now.

shows $'^ok +pow from 0\n.*ok +scan be\n5 passed, 0 failed on ' selftest '^(pow|scan)'
shows '4 passed, 0 failed' selftest 'bn254 g1 plain$|neptune arity 2$|sp1-duplex'
ends_with 2 'no check matches "abacus"' selftest abacus
refuses 'is not a regular expression' selftest '('

timing=' +[0-9.]+ ms +[0-9.]+ [kMG]? ?'
shows "pow 2\\^[0-9]+ nonces${timing}hashes/s.pow 12 bits, whole call${timing}calls/s\$" \
    bench '^pow.*(nonces|call)$'
shows "msm bn254 2\\^[0-9]+${timing}points/s" bench 'bn254 2\^(12|20)'
shows "arity 2, 2\\^[0-9]+ hashes$timing.*grind duplex 2\\^[0-9]+ witnesses$timing" \
    bench 'arity 2,|duplex 2'
shows '"version": .*"driver": .*"device": .*"rows": \[.*"name": "scan [^"]+", "ms": [0-9]' \
    bench 'scan 2^' --json
ends_with 2 ' nonces  (main)' bench abacus
refuses 'is not a regular expression' bench '['
