/* The serial end of an MSM, which runs on the host when the result goes there. Each bucket set has
 * `window` bit sums, as msm_collect packs them. */
#ifndef ZK_MSM_FINISH_H
#define ZK_MSM_FINISH_H

#include "curve/xyzz.h"

/* The sum of (j + 1) * B[j]: that of all buckets, plus 2^k times the sum for each bit k of j. */
ZK_FN xyzz msm_set_value(ZK_GLOBAL const xyzz *bit_sums, u32 window)
{
    xyzz value = xyzz_infinity();
    ZK_ROLLED
    for (u32 i = window; i-- > 0;)
        value = xyzz_add(xyzz_shift(value, i > 0), bit_sums[i]);
    return value;
}

/* The sum of 2^(s * window) times the value of set s, which has replaced its first bit sum. */
ZK_FN affine msm_vector_value(ZK_GLOBAL const xyzz *bit_sums, u32 window, u32 sets)
{
    xyzz value = xyzz_infinity();
    ZK_ROLLED
    for (u32 set = sets; set-- > 0;)
        value = xyzz_add(xyzz_shift(value, window), bit_sums[set * window]);
    return xyzz_to_affine(value);
}

#endif
