/* Part of field/prime.h: the basic operations for a modulus between 2^30 and 2^31. Elements are
 * below p. */

#include "field/limbs.h"

typedef struct {
    u32 word[1];
} FIELD;

ZK_INLINE FIELD F(from_word)(u32 word)
{
    const FIELD a = {{word}};
    return a;
}

ZK_INLINE FIELD F(modulus)(void)
{
    return F(from_word)(FIELD_MODULUS);
}

ZK_INLINE bool F(less)(FIELD a, FIELD b)
{
    return a.word[0] < b.word[0];
}

ZK_INLINE FIELD F(normalize)(FIELD a)
{
    return a;
}

/* The element of a word below 2p. If it is below p, the difference wraps to a larger word. */
ZK_INLINE FIELD F(from_below_2p)(u32 word)
{
    ZK_ASSERT(word < 2 * FIELD_MODULUS);
    return F(from_word)(zk_min(word, word - FIELD_MODULUS));
}

/* A word congruent to value / 2^32, and below value / 2^32 + p. The value is below 2^32 * p. */
ZK_INLINE u32 F(reduce_lazily)(u64 value)
{
    ZK_ASSERT(value >> 32 < FIELD_MODULUS);
    const u32 factor = (u32)value * (u32)FIELD_NEG_INVERSE;
    return word_product_high(factor, FIELD_MODULUS, value);
}

/* sum / R, for a sum of up to four products of elements. Its upper word is below 2p. */
ZK_INLINE FIELD F(from_products)(u64 sum)
{
    const u64 upper = F(from_below_2p)((u32)(sum >> 32)).word[0];
    return F(from_below_2p)(F(reduce_lazily)(upper << 32 | (u32)sum));
}

ZK_INLINE FIELD F(add)(FIELD a, FIELD b)
{
    ZK_ASSERT(a.word[0] < FIELD_MODULUS && b.word[0] < FIELD_MODULUS);
    return F(from_below_2p)(a.word[0] + b.word[0]);
}

ZK_INLINE FIELD F(sub)(FIELD a, FIELD b)
{
    ZK_ASSERT(a.word[0] < FIELD_MODULUS && b.word[0] < FIELD_MODULUS);
    return F(from_below_2p)(a.word[0] - b.word[0] + FIELD_MODULUS);
}

/* a * b / R; b may be any word. */
ZK_INLINE FIELD F(mul)(FIELD a, FIELD b)
{
    return F(from_below_2p)(F(reduce_lazily)((u64)a.word[0] * b.word[0]));
}

ZK_INLINE FIELD F(sqr)(FIELD a)
{
    return F(mul)(a, a);
}
