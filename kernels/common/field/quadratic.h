/* The field fq = fp[u] / (u^2 + QUADRATIC_NEG_NONRESIDUE), with the operations of field/prime.h
 * that a curve needs. fp is lazy, and its headroom is above 4 * QUADRATIC_NEG_NONRESIDUE. */
#ifndef ZK_FIELD_QUADRATIC_H
#define ZK_FIELD_QUADRATIC_H

typedef union {
    u32 word[2 * sizeof(fp) / sizeof(u32)];
    fp c[2]; /* c[0] + c[1] * u */
} fq;

ZK_FN fq fq_from_parts(fp c0, fp c1)
{
    fq a;
    a.c[0] = c0;
    a.c[1] = c1;
    return a;
}

ZK_FN fq fq_zero(void)
{
    return fq_from_parts(fp_zero(), fp_zero());
}

ZK_FN fq fq_one(void)
{
    return fq_from_parts(fp_one(), fp_zero());
}

ZK_FN bool fq_is_zero(fq a)
{
    return fp_is_zero(a.c[0]) && fp_is_zero(a.c[1]);
}

ZK_FN bool fq_is_reduced(fq stored)
{
    return fp_is_reduced(stored.c[0]) && fp_is_reduced(stored.c[1]);
}

ZK_FN bool fq_is_larger(fq a)
{
    return fp_is_larger(fp_is_zero(a.c[1]) ? a.c[0] : a.c[1]);
}

ZK_FN fq fq_from_stored(fq stored, bool montgomery)
{
    return fq_from_parts(fp_from_stored(stored.c[0], montgomery),
                         fp_from_stored(stored.c[1], montgomery));
}

ZK_FN fq fq_to_stored(fq a, bool montgomery)
{
    return fq_from_parts(fp_to_stored(a.c[0], montgomery), fp_to_stored(a.c[1], montgomery));
}

ZK_FN fq fq_add(fq a, fq b)
{
    return fq_from_parts(fp_add(a.c[0], b.c[0]), fp_add(a.c[1], b.c[1]));
}

ZK_FN fq fq_sub(fq a, fq b)
{
    return fq_from_parts(fp_sub(a.c[0], b.c[0]), fp_sub(a.c[1], b.c[1]));
}

ZK_FN fq fq_neg(fq a)
{
    return fq_sub(fq_zero(), a);
}

ZK_FN fq fq_neg_loosely(fq a)
{
    return fq_neg(a);
}

ZK_FN fq fq_twice(fq a)
{
    return fq_add(a, a);
}

ZK_FN bool fq_equal(fq a, fq b)
{
    return fq_is_zero(fq_sub(a, b));
}

/* a * u^2. */
ZK_FN fp fp_times_nonresidue(fp a)
{
    fp product = fp_zero();
    ZK_UNROLL
    for (u32 i = 0; i < QUADRATIC_NEG_NONRESIDUE; i++)
        product = fp_sub(product, a);
    return product;
}

/* An element as an argument. NVIDIA's OpenCL passes a vector in registers, but not a union. */
#if ZK_PTX && !ZK_CHEAP_CALLS
typedef u32 fq_argument __attribute__((ext_vector_type(sizeof(fq) / sizeof(u32))));
#define FQ_ARGUMENT_WORDS(argument) (argument)
#else
typedef fq fq_argument;
#define FQ_ARGUMENT_WORDS(argument) (argument).word
#endif

ZK_INLINE fq_argument fq_to_argument(fq a)
{
    fq_argument argument;
    ZK_UNROLL
    for (u32 i = 0; i < sizeof(fq) / sizeof(u32); i++)
        FQ_ARGUMENT_WORDS(argument)[i] = a.word[i];
    return argument;
}

ZK_INLINE fq fq_of_argument(fq_argument argument)
{
    fq a;
    ZK_UNROLL
    for (u32 i = 0; i < sizeof(fq) / sizeof(u32); i++)
        a.word[i] = FQ_ARGUMENT_WORDS(argument)[i];
    return a;
}

