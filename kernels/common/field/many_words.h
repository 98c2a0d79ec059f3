/* Part of field/prime.h: the basic operations for a modulus of an even number of words, below
 * R / 2. Every function takes and gives elements below the field's bound: 2p if lazy, else p. */
#include "field/limbs.h"

#define FIELD_LIMBS (FIELD_WORDS * 32 / LIMB_BITS)
#define FIELD_LAZY (FIELD_HEADROOM >= 4)

typedef union ZK_VECTOR_ALIGNED {
    u32 word[FIELD_WORDS];
    limb limbs[FIELD_LIMBS];
} FIELD;

ZK_INLINE FIELD F(modulus)(void)
{
    const FIELD p = {{FIELD_MODULUS}};
    return p;
}

ZK_INLINE FIELD F(bound)(void)
{
    const FIELD p = F(modulus)();
    FIELD bound;
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++)
        bound.limbs[i] = limbs_shifted(p.limbs, FIELD_LIMBS, FIELD_LAZY, i);
    return bound;
}

#ifdef ZK_CHECK_BOUNDS
ZK_FN bool F(is_below)(FIELD a, u32 multiple)
{
    const FIELD p = F(modulus)();
    return words_below(a.word, multiple, p.word, 0, FIELD_WORDS);
}

ZK_FN bool F(is_element)(FIELD a)
{
    return F(is_below)(a, 1 + FIELD_LAZY);
}

/* Whether it is an element, or the bound itself. */
ZK_FN bool F(is_factor)(FIELD a)
{
    const FIELD p = F(modulus)();
    return words_below(a.word, 1 + FIELD_LAZY, p.word, 1, FIELD_WORDS);
}
#endif

/* Compares any two integers of an element's size. */
ZK_FN bool F(less)(FIELD a, FIELD b)
{
    return limbs_sub(a.limbs, a.limbs, b.limbs, FIELD_LIMBS) != 0;
}

ZK_INLINE FIELD F(sub_if_possible)(FIELD a, FIELD b)
{
    limbs_sub_if_possible(a.limbs, b.limbs, FIELD_LIMBS);
    return a;
}

/* The same element, below p. */
ZK_FN FIELD F(normalize)(FIELD a)
{
    ZK_ASSERT(F(is_element)(a));
    return FIELD_LAZY ? F(sub_if_possible)(a, F(modulus)()) : a;
}

ZK_FN FIELD F(add)(FIELD a, FIELD b)
{
    ZK_ASSERT(F(is_element)(a) && F(is_element)(b));
    limbs_add(a.limbs, a.limbs, b.limbs, FIELD_LIMBS); /* below twice the bound, so below R */
    return F(sub_if_possible)(a, F(bound)());
}

#if FIELD_HEADROOM >= 36
/* These skip the correction, and give less than the sum of the operands' bounds. Such a value
 * serves only as a factor of F(mul), whose bounds may multiply to 36p^2. b is an element. */
ZK_FN FIELD F(add_loosely)(FIELD a, FIELD b)
{
    ZK_ASSERT(F(is_below)(a, 4) && F(is_factor)(b));
    limbs_add(a.limbs, a.limbs, b.limbs, FIELD_LIMBS);
    return a;
}

ZK_FN FIELD F(sub_loosely)(FIELD a, FIELD b)
{
    ZK_ASSERT(F(is_element)(b));
    a = F(add_loosely)(a, F(bound)());
    limbs_sub(a.limbs, a.limbs, b.limbs, FIELD_LIMBS);
    return a;
}
#endif

/* -a, which may be the bound itself, and so serves only as a factor. */
ZK_FN FIELD F(neg_loosely)(FIELD a)
{
    ZK_ASSERT(F(is_element)(a));
    const FIELD bound = F(bound)();
    limbs_sub(a.limbs, bound.limbs, a.limbs, FIELD_LIMBS);
    return a;
}

