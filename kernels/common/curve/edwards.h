/* The prime-order subgroup of y^2 = x^3 + 1 in twisted Edwards form, -X^2 + Y^2 = 1 + d X^2 Y^2.
 *
 * With 3 s^2 = 1, t^2 = 3 - 6s and d = 7 + 12s, the point (x, y) becomes X = t (x + 1) / y and
 * Y = (w - 1) / (w + 1), where w = s (x + 1). The map and the addition law fail only at points of
 * even order. So within the subgroup they have no special case, not even doubling or infinity.
 *
 * The law is that of Hisil, Wong, Carter and Dawson (2008), in extended coordinates.
 */
#ifndef ZK_CURVE_EDWARDS_H
#define ZK_CURVE_EDWARDS_H

#include "curve/xyzz.h"

/* An affine point, as an addition needs it. */
typedef struct {
    fq y_minus_x, y_plus_x, twice_d_xy;
} edwards_addend;

/* The point (x / z, y / z), where t = x y / z. */
typedef struct {
    fq x, y, z, t;
} edwards;

/* The constants that are factors are spread as far as can be. */
enum { EDWARDS_STEPS = 2, EDWARDS_COPIES = ZK_SPREAD_COPIES(sizeof(fq) / 4, EDWARDS_STEPS) };

SPREAD_PRODUCT fq edwards_times_twice_d(fq a)
{
    const fq twice_d[EDWARDS_COPIES] = {EDWARDS_TWICE_D};
    return fq_mul_spread(a, twice_d, EDWARDS_STEPS);
}

/* The end of an addition, from a = (y1 - x1)(y2 - x2), b = (y1 + x1)(y2 + x2), c = 2d t1 t2 and
 * z = z1 z2. With `negative`, c is to be negated. 4M, of factors below 6p. */
ZK_FN edwards edwards_combine(fq a, fq b, fq c, fq z, bool negative)
{
    ZK_ASSERT(fq_is_element(a) && fq_is_element(b) && fq_is_element(c) && fq_is_element(z));
    const fq x_above = fq_sub_loosely(b, a);
    const fq twice_z = fq_add_loosely(z, z);
    const fq plus_c = fq_add_loosely(twice_z, c);
    const fq minus_c = fq_sub_loosely(twice_z, c);
    const fq x_below = fq_select(negative, minus_c, plus_c);
    const fq_shared y_below = fq_share(fq_select(negative, plus_c, minus_c));
    edwards sum;
    sum.x = fq_mul_shared(x_above, &y_below);
    sum.z = fq_mul_shared(x_below, &y_below);
    const fq_shared y_above = fq_share(fq_add_loosely(b, a));
    sum.y = fq_mul_shared(x_below, &y_above);
    sum.t = fq_mul_shared(x_above, &y_above);
    return sum;
}

/* p + q, or p - q. The negative of (X, Y) is (-X, Y), so for p - q the caller has swapped
 * y_minus_x and y_plus_x, which costs nothing while it loads them. 7M. */
ZK_FN edwards edwards_add_addend(edwards p, edwards_addend q, bool negative)
{
    const fq a = fq_mul(fq_sub_loosely(p.y, p.x), q.y_minus_x);
    const fq b = fq_mul(fq_add_loosely(p.y, p.x), q.y_plus_x);
    return edwards_combine(a, b, fq_mul(p.t, q.twice_d_xy), p.z, negative);
}

/* 9M. */
ZK_FN edwards edwards_add(edwards p, edwards q)
{
    const fq a = fq_mul(fq_sub_loosely(p.y, p.x), fq_sub_loosely(q.y, q.x));
    const fq b = fq_mul(fq_add_loosely(p.y, p.x), fq_add_loosely(q.y, q.x));
    const fq c = edwards_times_twice_d(fq_mul(p.t, q.t));
    return edwards_combine(a, b, c, fq_mul(p.z, q.z), false);
}

/* Back: v = 3s (1 + Y) / (1 - Y), x = v - 1 and y = t v / X. The identity has X = 0, so zz = 0. */
ZK_FN xyzz edwards_to_xyzz(edwards p)
{
    const fq three_s = {{EDWARDS_THREE_S}};
    const fq t = {{EDWARDS_T}};
    const fq v_above = fq_mul(three_s, fq_add(p.z, p.y));
    const fq v_below = fq_sub(p.z, p.y);
    return xyzz_from_homogeneous(fq_mul(fq_sub(v_above, v_below), p.x),
                                 fq_mul(fq_mul(t, v_above), p.z), fq_mul(v_below, p.x));
}

#endif
