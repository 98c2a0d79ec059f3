/* The leaves of multi-precision arithmetic: carry chains, and an accumulator of products.
 * Every count and position passed to them is a compile-time constant.
 *
 * A carry chain starts with limb_add_first or limb_sub_first, and goes on with limb_add or
 * limb_sub. Chains may not be interleaved, since PTX has one carry flag.
 *
 * word_product_high(a, b, addend) is the high word of a * b + addend, for the fields of one word.
 *
 * An accumulator is an integer, to which rows (a vector of n limbs times one limb) are added:
 *
 *   acc_start(acc, value, count)
 *       makes it the integer of `count` limbs.
 *   acc_will_cancel(acc, modulus, count)
 *       must come next if exactly `count` limbs are going to be cancelled.
 *   acc_add_row(acc, at, vector, from, n, factor, fits)
 *       adds factor * vector[j] at limb at + j, for from <= j < n.
 *   acc_cancel_limb(acc, at, modulus, n, neg_inverse, fits)
 *       adds the multiple of the modulus that makes limb `at` zero: one step of a Montgomery
 *       reduction. The limbs below `at` must have been cancelled already.
 *   acc_read(out, acc, from, count)
 *       copies limbs out. The limbs below `from` must have been cancelled, and none lie above.
 *
 * `at` never decreases from one row to the next, so the limb that takes a row's last carry holds
 * only carries. `fits` promises that the sum stays below limb at + n + 1, which saves that carry.
 */
#ifndef ZK_FIELD_LIMBS_H
#define ZK_FIELD_LIMBS_H

#include "field/bounds.h"

#define ZK_MAX_FIELD_WORDS 12

#if ZK_PTX
#include "field/limbs_ptx.h"
#elif defined(ZK_MODEL_OF_PTX) /* names a header of the tests, which runs that code on the host */
#include ZK_MODEL_OF_PTX
#else
#include "field/limbs_portable.h"
#endif

/* sum = a + b; returns the carry. */
ZK_INLINE limb limbs_add(limb *sum, const limb *a, const limb *b, u32 n)
{
    limb carry;
    sum[0] = limb_add_first(a[0], b[0], &carry);
    ZK_UNROLL
    for (u32 i = 1; i < n; i++)
        sum[i] = limb_add(a[i], b[i], &carry);
    return limb_add(0, 0, &carry);
}

/* difference = a - b; returns all ones if that borrowed, and otherwise zero. */
ZK_INLINE limb limbs_sub(limb *difference, const limb *a, const limb *b, u32 n)
{
    limb borrow;
    difference[0] = limb_sub_first(a[0], b[0], &borrow);
    ZK_UNROLL
    for (u32 i = 1; i < n; i++)
        difference[i] = limb_sub(a[i], b[i], &borrow);
    return limb_sub(0, 0, &borrow);
}

/* Subtracts b from a, unless a is smaller. */
ZK_INLINE void limbs_sub_if_possible(limb *a, const limb *b, u32 n)
{
    limb difference[ZK_MAX_FIELD_WORDS + 1];
    const bool smaller = limbs_sub(difference, a, b, n) != 0;
    ZK_UNROLL
    for (u32 i = 0; i < n; i++)
        a[i] = smaller ? a[i] : difference[i];
}

/* product = a * b, in 2n limbs. */
ZK_INLINE void limbs_mul(limb *product, const limb *a, const limb *b, u32 n)
{
    accumulator acc;
    acc_start(&acc, a, 0);
    ZK_UNROLL
    for (u32 i = 0; i < n; i++)
        acc_add_row(&acc, i, a, 0, n, b[i], true);
    acc_read(product, &acc, 0, 2 * n);
}

/* Limb i of a * 2^shift, for i <= n and shift < LIMB_BITS. */
ZK_INLINE limb limbs_shifted(const limb *a, u32 n, u32 shift, u32 i)
{
    const limb own = i < n ? a[i] << shift : 0;
    return i > 0 && shift > 0 ? own | a[i - 1] >> (LIMB_BITS - shift) : own;
}

#endif