ZK_FN FIELD F(sub)(FIELD a, FIELD b)
{
    ZK_ASSERT(F(is_element)(a) && F(is_element)(b));
    const FIELD bound = F(bound)();
    if (limbs_sub(a.limbs, a.limbs, b.limbs, FIELD_LIMBS)) /* ptxas predicates this */
        limbs_add(a.limbs, a.limbs, bound.limbs, FIELD_LIMBS);
    return a;
}

/* Starts a sum from `count` limbs of a value, of which the lowest `cancelled` are to go. */
ZK_INLINE void F(start_reduction)(accumulator *acc, const limb *value, u32 count, u32 cancelled)
{
    const FIELD p = F(modulus)();
    acc_start(acc, value, count);
    acc_will_cancel(acc, p.limbs, cancelled);
}

ZK_INLINE void F(cancel_limb)(accumulator *acc, u32 at, bool fits)
{
    const FIELD p = F(modulus)();
    acc_cancel_limb(acc, at, p.limbs, FIELD_LIMBS, (limb)FIELD_NEG_INVERSE, fits);
}

/* The same for limb `at` of `count` that are to go. In PTX, all but the last two are carried up
 * instead, which adds less than p / 2^32 to the result. The running sum is then one p larger for a
 * single step. */
ZK_INLINE void F(reduce_limb)(accumulator *acc, u32 at, u32 count, bool fits)
{
#if ACC_CAN_CARRY_LIMBS
    const FIELD p = F(modulus)();
    if (p.limbs[0] != 1 && at + 2 < count) {
        acc_carry_limb(acc, at, p.limbs, FIELD_LIMBS, (limb)FIELD_NEG_INVERSE, fits);
        return;
    }
    fits = fits && (p.limbs[0] == 1 || at == 0 || at + 2 != count);
#endif
    (void)count;
    F(cancel_limb)(acc, at, fits);
}

/* The element in an accumulator whose limbs below `from` are cancelled. It must be below 2p. */
ZK_INLINE FIELD F(read_product)(const accumulator *acc, u32 from)
{
    FIELD product;
    acc_read(product.limbs, acc, from, FIELD_LIMBS);
    ZK_ASSERT(F(is_below)(product, 2));
    return FIELD_LAZY ? product : F(sub_if_possible)(product, F(modulus)());
}

/* a * b / R. The sum (a * b + m * p) / R is below 2p, since a * b < R * p. That also holds for
 * any b below R, if a is below p - p / 2^31. The running sum stays below a + p, which fits. */
FIELD_MUL FIELD F(mul)(FIELD a, FIELD b)
{
    accumulator acc;
    F(start_reduction)(&acc, a.limbs, 0, FIELD_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++) {
        acc_add_row(&acc, i, a.limbs, 0, FIELD_LIMBS, b.limbs[i], true);
        F(reduce_limb)(&acc, i, FIELD_LIMBS, true);
    }
    return F(read_product)(&acc, FIELD_LIMBS);
}

/* Row i of a square takes each cross product once: it is a[i] times (a[i], then twice the limbs
 * above it). 2a is below R. */
ZK_INLINE void F(add_square_row)(accumulator *acc, const limb *a, u32 i, bool fits)
{
    limb row[FIELD_LIMBS];
    ZK_UNROLL
    for (u32 j = 0; j < FIELD_LIMBS; j++)
        row[j] = j <= i ? a[j] : j == i + 1 ? a[j] << 1 : limbs_shifted(a, FIELD_LIMBS, 1, j);
    acc_add_row(acc, i, row, i, FIELD_LIMBS, a[i], fits);
}

/* a^2 / R. The running sum is below 2a + p. */
FIELD_PRODUCT FIELD F(sqr)(FIELD a)
{
    ZK_ASSERT(F(is_element)(a));
    const bool fits = FIELD_HEADROOM >= (FIELD_LAZY ? 5 : 3);
    accumulator acc;
    F(start_reduction)(&acc, a.limbs, 0, FIELD_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++) {
        F(add_square_row)(&acc, a.limbs, i, fits);
        F(reduce_limb)(&acc, i, FIELD_LIMBS, fits);
    }
    return F(read_product)(&acc, FIELD_LIMBS);
}

#include "field/spread.h"
