/* The leaves of field/dots.h in plain C. Coefficients and terms are elements, and none is loose. */
#ifndef ZK_FIELD_DOTS_PORTABLE_H
#define ZK_FIELD_DOTS_PORTABLE_H

#define FP_DOT_LANES 1
#define FP_DOT_LOOP ZK_ROLLED
#define FP_DECLARE_WARP(name, inverse_radix) const fp_warp name = 0

typedef fp fp_coefficient, fp_term;
typedef u32 fp_warp;

ZK_FN void fp_coefficient_set(ZK_GLOBAL fp_coefficient *coefficient, fp c)
{
    *coefficient = c;
}

ZK_FN fp_term fp_term_of(fp_warp warp, fp x)
{
    (void)warp;
    return x;
}

ZK_FN fp fp_loose_sqr(fp_warp warp, fp a)
{
    (void)warp;
    return fp_sqr(a);
}

ZK_FN fp fp_loose_mul(fp_warp warp, fp a, fp b)
{
    (void)warp;
    return fp_mul(a, b);
}

ZK_FN fp fp_tighten(fp sum)
{
    return sum;
}

#if FP_WORDS <= 2

typedef struct {
    fp sum;
} fp_dot;

ZK_FN void fp_dot_add(fp_dot *dot, ZK_GLOBAL const fp_coefficient *coefficient, fp_term term)
{
    dot->sum = fp_add(dot->sum, fp_mul(*coefficient, term));
}

ZK_FN fp fp_dot_finish(fp_warp warp, const fp_dot *dot, u32 terms, fp addend)
{
    (void)warp, (void)terms;
    fp shift = fp_zero();
    shift.word[FP_WORDS - 1] = 1;
    return fp_add(dot->sum, fp_mul(addend, shift));
}

#else

enum { FP_LIMBS = sizeof(fp) / sizeof(limb) };

/* The products share one Montgomery reduction. */
typedef struct {
    limb sum[2 * FP_LIMBS + 1];
} fp_dot;

ZK_OUTLINE void fp_dot_add(fp_dot *dot, ZK_GLOBAL const fp_coefficient *coefficient, fp_term term)
{
    const fp c = *coefficient;
    limb product[2 * FP_LIMBS];
    limbs_mul(product, c.limbs, term.limbs, FP_LIMBS);
    dot->sum[2 * FP_LIMBS] += limbs_add(dot->sum, dot->sum, product, 2 * FP_LIMBS);
}

/* Each product adds less than p / 2 to the reduced sum, so that starts below 64p. */
ZK_OUTLINE fp fp_dot_finish(fp_warp warp, const fp_dot *dot, u32 terms, fp addend)
{
    (void)warp, (void)terms;
    limb sum[2 * FP_LIMBS + 1] = {0};
    ZK_UNROLL
    for (u32 i = 0; i <= FP_LIMBS; i++)
        sum[FP_LIMBS - 1 + i] = limbs_shifted(addend.limbs, FP_LIMBS, LIMB_BITS - 32, i);
    limbs_add(sum, sum, dot->sum, 2 * FP_LIMBS + 1);
    limb value[FP_LIMBS + 1];
    fp_reduce_limbs(value, sum, FP_LIMBS + 1);

    const fp p = fp_modulus();
    ZK_UNROLL
    for (i32 shift = 5; shift >= 0; shift--) {
        limb multiple[FP_LIMBS + 1];
        ZK_UNROLL
        for (u32 i = 0; i <= FP_LIMBS; i++)
            multiple[i] = limbs_shifted(p.limbs, FP_LIMBS, (u32)shift, i);
        limbs_sub_if_possible(value, multiple, FP_LIMBS + 1);
    }
    ZK_ASSERT(value[FP_LIMBS] == 0);
    fp result;
    ZK_UNROLL
    for (u32 i = 0; i < FP_LIMBS; i++)
        result.limbs[i] = value[i];
    ZK_ASSERT(fp_is_below(result, 1));
    return result;
}

#endif

ZK_FN void fp_dot_start(fp_dot *dot)
{
    const fp_dot zero = {0};
    *dot = zero;
}

ZK_FN void fp_dot_add_product(fp_warp warp, fp_dot *dot,
                              ZK_GLOBAL const fp_coefficient *coefficients, fp a, fp b)
{
    fp_dot_add(dot, coefficients + 1, fp_loose_mul(warp, a, b));
}

#endif
