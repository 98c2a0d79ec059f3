/* The group law of y^2 = x^3 + CURVE_B over fq, right for every pair of points of the curve.
 *
 * The formulas are the XYZZ ones of the Explicit-Formulas Database (madd-2008-s, add-2008-s and
 * dbl-2008-s-1). Costs count products (M) and squares (S).
 */
#ifndef ZK_CURVE_XYZZ_H
#define ZK_CURVE_XYZZ_H

/* Infinity is (0, 0), which is on none of the curves. */
typedef struct {
    fq x, y;
} affine;

/* The point (x / zz, y / zzz), where zz^3 = zzz^2. Infinity has zz = 0, so zeroed memory is it. */
typedef struct {
    fq x, y, zz, zzz;
} xyzz;

ZK_FN affine affine_infinity(void)
{
    const affine p = {fq_zero(), fq_zero()};
    return p;
}

ZK_FN bool affine_is_infinity(affine p)
{
    return fq_is_zero(p.x) && fq_is_zero(p.y);
}

ZK_FN affine affine_signed(affine p, bool negative)
{
    if (negative)
        p.y = fq_neg(p.y);
    return p;
}

/* A point as the bases of an MSM are kept. Over a prime field, its coordinates are below p. */
ZK_FN affine affine_as_base(affine p)
{
#if CURVE_DEGREE == 1
    p.x = fq_normalize(p.x);
    p.y = fq_normalize(p.y);
#endif
    return p;
}

ZK_FN xyzz xyzz_infinity(void)
{
    const xyzz p = {fq_zero(), fq_zero(), fq_zero(), fq_zero()};
    return p;
}

ZK_FN bool xyzz_is_infinity(xyzz p)
{
    return fq_is_zero(p.zz);
}

ZK_FN xyzz xyzz_from_affine(affine p)
{
    const fq z = affine_is_infinity(p) ? fq_zero() : fq_one();
    const xyzz q = {p.x, p.y, z, z};
    return q;
}

/* The point (x / z, y / z). */
ZK_FN xyzz xyzz_from_homogeneous(fq x, fq y, fq z)
{
    const fq zz = fq_sqr(z);
    const xyzz p = {fq_mul(x, z), fq_mul(y, zz), zz, fq_mul(zz, z)};
    return p;
}

/* x^3 + b, scaled for a point whose zz^3 is given. */
ZK_FN fq curve_right_side(fq x, fq zz_cubed)
{
    const fq b = {{CURVE_B}};
    return fq_mul_add_mul(fq_sqr(x), x, b, zz_cubed);
}

ZK_FN fq curve_y_squared(fq x)
{
    const fq b = {{CURVE_B}};
    return fq_add(fq_mul(fq_sqr(x), x), b);
}

/* The x of a point's image (beta x, y), where beta^3 = 1. In the subgroup, that is [lambda](x, y).
 */
ZK_FN fq curve_image_x(fq x)
{
#if CURVE_DEGREE == 2
    const fp beta = {{ENDOMORPHISM_BETA}};
    return fq_scale(x, beta);
#else
    const fq beta = {{ENDOMORPHISM_BETA}};
    return fq_mul(x, beta);
#endif
}

/* The third point on the line through p with the slope dy / dx, negated. It is a chord to the point
 * at dx from p, or with `tangent` it touches p. 6M + 2S. */
ZK_FN xyzz xyzz_along_line(xyzz p, fq dx, fq dy, bool tangent)
{
    const fq_shared dx2 = fq_share(fq_sqr(dx));
    const fq dx3 = fq_mul_shared(dx, &dx2);
    xyzz sum;
    sum.zz = fq_mul_shared(p.zz, &dx2);
    const fq scaled_x = fq_mul_shared(p.x, &dx2);
    sum.zzz = fq_mul(p.zzz, dx3);
    sum.x = fq_sub(fq_sqr(dy), fq_twice(scaled_x));
    if (!tangent)
        sum.x = fq_sub(sum.x, dx3);
    sum.y = fq_mul_add_mul(dy, fq_sub(scaled_x, sum.x), dx3, fq_neg_loosely(p.y));
    return sum;
}

/* The tangent's slope is 3x^2 / 2y. A point of order 2 has y = 0, and so doubles to zz = 0. */
ZK_FN fq curve_tangent_rise(fq x)
{
    const fq xx = fq_sqr(x);
    return fq_add(fq_twice(xx), xx);
}

ZK_FN xyzz xyzz_double(xyzz p)
{
    return xyzz_along_line(p, fq_twice(p.y), curve_tangent_rise(p.x), true);
}

/* [2^doublings]p. Doubling x and y does not involve zz and zzz. So those are brought up to date
 * once, from the product z of every 2y, and a doubling takes 4M + 3S. */
