/* The butterfly (a, b) -> (a + w b, a - w b), for each size of field.
 *
 * Between butterflies, values are *loose*: only below twice the bound of an element, or for
 * Goldilocks any word. Each kind of field supplies:
 *
 *   twiddle, twiddle_of(w)   a constant factor, with what can be worked out for it beforehand
 *   loose_of(stored)         a loose value for any stored integer
 *   loose_settle(a)          the element of a loose value
 *   loose_mul(a, w)          the element a * w
 *   loose_cross(&a, &b, t)   makes (a, b) the loose a + t and a - t, for an element t
 */
#include "ntt/shape.h"

#define FP_WORDS (FP_BITS / 32 + (FP_BITS % 32 != 0))

#if FP_WORDS == 1

/* Shoup's product: with floor(w * 2^32 / p) at hand, one high product gives the quotient. */
typedef struct __attribute__((aligned(8))) {
    u32 value, quotient;
} twiddle;

ZK_FN twiddle twiddle_of(fp w)
{
    const u32 value = fp_to_plain(w).word[0];
    const twiddle made = {value, (u32)(((u64)value << 32) / FP_MODULUS)};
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

ZK_FN void loose_cross(fp *a, fp *b, fp t)
{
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

ZK_FN void loose_cross(fp *a, fp *b, fp t)
{
    *b = fp_sub(*a, t);
    *a = fp_add(*a, t);
}

#else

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
    return fp_sub_if_possible(a, fp_bound());
}

#if ZK_PTX
ZK_INLINE
#else
ZK_OUTLINE
#endif
fp loose_mul(fp a, twiddle w)
{
    return fp_mul_spread(a, w.copies, ZK_NTT_SPREAD_STEPS);
}

ZK_FN void loose_cross(fp *a, fp *b, fp t)
{
    const u32 limbs = sizeof(fp) / sizeof(limb);
    const fp settled = loose_settle(*a);
    const fp bound = fp_bound();
    limbs_add(b->limbs, settled.limbs, bound.limbs, limbs);
    limbs_sub(b->limbs, b->limbs, t.limbs, limbs);
    limbs_add(a->limbs, settled.limbs, t.limbs, limbs);
}

#endif
