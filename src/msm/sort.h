/* Sorting the digits of a step by bucket; see kernels/common/modules/msm_sort.h. */
#ifndef ZK_MSM_SORT_H
#define ZK_MSM_SORT_H

#include "msm/shape.h"
#include "src/runtime/job.h"

/* The sort's scratch memory comes first in an MSM's plan. It reads the scalars from WORDS, and
 * leaves the number of entries in COUNTERS, the entries, and where each bucket's start. */
enum {
    ZK_SORT_WORDS,
    ZK_SORT_COUNTERS,
    ZK_SORT_ENTRIES,
    ZK_SORT_STARTS,
    ZK_SORT_BINNED,
    ZK_SORT_TILES,
    ZK_SORT_SCRATCH
};

void zk_msm_plan_sort(const zkiln_device *device, const zk_msm_shape *shape, zk_plan *plan);
void zk_msm_sort(zk_call *call, const zk_msm_shape *shape, const zk_memory *scratch);

#endif
