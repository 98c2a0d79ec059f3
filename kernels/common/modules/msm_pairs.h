/* Module: adding neighbouring entries of an MSM in affine coordinates, before they reach the
 * buckets.
 *
 * An affine addition is 2M + 1S and a division. With the divisions of many sharing one inversion
 * (Montgomery's trick) it is 5M + 1S, against 8M + 2S in XYZZ, but it moves four times the bytes.
 * The sort pads each bucket to a multiple of 2^levels entries, so that no pair spans two buckets.
 */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "curve/xyzz.h"
#include "msm/shape.h"

/* The denominator of the slope through a and b, or zero if their sum needs no slope. */
ZK_FN fq pair_run(affine a, affine b)
{
    if (affine_is_infinity(a) || affine_is_infinity(b))
        return fq_zero();
    const fq dx = fq_sub(b.x, a.x);
    return fq_is_zero(dx) ? fq_add(a.y, b.y) : dx;
}

ZK_FN affine pair_point(ZK_GLOBAL const affine *points, u32 base)
{
    return base == ZK_MSM_PADDING ? affine_infinity() : affine_signed(points[base / 2], base % 2);
}

/* The same as pair_run, which seldom needs to read the y's. */
ZK_FN fq pair_run_of(ZK_GLOBAL const affine *points, u32 a, u32 b)
{
    if (a == ZK_MSM_PADDING || b == ZK_MSM_PADDING)
        return fq_zero();
    const fq a_x = points[a / 2].x;
    const fq b_x = points[b / 2].x;
    const fq dx = fq_sub(b_x, a_x);
    if (fq_is_zero(dx) || fq_is_zero(a_x) || fq_is_zero(b_x))
        return pair_run(pair_point(points, a), pair_point(points, b));
    return dx;
}

/* sums[j] = the points of entries 2j and 2j + 1 of a level, in any number of work-items. Each takes
 * every zk_global_size()-th pair, and first leaves the product of its earlier runs in sums[j].x. */
ZK_KERNEL_PACKED(ZK_MSM_GROUPS_PER_UNIT(sizeof(fq)))
void msm_add_pairs(ZK_GLOBAL affine *sums, ZK_GLOBAL const affine *points,
                   ZK_GLOBAL const zk_msm_entry *entries, ZK_GLOBAL const u32 *counters, u32 level)
{
    const u32 pairs = counters[ZK_MSM_ENTRY_COUNT] >> (level + 1);
    u32 j = zk_global_id();
    if (j >= pairs)
        return;
    fq product = fq_one();
    ZK_ROLLED
    for (; j < pairs; j += zk_global_size()) {
        const fq run = pair_run_of(points, zk_msm_entry_at(entries, 2 * j, level).base,
                                   zk_msm_entry_at(entries, 2 * j + 1, level).base);
        sums[j].x = product;
        if (!fq_is_zero(run))
            product = fq_mul(product, run);
    }

    fq inverse = fq_inverse(product);
    ZK_ROLLED
    while (j != zk_global_id()) {
        j -= zk_global_size();
        const fq earlier = sums[j].x;
        const affine a = pair_point(points, zk_msm_entry_at(entries, 2 * j, level).base);
        const affine b = pair_point(points, zk_msm_entry_at(entries, 2 * j + 1, level).base);
        const fq run = pair_run(a, b);
        if (fq_is_zero(run)) {
            sums[j] = affine_as_base(affine_is_infinity(a)   ? b
                                     : affine_is_infinity(b) ? a
                                                             : affine_infinity());
            continue;
        }
        const fq rise = fq_equal(a.x, b.x) ? curve_tangent_rise(a.x) : fq_sub(b.y, a.y);
        const fq_shared shared = fq_share(inverse);
        inverse = fq_mul_shared(run, &shared);
        const fq slope = fq_mul(fq_mul_shared(earlier, &shared), rise);
        affine sum;
        sum.x = fq_sub(fq_sub(fq_sqr(slope), a.x), b.x);
        sum.y = fq_sub(fq_mul(slope, fq_sub(a.x, sum.x)), a.y);
        sums[j] = affine_as_base(sum);
    }
}
