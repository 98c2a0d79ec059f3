/* Module: an MSM with buckets in XYZZ coordinates, which are right for every point of a curve. */

/* Ten products of 12 words overflow the instruction cache, which costs more than calling them. In
 * Fq2 the call is one level up. */
#define ZK_INLINE_PRODUCTS (FIELD_WORDS <= 8 || CURVE_DEGREE == 2)
#include "instance.h"

#include "curve/codec.h"

typedef affine msm_base;
typedef xyzz msm_sum;

ZK_FN msm_sum msm_sum_of_stored(msm_sum stored)
{
    return stored;
}

ZK_FN msm_base msm_base_load(ZK_GLOBAL const msm_base *base, bool negative)
{
    (void)negative;
    return *base;
}

ZK_FN msm_sum msm_add_base(msm_sum sum, msm_base base, bool negative)
{
    return xyzz_add_affine(sum, affine_signed(base, negative));
}

ZK_FN msm_sum msm_add(msm_sum a, msm_sum b)
{
    return xyzz_add(a, b);
}

ZK_FN xyzz msm_sum_to_xyzz(msm_sum sum)
{
    return sum;
}

/* Reads and checks the caller's points as bases[first] and onwards, in any number of work-items. */
ZK_KERNEL void msm_import(ZK_GLOBAL msm_base *bases, u32 first, ZK_GLOBAL const u8 *points,
                          zk_point_layout points_at, u32 count, ZK_GLOBAL u64 *fault)
{
    for (u32 i = zk_global_id(); i < count; i += zk_global_size())
        bases[first + i] =
            point_read_as_affine(point_read_or_raise(points, points_at, i, fault, 0), points_at);
}

#include "msm/buckets.h"
