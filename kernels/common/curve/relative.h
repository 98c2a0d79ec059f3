/* Adding up a run of affine points over a prime field, with 7M + 2S and seven reductions each.
 *
 * The sum is held *relative* to the point q that is added next, its origin: the XYZZ coordinates
 * stand for q + (x / zz, y / zzz) in the plane, so x and y are the run and the rise of the chord.
 * The y of the new sum is never formed, since the next chord needs it only inside a sum of
 * products. As infinity is (0, 0), a point relative to infinity is an ordinary XYZZ point.
 *
 * One addition is relative_add, and then relative_move to the next origin.
 */
#ifndef ZK_CURVE_RELATIVE_H
#define ZK_CURVE_RELATIVE_H

#include "curve/xyzz.h"

enum { RELATIVE_LIMBS = sizeof(fq) / sizeof(limb) };

/* x is below p and minus_y at most p, so that their sums need no correction. */
typedef struct {
    fq x, minus_y;
} origin;

/* The point (-minus_x / zz, y * y_factor / zzz), relative to the negative of the last origin. */
typedef struct {
    fq minus_x, y, y_factor, zz, zzz;
} relative_sum;

/* Of q or -q, whose coordinates are below p. */
ZK_FN origin origin_of(affine q, bool negative)
{
    ZK_ASSERT(fq_is_reduced(q.x) && fq_is_reduced(q.y));
    const fq p = fq_modulus();
    origin o = {q.x, q.y};
    if (!negative)
        limbs_sub(o.minus_y.limbs, p.limbs, q.y.limbs, RELATIVE_LIMBS);
    return o;
}

ZK_FN origin origin_infinity(void)
{
    const origin o = {fq_zero(), fq_zero()};
    return o;
}

ZK_FN bool origin_is_infinity(origin q)
{
    return fq_is_zero(q.minus_y) && fq_is_zero(q.x);
}

/* a.x - b.x. */
ZK_FN fq origin_run(origin a, origin b)
{
    const fq p = fq_modulus();
    limbs_sub(a.x.limbs, a.x.limbs, b.x.limbs, RELATIVE_LIMBS);
    limbs_add(a.x.limbs, a.x.limbs, p.limbs, RELATIVE_LIMBS);
    return a.x;
}

/* -3 q.x, as x - 4x + 3p, which is at most 3p. */
ZK_FN fq origin_minus_thrice_x(origin q)
{
    const fq p = fq_modulus();
    fq four_x, three_p;
    u64 carry = 0;
    ZK_UNROLL
    for (u32 i = 0; i < RELATIVE_LIMBS; i++)
        four_x.limbs[i] = limbs_shifted(q.x.limbs, RELATIVE_LIMBS, 2, i);
    ZK_UNROLL
    for (u32 i = 0; i < sizeof(fq) / sizeof(u32); i++) {
        carry = (carry >> 32) + (u64)3 * p.word[i];
        three_p.word[i] = (u32)carry;
    }
    limbs_sub(q.x.limbs, q.x.limbs, four_x.limbs, RELATIVE_LIMBS);
    limbs_add(q.x.limbs, q.x.limbs, three_p.limbs, RELATIVE_LIMBS);
    return q.x;
}

/* a relative to b, which takes no product. */
ZK_FN xyzz relative_of_origin(origin a, origin b)
{
    const fq z = origin_is_infinity(a) ? fq_zero() : fq_one();
    const xyzz p = {origin_run(a, b), fq_sub(b.minus_y, a.minus_y), z, z};
    return p;
}

/* p + q, where p is relative to q. The sum lies on the mirrored chord, at a run of
 * slope^2 - p.x / zz - 3 q.x from -q. Opposite points give zz = 0. */
ZK_FN relative_sum relative_add(xyzz p, origin q)
{
    if (origin_is_infinity(q)) {
        const relative_sum only_p = {fq_neg(p.x), p.y, fq_one(), p.zz, p.zzz};
        return only_p;
    }
    if (xyzz_is_infinity(p)) {
        const relative_sum only_q = {fq_zero(), fq_neg(fq_twice(q.minus_y)), fq_one(), fq_one(),
                                     fq_one()};
        return only_q;
    }
    const bool tangent = fq_is_zero(p.x) && fq_is_zero(p.y);
    if (tangent) {
        p.x = fq_neg(fq_twice(q.minus_y));
        p.y = fq_mul(q.x, fq_add(fq_twice(q.x), q.x)); /* a square would be inlined */
        p.zz = p.zzz = fq_one();
    }
    relative_sum sum;
#if ZK_PTX && ZK_CALL_MUL /* products with a shared factor cannot be called */
    const fq xx = fq_sqr(p.x);
    fq xxx = fq_mul(p.x, xx);
    sum.zz = fq_mul(p.zz, xx);
#else
    const fq_shared xx = fq_share(fq_sqr(p.x));
    fq xxx = fq_mul_shared(p.x, &xx);
    sum.zz = fq_mul_shared(p.zz, &xx);
#endif
    sum.zzz = fq_mul(p.zzz, xxx);
    if (tangent)
        xxx = fq_zero();
    sum.y = p.y;
    sum.minus_x = sum.y_factor = fq_sub(xxx, fq_sqr_add_mul(p.y, origin_minus_thrice_x(q), sum.zz));
    return sum;
}

/* The sum that relative_add made with `added`, relative to `next`. */
ZK_FN xyzz relative_move(relative_sum sum, origin added, origin next)
{
    const fq run = origin_run(added, next);
    fq rise;
    limbs_add(rise.limbs, added.minus_y.limbs, next.minus_y.limbs, RELATIVE_LIMBS);
    xyzz p = {sum.minus_x, fq_mul_add_mul(sum.y, sum.y_factor, rise, sum.zzz), sum.zz, sum.zzz};
    p.x = fq_sub(fq_mul(run, sum.zz), sum.minus_x);
    return p;
}

#endif
