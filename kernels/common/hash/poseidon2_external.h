/* Part of hash/poseidon2.h: the external layer for a multiple of four cells. The form supplies
 * add(a, b), and add_multiple(a, k, b), which is a + k * b for k = 2 or 4. */

/* Multiplies four terms by the matrix on the left if it is circulant, and else by the other:
 *
 *     2 3 1 1      5 7 1 3
 *     1 2 3 1      4 6 1 1
 *     1 1 2 3      1 3 5 7
 *     3 1 1 2      1 1 4 6
 */
ZK_INLINE void P2(mix_four)(P2(term) * x)
{
    const P2(term) x01 = P2(add)(x[0], x[1]);
    const P2(term) x23 = P2(add)(x[2], x[3]);
#if POSEIDON2_CIRCULANT
    const P2(term) x0123 = P2(add)(x01, x23);
    const P2(term) x01123 = P2(add)(x0123, x[1]);
    const P2(term) x01233 = P2(add)(x0123, x[3]);
    x[3] = P2(add_multiple)(x01233, 2, x[0]);
    x[1] = P2(add_multiple)(x01123, 2, x[2]);
    x[0] = P2(add)(x01123, x01);
    x[2] = P2(add)(x01233, x23);
#else
    const P2(term) x1123 = P2(add_multiple)(x23, 2, x[1]);
    const P2(term) x0133 = P2(add_multiple)(x01, 2, x[3]);
    x[1] = P2(add_multiple)(x1123, 4, x01);
    x[3] = P2(add_multiple)(x0133, 4, x23);
    x[0] = P2(add)(x0133, x[1]);
    x[2] = P2(add)(x1123, x[3]);
#endif
}

/* Mixes each four terms, and then adds to every term the sum of those in its position. The weights
 * in a result add up to at most 49, or 64 in Goldilocks. */
ZK_INLINE void P2(external_layer)(P2(term) * s)
{
    P2(term) sums[4];
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELLS; i += 4) {
        P2(mix_four)(s + i);
        ZK_UNROLL
        for (u32 j = 0; j < 4; j++)
            sums[j] = i == 0 ? s[j] : P2(add)(sums[j], s[i + j]);
    }
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELLS; i++)
        s[i] = P2(add)(s[i], sums[i % 4]);
}