ZK_OUTLINE xyzz xyzz_shift(xyzz p, u32 doublings)
{
    if (doublings == 0 || xyzz_is_infinity(p))
        return p;
    fq z = fq_one();
    ZK_ROLLED
    for (u32 i = 0; i < doublings; i++) {
        const fq twice_y = fq_twice(p.y);
        z = i == 0 ? twice_y : fq_mul(z, twice_y);
        const fq rise = curve_tangent_rise(p.x);
        const fq twice_yy = fq_twice(fq_sqr(p.y));
        const fq four_yy = fq_twice(twice_yy);
        const fq q = fq_mul(p.x, four_yy);
        p.x = fq_sub(fq_sqr(rise), fq_twice(q));
        p.y = fq_mul_add_mul(rise, fq_sub(q, p.x), four_yy, fq_neg(twice_yy));
    }
    const fq zz = fq_sqr(z);
    p.zz = fq_mul(p.zz, zz);
    p.zzz = fq_mul(p.zzz, fq_mul(zz, z));
    return p;
}

/* The sum of two finite points over the same zz and zzz: p, and (x, y). Equal points rejoin the
 * common path, so that they do not hold up the rest of a warp. Opposite ones give zz = 0. */
ZK_FN xyzz xyzz_add_aligned(xyzz p, fq x, fq y)
{
    fq dx = fq_sub(x, p.x);
    fq dy = fq_sub(y, p.y);
    const bool tangent = fq_is_zero(dx) && fq_is_zero(dy);
    if (tangent) {
        dx = fq_twice(p.y);
        dy = curve_tangent_rise(p.x);
    }
    return xyzz_along_line(p, dx, dy, tangent);
}

/* 8M + 2S. */
ZK_FN xyzz xyzz_add_affine(xyzz p, affine q)
{
    if (affine_is_infinity(q))
        return p;
    if (xyzz_is_infinity(p)) {
        const xyzz only_q = {q.x, q.y, fq_one(), fq_one()};
        return only_q;
    }
    return xyzz_add_aligned(p, fq_mul(q.x, p.zz), fq_mul(q.y, p.zzz));
}

/* 12M + 2S. */
ZK_FN xyzz xyzz_add(xyzz p, xyzz q)
{
    if (xyzz_is_infinity(q))
        return p;
    if (xyzz_is_infinity(p))
        return q;
    xyzz scaled;
    const fq x = fq_mul(q.x, p.zz);
    scaled.x = fq_mul(p.x, q.zz);
    scaled.zz = fq_mul(p.zz, q.zz);
    const fq y = fq_mul(q.y, p.zzz);
    scaled.y = fq_mul(p.y, q.zzz);
    scaled.zzz = fq_mul(p.zzz, q.zzz);
    return xyzz_add_aligned(scaled, x, y);
}

/* The affine form of a finite point, given 1 / zzz. Then 1 / zz = (zz / zzz)^2. */
ZK_FN affine xyzz_scale_down(xyzz p, fq zzz_inverse)
{
    const affine q = {fq_mul(p.x, fq_sqr(fq_mul(p.zz, zzz_inverse))), fq_mul(p.y, zzz_inverse)};
    return q;
}

ZK_OUTLINE affine xyzz_to_affine(xyzz p)
{
    if (xyzz_is_infinity(p))
        return affine_infinity();
    if (fq_equal(p.zzz, fq_one()))
        return xyzz_scale_down(p, p.zzz);
    return xyzz_scale_down(p, fq_inverse(p.zzz));
}

/* [k]p by doubling and adding, for an integer k of `bits` bits. */
ZK_OUTLINE xyzz xyzz_times(xyzz p, const u32 *k, u32 bits)
{
    xyzz sum = xyzz_infinity();
    u32 owed = 0; /* doublings */
    ZK_ROLLED
    for (u32 bit = bits; bit-- > 0;) {
        owed++;
        if (k[bit / 32] >> (bit % 32) & 1) {
            sum = xyzz_add(xyzz_shift(sum, owed), p);
            owed = 0;
        }
    }
    return xyzz_shift(sum, owed);
}

ZK_OUTLINE bool xyzz_in_subgroup(xyzz p)
{
#if SUBGROUP_IS_WHOLE_CURVE
    (void)p;
    return true;
#elif defined(SUBGROUP_BLS12_Z)
    /* On G1 of a BLS12 curve, exactly the subgroup has [z^2](beta x, y) = -(x, y). */
    const u32 z[2] = {(u32)SUBGROUP_BLS12_Z, (u32)(SUBGROUP_BLS12_Z >> 32)};
    const xyzz image = {curve_image_x(p.x), p.y, p.zz, p.zzz};
    return xyzz_is_infinity(xyzz_add(xyzz_times(xyzz_times(image, z, 64), z, 64), p));
#else
    const fr order = fr_modulus();
    return xyzz_is_infinity(xyzz_times(p, order.word, 256));
#endif
}

#endif
