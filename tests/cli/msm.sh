# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: msm.

bn254=(msm --curve bn254)
bn254_q=21888242871839275222246405745257275088696311157297823662689037894645226208583
bn254_r=0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001
twice=(0x030644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd3
    0x15ed738c0e0a7c92e7845f96b2ae9c0a68a6a449e3538fc7ff3ebf7a5a18a2c4)
times_13=(0x05e86f8cc8a7a4f10f56093465679f17f8b8c3fdb41469e408b529e030f52f3f
    0x2857bd14bbc09767bed8e913d3ccb42b2bc8738f715417dd6f020725d22bcd90)
all_ones=0x$(printf 'f%.0s' {1..64})
times_all_ones=(0x2f588cffe99db877a4434b598ab28f81e0522910ea52b45f0adaa772b2d5d352
    0x12f42fa8fd34fb1b33d8c6a718b6590198389b26fc9d8808d971f8b009777a97)
infinity="0x$(word256 0) 0x$(word256 0)"
montgomery_generator=(0e0a77c19a07df2f666ea36f7879462c0a78eb28f5c70b3dd35d438dc58f0d9d
    1c14ef83340fbe5eccdd46def0f28c5814f1d651eb8e167ba6ba871b8b1e1b3a)
montgomery_two=1c14ef83340fbe5eccdd46def0f28c5c6df8ed2b3ec19a53592c68389ffffff6

lines '# G, 2G, infinity, and a point off the curve' '1 2' "${twice[*]}" '0 0' '1 3' >points.txt
from_text=("${bn254[@]}" --points points.txt --scalars -)
prints "${times_13[*]}" "${from_text[@]}" <<<'3 5 7'
prints "${times_all_ones[*]}" "${from_text[@]}" <<<"$all_ones"
prints "$infinity" "${from_text[@]}" <<<$bn254_r
prints "$infinity" "${from_text[@]}" <<<'# no scalars'
ends_with 2 'points.txt:5: point 3 is not on the curve' "${from_text[@]}" <<<'1 1 1 1'
refuses 'too few points: 4 in points.txt, for 5 scalars' "${from_text[@]}" <<<'1 1 1 1 1'
refuses 'does not fit in 256 bits' "${from_text[@]}" <<<"${all_ones}0"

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
