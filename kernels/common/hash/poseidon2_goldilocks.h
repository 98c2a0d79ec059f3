/* Part of hash/poseidon2.h: the form for Goldilocks, with the exponent 7 and the scale 1. The
 * diagonal is plain, and at most 2^14. The constants are negated, since a difference is cheaper
 * than a sum. */

/* The integer low + 2^32 * high. The two words of a cell are summed apart, so nothing carries. */
typedef struct {
    u64 low, high;
} P2(term);

ZK_INLINE P2(term) P2(add_multiple)(P2(term) a, u32 k, P2(term) b)
{
    const P2(term) sum = {a.low + k * b.low, a.high + k * b.high};
    return sum;
}

ZK_INLINE P2(term) P2(add)(P2(term) a, P2(term) b)
{
    return P2(add_multiple)(a, 1, b);
}

#include "hash/poseidon2_external.h"

ZK_INLINE P2(term) P2(split)(u64 word)
{
    const P2(term) x = {(u32)word, word >> 32};
    return x;
}

/* A congruent word, for parts below 2^62. Whatever passes 2^64 comes back times 2^32 - 1. */
ZK_INLINE u64 P2(fold)(P2(term) x)
{
    ZK_ASSERT((x.low | x.high) >> 62 == 0);
    const u64 middle = x.high + (x.low >> 32);
    const u64 overflow = (u64)(u32)(middle >> 32) * 0xffffffff;
    const u64 sum = (middle << 32 | (u32)x.low) + overflow;
    return sum < overflow ? sum + 0xffffffff : sum;
}

ZK_INLINE P2(term) P2(enter)(POSEIDON2_CELL x, POSEIDON2_CELL negated)
{
    return P2(split)(P2_CELL(sub)(x, negated).value);
}

ZK_INLINE POSEIDON2_CELL P2(leave)(P2(term) x)
{
    return P2_CELL(from_below_2p)(P2(fold)(x));
}

ZK_INLINE P2(term) P2(sbox)(P2(term) term, POSEIDON2_CELL negated)
{
    const POSEIDON2_CELL x = P2(leave)(term);
    const POSEIDON2_CELL square = P2_CELL(sqr)(x);
    return P2(enter)(P2_CELL(mul)(P2_CELL(mul)(square, x), P2_CELL(sqr)(square)), negated);
}

ZK_INLINE void P2(partial_rounds)(P2(term) * s, ZK_CONSTANT const u32 *constants)
{
    const u32 diagonal[POSEIDON2_CELLS] = {POSEIDON2_DIAGONAL};
    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round++) {
        P2(term) sum = s[0] = P2(sbox)(s[0], P2(constant_at)(constants + 2 * round));
        ZK_UNROLL
        for (u32 i = 1; i < POSEIDON2_CELLS; i++) {
            s[i] = P2(split)(P2(fold)(s[i]));
            sum = P2(add)(sum, s[i]);
        }
        ZK_UNROLL
        for (u32 i = 0; i < POSEIDON2_CELLS; i++)
            s[i] = P2(add_multiple)(sum, diagonal[i], s[i]);
    }
}
