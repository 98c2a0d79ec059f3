/* Part of hash/poseidon2.h: the layers for three elements of a large field, with the exponent 5,
 * the scale 1 and the diagonal (1, 1, 2). Only the S-boxes multiply. */

ZK_INLINE cell poseidon2_sbox(cell x)
{
    return cell_mul(cell_sqr(cell_sqr(x)), x);
}

ZK_INLINE void poseidon2_external_layer(cell *s)
{
    const cell sum = cell_add(cell_add(s[0], s[1]), s[2]);
    ZK_UNROLL
    for (u32 i = 0; i < 3; i++)
        s[i] = cell_add(s[i], sum);
}

ZK_INLINE void poseidon2_partial_rounds(cell *s, ZK_CONSTANT const u32 *constants)
{
    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round++) {
        s[0] = poseidon2_sbox(poseidon2_add_constant(s[0], constants + round * CELL_WORDS));
        const cell last = s[2];
        poseidon2_external_layer(s);
        s[2] = cell_add(s[2], last);
    }
}
