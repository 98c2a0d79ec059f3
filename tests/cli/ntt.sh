# shellcheck shell=bash disable=SC2034,SC2154
# Part of cli.sh: ntt.

babybear=(ntt --field babybear)
lines 1 2 3 4 >coefficients.txt
lines 1 3 2 4 >reversed.txt
values=(0x0000000a 0x21f547be 0x77ffffff 0x560ab83f)
on_coset=(0x0001dcfe 0x005d432a 0x77fe398b 0x77a2a653)
swapped=("${values[0]}" "${values[2]}" "${values[1]}" "${values[3]}")
by_other_root=("${values[0]}" "${values[3]}" "${values[2]}" "${values[1]}")

prints "$(lines "${values[@]}")" "${babybear[@]}" coefficients.txt
prints "$(lines "${swapped[@]}")" "${babybear[@]}" --order nr coefficients.txt
prints "$(lines "${values[@]}")" "${babybear[@]}" --order rn reversed.txt
prints "$(lines "${swapped[@]}")" "${babybear[@]}" --order rr reversed.txt
prints "$(lines "${on_coset[@]}")" "${babybear[@]}" --shift 31 coefficients.txt
prints "$(lines "${by_other_root[@]}")" "${babybear[@]}" --root 284861408 coefficients.txt
prints "$(lines "${by_other_root[@]}")" "${babybear[@]}" --roots sppark coefficients.txt
prints "$(printf '0x%08x\n' 1 2 3 4)" "${babybear[@]}" --inverse --shift 0x1f - \
    < <(lines "${on_coset[@]}")
prints 0x00000005 "${babybear[@]}" - <<<5
prints "$(printf '0x%08x 0x%08x 0x%08x 0x%08x\n' 6 8 10 12 4 4 4 4)" \
    ntt --field babybear-quartic - <<<'5 6 7 8 1 2 3 4'
prints "$(lines "0x$(word256 3)" \
    0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000000)" \
    ntt --field bn254-fr - <<<'1 2'

refuses 'has 3 elements, and a transform takes a power of two' "${babybear[@]}" - <<<'1 2 3'
refuses 'has 0 elements' "${babybear[@]}" -
refuses ':2: ' "${babybear[@]}" - < <(lines 1 0x78000001)
refuses 'root: its order is not 4' "${babybear[@]}" --root 0x78000000 coefficients.txt
refuses 'shift: must not be 0' "${babybear[@]}" --shift 0 coefficients.txt
refuses 'is not below the modulus of babybear' "${babybear[@]}" --shift 0x78000002 coefficients.txt
refuses 'does not fit in 32 bits' "${babybear[@]}" --root 0x100000000 coefficients.txt
refuses 'roots: snarkjs has none for babybear' "${babybear[@]}" --roots snarkjs coefficients.txt
refuses 'root: is given beside' "${babybear[@]}" --roots gnark --root 1728404513 coefficients.txt
refuses 'nn, nr, rn, rr' "${babybear[@]}" --order nm coefficients.txt
refuses 'goldilocks' ntt --field bn254-fq coefficients.txt
refuses '--field' ntt coefficients.txt
