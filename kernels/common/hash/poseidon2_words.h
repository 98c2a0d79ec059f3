/* Part of hash/poseidon2.h: the form for a 31-bit field in Montgomery words, with the exponent 3
 * or 7. Terms are cells. The scale and the diagonal, which includes it, are in Montgomery form. The
 * S-boxes' constants have the factor R^2. */

typedef POSEIDON2_CELL P2(term);

ZK_INLINE P2(term) P2(add)(P2(term) a, P2(term) b)
{
    return P2_CELL(add)(a, b);
}

ZK_INLINE P2(term) P2(add_multiple)(P2(term) a, u32 k, P2(term) b)
{
    ZK_UNROLL
    for (; k > 1; k /= 2)
        b = P2_CELL(twice)(b);
    return P2_CELL(add)(a, b);
}

#include "hash/poseidon2_external.h"

ZK_INLINE P2(term) P2(enter)(POSEIDON2_CELL x, POSEIDON2_CELL addend)
{
    return P2_CELL(add)(x, addend);
}

ZK_INLINE POSEIDON2_CELL P2(leave)(P2(term) x)
{
    return x;
}

/* (a * b + addend) / R below 2p, for a below p and b below 2p: 2p^2 + 2^37 < R * p. */
ZK_INLINE u32 P2(product)(u32 a, u32 b, u64 addend)
{
    ZK_ASSERT(addend >> 37 == 0);
    return P2_CELL(reduce_lazily)((u64)a * b + addend);
}

ZK_INLINE P2(term) P2(sbox)(P2(term) x, POSEIDON2_CELL addend)
{
    const u32 a = x.word[0];
    u32 cofactor = P2(product)(a, a, 0);
    if (POSEIDON2_EXPONENT == 7) {
        const u32 cube = P2_CELL(from_below_2p)(P2(product)(a, cofactor, 0)).word[0];
        cofactor = P2(product)(cube, cube, 0);
    }
    return P2_CELL(from_below_2p)(P2(product)(a, cofactor, addend.word[0]));
}

/* An integer below 2^37 that is congruent to POSEIDON2_SCALE * sum, for a sum below 2^37. */
ZK_INLINE u64 P2(scale)(u64 sum)
{
    if (POSEIDON2_SCALE == 1)
        return sum;
    const POSEIDON2_CELL times_r_squared =
        P2_CELL(from_plain)(P2_CELL(from_plain)(P2_CELL(from_word)(POSEIDON2_SCALE)));
    return P2(product)(times_r_squared.word[0], P2_CELL(reduce_lazily)(sum), 0);
}

/* Between these rounds the cells are only kept below 2p. SP1's scale is 1 in Montgomery form, and
 * its diagonal is then mostly powers of two. */
ZK_INLINE void P2(partial_rounds)(P2(term) * s, ZK_CONSTANT const u32 *constants)
{
    const u32 diagonal[POSEIDON2_CELLS] = {POSEIDON2_DIAGONAL};
    u32 lazy[POSEIDON2_CELLS];
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELLS; i++)
        lazy[i] = s[i].word[0];

    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round++) {
        lazy[0] =
            P2(sbox)(P2_CELL(from_below_2p)(lazy[0]), P2(constant_at)(constants + round)).word[0];
        u64 sum = 0;
        ZK_UNROLL
        for (u32 i = POSEIDON2_CELLS; i-- > 0;)
            sum += lazy[i];
        sum = P2(scale)(sum);
        ZK_UNROLL
        for (u32 i = 0; i < POSEIDON2_CELLS; i++)
            lazy[i] = P2(product)(diagonal[i], lazy[i], sum);
    }
    ZK_UNROLL
    for (u32 i = 0; i < POSEIDON2_CELLS; i++)
        s[i] = P2_CELL(from_below_2p)(lazy[i]);
}
