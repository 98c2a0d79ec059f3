/* Prepared bases. */
#ifndef ZK_MSM_BASES_H
#define ZK_MSM_BASES_H

#include "src/msm/plan.h"
#include "zkiln/msm.h"

struct zkiln_bases {
    zkiln_buffer *buffer; /* the tables of msm/shape.h, each of `count` bases */
    const zk_group *group;
    const zk_msm_method *method;
    uint64_t count;
    uint32_t tables;
    uint32_t table_bits;
    uint32_t flags; /* those of the call that prepared them */
};

/* Reads and checks points, and stores them as the method's bases from index `first` on. */
void zk_msm_import(zk_call *call, const zk_group *group, const zk_msm_method *method,
                   zk_memory bases, uint64_t first, zk_memory points, zk_point_layout points_at,
                   uint64_t count);

#endif
