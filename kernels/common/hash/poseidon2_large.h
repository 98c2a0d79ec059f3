/* Part of hash/poseidon2.h: the form for three cells of a lazy field, with the exponent 5, the
 * scale 1 and the diagonal (1, 1, 2). Terms are cells, and only the S-boxes multiply. A difference
 * is cheaper than a sum, so the constants are negated. */

typedef POSEIDON2_CELL P2(term);

ZK_INLINE P2(term) P2(enter)(POSEIDON2_CELL x, POSEIDON2_CELL negated)
{
    return P2_CELL(sub)(x, negated);
}

ZK_INLINE POSEIDON2_CELL P2(leave)(P2(term) x)
{
    return x;
}

/* The square is a factor of two products, so it pays to spread it, unless limbs have two words. */
ZK_INLINE P2(term) P2(sbox)(P2(term) x, POSEIDON2_CELL negated)
{
    enum { STEPS = LIMB_BITS == 32 ? 3 : POSEIDON2_CELL_WORDS };
    P2(term) square[ZK_SPREAD_COPIES(POSEIDON2_CELL_WORDS, STEPS)];
    P2_CELL(spread)(square, P2_CELL(sqr)(x), STEPS);
    const P2(term) cube = P2_CELL(mul_spread)(x, square, STEPS);
    return P2_CELL(sub)(P2_CELL(mul_spread)(cube, square, STEPS), negated);
}

ZK_INLINE void P2(external_layer)(P2(term) * s)
{
    const P2(term) sum = P2_CELL(add)(P2_CELL(add)(s[0], s[1]), s[2]);
    ZK_UNROLL
    for (u32 i = 0; i < 3; i++)
        s[i] = P2_CELL(add)(s[i], sum);
}

/* Cell 1 and the sum of the cells are kept negated, so that all sums but one become differences. */
ZK_INLINE void P2(partial_rounds)(P2(term) * s, ZK_CONSTANT const u32 *constants)
{
    P2(term) negated = P2_CELL(neg)(s[1]);
    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round++) {
        s[0] = P2(sbox)(s[0], P2(constant_at)(constants + round * POSEIDON2_CELL_WORDS));
        const P2(term) negated_sum = P2_CELL(sub)(P2_CELL(sub)(negated, s[2]), s[0]);
        s[0] = P2_CELL(sub)(s[0], negated_sum);
        negated = P2_CELL(add)(negated, negated_sum);
        s[2] = P2_CELL(sub)(s[2], P2_CELL(sub)(negated_sum, s[2]));
    }
    s[1] = P2_CELL(neg)(negated);
}
