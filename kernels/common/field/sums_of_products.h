/* Part of field/prime.h: sums of products that share one Montgomery reduction. */

#if FIELD_HEADROOM >= 5
/* Makes an element of a reduced sum of two products, which is below 8p^2 / R + p. */
ZK_INLINE FIELD F(bound_two_products)(FIELD sum)
{
    return FIELD_HEADROOM >= 8 ? sum : F(sub_if_possible)(sum, F(bound)());
}

/* (a * b + c * d) / R. The running sum is below a + c + p < 5p. */
FIELD_PRODUCT FIELD F(mul_add_mul)(FIELD a, FIELD b, FIELD c, FIELD d)
{
    accumulator acc;
    F(start_reduction)(&acc, a.limbs, 0, FIELD_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++) {
        acc_add_row(&acc, i, a.limbs, 0, FIELD_LIMBS, b.limbs[i], true);
        acc_add_row(&acc, i, c.limbs, 0, FIELD_LIMBS, d.limbs[i], true);
        F(cancel_limb)(&acc, i, true);
    }
    FIELD sum;
    acc_read(sum.limbs, &acc, FIELD_LIMBS, FIELD_LIMBS);
    return F(bound_two_products)(sum);
}
#endif

/* An unreduced sum of at most 64 products, in each of which one factor is below p. */
typedef struct {
    limb limbs[2 * FIELD_LIMBS + 1];
} F(sum);

ZK_FN void F(sum_add_product)(F(sum) * sum, FIELD a, FIELD b)
{
    limb product[2 * FIELD_LIMBS];
    limbs_mul(product, a.limbs, b.limbs, FIELD_LIMBS);
    sum->limbs[2 * FIELD_LIMBS] += limbs_add(sum->limbs, sum->limbs, product, 2 * FIELD_LIMBS);
}

/* `count` limbs of value / R, which is less than p above the value's upper part. */
ZK_INLINE void F(reduce_limbs)(limb *result, const limb *value, u32 count)
{
    accumulator acc;
    F(start_reduction)(&acc, value, FIELD_LIMBS, FIELD_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++)
        F(cancel_limb)(&acc, i, true);
    acc_read(result, &acc, FIELD_LIMBS, count);
    limbs_add(result, result, value + FIELD_LIMBS, count);
}

/* sum / R. Each product adds less than p / 2 to it, so it starts below 64p. */
ZK_FN FIELD F(sum_reduce)(const F(sum) * sum)
{
    limb value[FIELD_LIMBS + 1];
    F(reduce_limbs)(value, sum->limbs, FIELD_LIMBS + 1);

    const FIELD p = F(modulus)();
    ZK_UNROLL
    for (i32 shift = 5; shift >= FIELD_LAZY; shift--) {
        limb multiple[FIELD_LIMBS + 1];
        ZK_UNROLL
        for (u32 i = 0; i <= FIELD_LIMBS; i++)
            multiple[i] = limbs_shifted(p.limbs, FIELD_LIMBS, (u32)shift, i);
        limbs_sub_if_possible(value, multiple, FIELD_LIMBS + 1);
    }
    FIELD result;
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++)
        result.limbs[i] = value[i];
    return result;
}

/* The sum of weights[i] * terms[i] over `count` terms, a constant below 2^16, divided by 2^64.
 * It costs count + 2 rows, where each full product would cost 2 * FIELD_WORDS. */
ZK_INLINE FIELD F(weighted_sum)(const FIELD *terms, const u32 *weights, u32 count)
{
    accumulator acc;
    F(start_reduction)(&acc, terms->limbs, 0, 64 / LIMB_BITS);
    ZK_UNROLL
    for (u32 i = 0; i < count; i++)
        acc_add_row(&acc, 0, terms[i].limbs, 0, FIELD_LIMBS, weights[i], false);
    ZK_UNROLL
    for (u32 i = 0; i < 64 / LIMB_BITS; i++)
        F(cancel_limb)(&acc, i, false);
    return F(read_product)(&acc, 64 / LIMB_BITS);
}
