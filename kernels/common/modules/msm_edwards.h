/* Module: an MSM with buckets in Edwards form. An addition takes 7 products instead of 10, but the
 * bases must be in the prime-order subgroup. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "curve/codec.h"
#include "curve/edwards.h"

typedef edwards_addend msm_base;
typedef edwards msm_sum;

/* No point has z = 0, so zeroed memory can stand for the identity. */
ZK_FN msm_sum msm_sum_of_stored(msm_sum stored)
{
    if (fq_is_zero(stored.z))
        stored.y = stored.z = fq_one();
    return stored;
}

ZK_FN msm_base msm_base_load(ZK_GLOBAL const msm_base *base, bool negative)
{
    ZK_GLOBAL const fq *first_two = &base->y_minus_x;
    const msm_base loaded = {first_two[negative], first_two[!negative], base->twice_d_xy};
    return loaded;
}

ZK_FN msm_sum msm_add_base(msm_sum sum, msm_base base, bool negative)
{
    return edwards_add_addend(sum, base, negative);
}

ZK_FN msm_sum msm_add(msm_sum a, msm_sum b)
{
    return edwards_add(a, b);
}

ZK_FN xyzz msm_sum_to_xyzz(msm_sum sum)
{
    return edwards_to_xyzz(sum);
}

#include "msm/buckets.h"

#include "msm/add_singly.h"

#include "curve/edwards_import.h"
