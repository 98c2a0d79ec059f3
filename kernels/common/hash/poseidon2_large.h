/* Part of hash/poseidon2.h: the form for three cells of a large field, with the exponent 5, the
 * scale 1 and the diagonal (1, 1, 2). Only the S-boxes multiply. */

typedef POSEIDON2_CELL P2(term);

ZK_INLINE P2(term) P2(enter)(POSEIDON2_CELL x, POSEIDON2_CELL addend)
{
    return P2_CELL(add)(x, addend);
}

ZK_INLINE POSEIDON2_CELL P2(leave)(P2(term) x)
{
    return x;
}

ZK_INLINE P2(term) P2(sbox)(P2(term) x, POSEIDON2_CELL addend)
{
    return P2_CELL(add)(P2_CELL(mul)(P2_CELL(sqr)(P2_CELL(sqr)(x)), x), addend);
}

ZK_INLINE void P2(external_layer)(P2(term) * s)
{
    const P2(term) sum = P2_CELL(add)(P2_CELL(add)(s[0], s[1]), s[2]);
    ZK_UNROLL
    for (u32 i = 0; i < 3; i++)
        s[i] = P2_CELL(add)(s[i], sum);
}

ZK_INLINE void P2(partial_rounds)(P2(term) * s, ZK_CONSTANT const u32 *constants)
{
    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round++) {
        s[0] = P2(sbox)(s[0], P2(constant_at)(constants + round * POSEIDON2_CELL_WORDS));
        const P2(term) last = s[2];
        P2(external_layer)(s);
        s[2] = P2_CELL(add)(s[2], last);
    }
}
