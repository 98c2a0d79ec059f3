/* Module: an MSM with buckets in XYZZ coordinates, which are right for every point of a curve. */

/* An addition on 12 words overflows the instruction cache, which costs more than calling the
 * product that it repeats. In Fq2 the call is one level up. */
#define ZK_INLINE_PRODUCTS 1
#define ZK_CALL_MUL (BASE_BITS > 256 && CURVE_DEGREE == 1 && ZK_CHEAP_CALLS)
#include "instance.h"

#include "curve/codec.h"

typedef affine msm_base;
typedef xyzz msm_sum;

ZK_FN msm_sum msm_sum_of_stored(msm_sum stored)
{
    return stored;
}

ZK_FN msm_sum msm_add(msm_sum a, msm_sum b)
{
    return xyzz_add(a, b);
}

ZK_FN xyzz msm_sum_to_xyzz(msm_sum sum)
{
    return sum;
}

#include "msm/buckets.h"

#if CURVE_DEGREE == 1
#include "msm/add_relative.h"
#else /* a relative sum would not fit in the registers */

ZK_FN msm_base msm_base_load(ZK_GLOBAL const msm_base *base, bool negative)
{
    (void)negative;
    return *base;
}

ZK_FN msm_sum msm_add_base(msm_sum sum, msm_base base, bool negative)
{
    return xyzz_add_affine(sum, affine_signed(base, negative));
}

#include "msm/add_singly.h"
#endif
