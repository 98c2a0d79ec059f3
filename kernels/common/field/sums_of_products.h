/* Part of field/prime.h: sums of products that share one Montgomery reduction. */

#if FIELD_HEADROOM >= 5
/* Makes an element of a reduced sum of two products, which is below 9p^2 / R + p, and 4p. */
ZK_INLINE FIELD F(bound_two_products)(FIELD sum)
{
    ZK_ASSERT(F(is_below)(sum, FIELD_HEADROOM >= 9 ? 2 : 4));
    return FIELD_HEADROOM >= 9 ? sum : F(sub_if_possible)(sum, F(bound)());
}

/* (a * b + c * d) / R. The running sum is below a + c + p < 5p. */
FIELD_PRODUCT FIELD F(mul_add_mul)(FIELD a, FIELD b, FIELD c, FIELD d)
{
    ZK_ASSERT(F(is_factor)(a) && F(is_factor)(b) && F(is_factor)(c) && F(is_factor)(d));
    accumulator acc;
    F(start_reduction)(&acc, a.limbs, 0, FIELD_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++) {
        acc_add_row(&acc, i, a.limbs, 0, FIELD_LIMBS, b.limbs[i], true);
        acc_add_row(&acc, i, c.limbs, 0, FIELD_LIMBS, d.limbs[i], true);
        F(reduce_limb)(&acc, i, FIELD_LIMBS, true);
    }
    FIELD sum;
    acc_read(sum.limbs, &acc, FIELD_LIMBS, FIELD_LIMBS);
    return F(bound_two_products)(sum);
}

/* (a^2 + c * d) / R, where c is at most 3p, and d is a product of elements, and so below
 * p + 4p^2 / R. The running sum is below 2a + c + p < 8p. */
FIELD_PRODUCT FIELD F(sqr_add_mul)(FIELD a, FIELD c, FIELD d)
{
    ZK_ASSERT(F(is_element)(a) && F(is_below)(c, 4) && F(is_element)(d));
    const bool fits = FIELD_HEADROOM >= 8;
    accumulator acc;
    F(start_reduction)(&acc, a.limbs, 0, FIELD_LIMBS);
    ZK_UNROLL
    for (u32 i = 0; i < FIELD_LIMBS; i++) {
        F(add_square_row)(&acc, a.limbs, i, fits);
        acc_add_row(&acc, i, c.limbs, 0, FIELD_LIMBS, d.limbs[i], fits);
        F(reduce_limb)(&acc, i, FIELD_LIMBS, fits);
    }
    FIELD sum;
    acc_read(sum.limbs, &acc, FIELD_LIMBS, FIELD_LIMBS);
    return F(bound_two_products)(sum);
}
#endif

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