/* Karatsuba's three products, combined before they are reduced. */
ZK_OUTLINE fq fq_called_mul(fq_argument first, fq_argument second)
{
    const fq a = fq_of_argument(first), b = fq_of_argument(second);
    enum { LIMBS = sizeof(fp) / sizeof(limb) };
    ZK_ASSERT(fp_is_element(a.c[0]) && fp_is_element(a.c[1]));
    ZK_ASSERT(fp_is_element(b.c[0]) && fp_is_element(b.c[1]));
    limb a_sum[LIMBS], b_sum[LIMBS];
    limb c0[2 * LIMBS], c1[2 * LIMBS], upper[2 * LIMBS];
    limbs_add(a_sum, a.c[0].limbs, a.c[1].limbs, LIMBS); /* below 4p, so below R */
    limbs_add(b_sum, b.c[0].limbs, b.c[1].limbs, LIMBS);
    limbs_mul(c1, a_sum, b_sum, LIMBS);
    limbs_mul(c0, a.c[0].limbs, b.c[0].limbs, LIMBS);
    limbs_sub(c1, c1, c0, 2 * LIMBS);
    limbs_mul(upper, a.c[1].limbs, b.c[1].limbs, LIMBS);
    limbs_sub(c1, c1, upper, 2 * LIMBS);

    /* c0 lies between -pR and pR, and a negative one wraps, until pR is added. */
    limb negative = 0;
    ZK_UNROLL
    for (u32 i = 0; i < QUADRATIC_NEG_NONRESIDUE; i++)
        negative |= limbs_sub(c0, c0, upper, 2 * LIMBS);
    const fp correction = fp_select(negative != 0, fp_modulus(), fp_zero());
    limbs_add(c0 + LIMBS, c0 + LIMBS, correction.limbs, LIMBS);

    fq product;
    fp_reduce_limbs(product.c[0].limbs, c0, LIMBS);
    fp_reduce_limbs(product.c[1].limbs, c1, LIMBS); /* from below 8p^2 */
    product.c[1] = fp_bound_two_products(product.c[1]);
    ZK_ASSERT(fp_is_element(product.c[0]) && fp_is_element(product.c[1]));
    return product;
}

ZK_FN fq fq_mul(fq a, fq b)
{
    return fq_called_mul(fq_to_argument(a), fq_to_argument(b));
}

/* c0^2 + u^2 c1^2 = (c0 + c1)(c0 + u^2 c1) - c0 c1 - u^2 c0 c1. */
ZK_OUTLINE fq fq_called_sqr(fq_argument argument)
{
    const fq a = fq_of_argument(argument);
    const fp cross = fp_mul(a.c[0], a.c[1]);
    fp c0 = fp_mul(fp_add(a.c[0], a.c[1]), fp_add(a.c[0], fp_times_nonresidue(a.c[1])));
    ZK_UNROLL
    for (u32 i = 1; i < QUADRATIC_NEG_NONRESIDUE; i++)
        c0 = fp_add(c0, cross);
    return fq_from_parts(c0, fp_twice(cross));
}

ZK_FN fq fq_sqr(fq a)
{
    return fq_called_sqr(fq_to_argument(a));
}

/* Spreading a factor would cost Karatsuba's saving. */
typedef fq fq_shared;

ZK_FN fq_shared fq_share(fq b)
{
    return b;
}

ZK_FN fq fq_mul_shared(fq a, const fq_shared *b)
{
    return fq_mul(a, *b);
}

/* a times an element of fp. */
ZK_FN fq fq_scale(fq a, fp factor)
{
    return fq_from_parts(fp_mul(a.c[0], factor), fp_mul(a.c[1], factor));
}

ZK_FN fq fq_mul_add_mul(fq a, fq b, fq c, fq d)
{
    return fq_add(fq_mul(a, b), fq_mul(c, d));
}

ZK_FN fp fq_norm(fq a)
{
    return fp_mul_add_mul(a.c[0], a.c[0], fp_neg(fp_times_nonresidue(a.c[1])), a.c[1]);
}

ZK_OUTLINE fq fq_inverse(fq a)
{
    const fp scale = fp_inverse(fq_norm(a));
    return fq_from_parts(fp_mul(a.c[0], scale), fp_mul(fp_neg(a.c[1]), scale));
}

/* A square root, or some other element if there is none. With n^2 the norm of a, and
 * b = a + n, b^2 = 2a (c0 + n). So the root is b / sqrt(2 (c0 + n)), for the sign of n that makes
 * this a square in fp. Only a non-square of fp itself has none: its root is a multiple of u. */
ZK_OUTLINE fq fq_sqrt(fq a)
{
    fp n = fp_sqrt(fq_norm(a));
    ZK_ROLLED
    for (u32 sign = 0; sign < 2; sign++) {
        const fp b0 = fp_add(a.c[0], n);
        const fp scale = fp_sqrt(fp_twice(b0));
        if (!fp_is_zero(b0) && fp_equal(fp_sqr(scale), fp_twice(b0))) {
            const fp inverse = fp_inverse(scale);
            return fq_from_parts(fp_mul(b0, inverse), fp_mul(a.c[1], inverse));
        }
        n = fp_neg(n);
    }
    const fp over_nonresidue = fp_inverse(fp_times_nonresidue(fp_one()));
    return fq_from_parts(fp_zero(), fp_sqrt(fp_mul(a.c[0], over_nonresidue)));
}

#endif
