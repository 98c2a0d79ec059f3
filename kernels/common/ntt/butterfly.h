/* The butterfly (a, b) -> (a + w b, a - w b), for each size of field.
 *
 * Between butterflies, values are *loose*: only below twice the bound of an element, or for
 * Goldilocks any word. Each kind of field supplies:
 *
 *   twiddle, twiddle_of(w)   a constant factor, with what can be worked out for it beforehand
 *   loose_of(stored)         a loose value for any stored integer
 *   loose_settle(a)          the element of a loose value
 *   loose_mul(a, w)          the element a * w
 *   loose_product(a, stored) the loose product of an element and any integer, in a small field
 *   loose_cross(&a, &b, t)   makes (a, b) the loose a + t and a - t, for an element t
 */
#include "ntt/shape.h"

#define FP_WORDS (FP_BITS / 32 + (FP_BITS % 32 != 0))

#if FP_WORDS == 1

/* -1/p mod 2^32, by Newton's steps, which double the bits that are right. */
ZK_FN u32 negated_inverse(void)
{
    u32 inverse = 1;
    ZK_UNROLL
    for (u32 bits = 1; bits < 32; bits *= 2)
        inverse *= 2 + inverse * FP_MODULUS;
    return inverse;
}

/* Shoup's product: with floor(w * 2^32 / p) at hand, one high product gives the quotient. */
typedef struct __attribute__((aligned(8))) {
    u32 value, quotient;
} twiddle;

/* The Montgomery form is the remainder of that division, so the quotient is -form / p mod 2^32. */
ZK_FN twiddle twiddle_of(fp w)
{
    const twiddle made = {fp_to_plain(w).word[0], w.word[0] * negated_inverse()};
    return made;
}

ZK_FN fp loose_of(fp stored)
{
    return fp_from_word(zk_min(stored.word[0], stored.word[0] - 2 * FP_MODULUS));
}

ZK_FN fp loose_settle(fp a)
{
    return fp_from_below_2p(a.word[0]);
}

ZK_FN fp loose_mul(fp a, twiddle w)
{
    const u32 quotient = (u32)((u64)a.word[0] * w.quotient >> 32);
    return fp_from_below_2p(a.word[0] * w.value - quotient * FP_MODULUS);
}

ZK_FN fp loose_product(fp a, fp stored)
{
    return fp_from_word(fp_reduce_lazily((u64)a.word[0] * stored.word[0]));
}

ZK_FN void loose_cross(fp *a, fp *b, fp t)
{
    ZK_ASSERT(t.word[0] < FP_MODULUS);
    const u32 settled = loose_settle(*a).word[0];
    *a = fp_from_word(settled + t.word[0]);
    *b = fp_from_word(settled - t.word[0] + FP_MODULUS);
}

#elif FP_WORDS == 2

typedef fp twiddle;

ZK_FN twiddle twiddle_of(fp w)
{
    return w;
}

ZK_FN fp loose_of(fp stored)
{
    return stored;
}

ZK_FN fp loose_settle(fp a)
{
    return fp_from_below_2p(a.value);
}

ZK_FN fp loose_mul(fp a, twiddle w)
{
    return fp_mul(w, a);
}

ZK_FN fp loose_product(fp a, fp stored)
{
    return fp_mul(a, stored);
}

ZK_FN void loose_cross(fp *a, fp *b, fp t)
{
    ZK_ASSERT(fp_is_reduced(t));
    *b = fp_sub(*a, t);
    /* A carry is worth 2^32 - 1. The sum has then wrapped to below t, so adding that cannot. */
    const u32 carry = (u32)limbs_add(a->limbs, a->limbs, t.limbs, sizeof(fp) / sizeof(limb));
    a->value += 0 - carry;
}

#else

/* With room for 5p, a loose value may pass 4p by the unit of its top word. */
#define HAS_ROOM (fp_modulus().word[FP_WORDS - 1] < ~0u / 5)

typedef struct {
    fp copies[ZK_SPREAD_COPIES(FP_WORDS, ZK_NTT_SPREAD_STEPS)];
} twiddle;

ZK_FN twiddle twiddle_of(fp w)
{
    twiddle made;
    fp_spread(made.copies, fp_normalize(w), ZK_NTT_SPREAD_STEPS);
    return made;
}

ZK_FN fp loose_of(fp stored)
{
    return fp_from_stored(stored, true);
}

ZK_FN fp loose_settle(fp a)
{
    a = fp_sub_if_possible(a, fp_bound());
    return HAS_ROOM && a.word[FP_WORDS - 1] >= fp_bound().word[FP_WORDS - 1]
               ? fp_sub_if_possible(a, fp_bound())
               : a;
}

ZK_FN fp loose_mul(fp a, twiddle w)
{
    return fp_mul_spread(a, w.copies, ZK_NTT_SPREAD_STEPS);
}

/* The top word decides whether to subtract the bound, which saves keeping both results. With room,
 * a tie may go either way, and leave the result that little above the bound. */
ZK_FN fp settle_roughly(fp a)
{
    const fp bound = fp_bound();
    if (!HAS_ROOM && a.word[FP_WORDS - 1] == bound.word[FP_WORDS - 1])
        return loose_settle(a);
    if (a.word[FP_WORDS - 1] > bound.word[FP_WORDS - 1])
        limbs_sub(a.limbs, a.limbs, bound.limbs, sizeof(fp) / sizeof(limb));
    return a;
}

ZK_FN void loose_cross(fp *a, fp *b, fp t)
{
    const u32 limbs = sizeof(fp) / sizeof(limb);
    const fp settled = settle_roughly(*a);
    const fp bound = fp_bound();
    ZK_ASSERT(fp_is_element(t));
    ZK_ASSERT(HAS_ROOM ? settled.word[FP_WORDS - 1] <= bound.word[FP_WORDS - 1]
                       : fp_is_element(settled));
    limbs_add(b->limbs, settled.limbs, bound.limbs, limbs);
    limbs_sub(b->limbs, b->limbs, t.limbs, limbs);
    limbs_add(a->limbs, settled.limbs, t.limbs, limbs);
}

#endif
