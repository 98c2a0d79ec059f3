/* The serial end of an MSM, which runs on the host when the result goes there. Each bucket set has
 * `window` bit sums, as msm_collect packs them. */
#ifndef ZK_MSM_FINISH_H
#define ZK_MSM_FINISH_H

#include "curve/xyzz.h"

/* 2^bits * above, plus the value of a set of digits of `bits` bits: the sum of (j + 1) * B[j],
 * which is that of all its buckets, plus 2^k times the sum for each bit k of j. */
ZK_FN xyzz msm_add_set(xyzz above, ZK_GLOBAL const xyzz *bit_sums, u32 bits)
{
    xyzz value = xyzz_shift(above, 1);
    ZK_ROLLED
    for (u32 i = bits; i-- > 0;)
        value = xyzz_add(i > 0 ? xyzz_double(value) : value, bit_sums[i]);
    return value;
}

#endif
