/* Part of field/prime.h: the basic operations for p = 2^64 - 2^32 + 1. Elements are below p.
 * Since 2^96 = -1, a Montgomery reduction takes no multiplication. */
#include "field/limbs.h"

#define FIELD_LIMBS (64 / LIMB_BITS)

typedef union {
    u32 word[2];
    limb limbs[FIELD_LIMBS];
    u64 value;
} FIELD;

ZK_INLINE FIELD F(from_word)(u64 word)
{
    const FIELD a = {{(u32)word, (u32)(word >> 32)}};
    return a;
}

ZK_INLINE FIELD F(modulus)(void)
{
    const FIELD p = {{FIELD_MODULUS}};
    return p;
}

ZK_INLINE bool F(less)(FIELD a, FIELD b)
{
    return a.value < b.value;
}

ZK_INLINE FIELD F(normalize)(FIELD a)
{
    return a;
}

/* b may be p. a may be any word, but then so may the result. Adding p after a borrow is the same
 * as subtracting 2^32 - 1. */
ZK_INLINE FIELD F(sub)(FIELD a, FIELD b)
{
    ZK_ASSERT(b.value <= F(modulus)().value);
    const u32 borrowed = (u32)limbs_sub(a.limbs, a.limbs, b.limbs, FIELD_LIMBS);
    return F(from_word)(a.value - borrowed);
}

ZK_INLINE FIELD F(add)(FIELD a, FIELD b)
{
    return F(sub)(a, F(from_word)(F(modulus)().value - b.value));
}

/* The element of any word, since all are below 2p. */
ZK_INLINE FIELD F(from_below_2p)(u64 word)
{
    return F(sub)(F(from_word)(word), F(modulus)());
}

/* (high * R + low) / R, for high below p. 1/p = 1 + 2^32 modulo R, so m = low * (1 + 2^32) makes
 * m * p end in low. Its upper half, which is below p, is m less the upper word of m and the carry
 * out of m. */
ZK_INLINE FIELD F(reduce_wide)(u64 low, u64 high)
{
    ZK_ASSERT(high < F(modulus)().value);
    const u64 upper = (low >> 32) + (u32)low;
    const u64 m = upper << 32 | (u32)low;
    return F(sub)(F(from_word)(high), F(from_word)(m - ((u32)upper + (u32)(upper >> 32))));
}

/* a * b / R; b may be any word. */
ZK_INLINE FIELD F(mul)(FIELD a, FIELD b)
{
#if ZK_PTX
    u64 high; /* ptxas shares its four partial products with the lower half */
    __asm__("mul.hi.u64 %0, %1, %2;" : "=l"(high) : "l"(a.value), "l"(b.value));
    return F(reduce_wide)(a.value * b.value, high);
#else
    union {
        limb limbs[2 * FIELD_LIMBS];
        u64 halves[2];
    } product;
    limbs_mul(product.limbs, a.limbs, b.limbs, FIELD_LIMBS);
    return F(reduce_wide)(product.halves[0], product.halves[1]);
#endif
}

ZK_INLINE FIELD F(sqr)(FIELD a)
{
    return F(mul)(a, a);
}
