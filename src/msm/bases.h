/* Prepared bases. */
#ifndef ZK_MSM_BASES_H
#define ZK_MSM_BASES_H

#include "src/curve/points.h"
#include "zkiln/msm.h"

struct zkiln_bases {
    zkiln_buffer *buffer; /* the tables of msm/shape.h, each `count` affine points */
    const zk_group *group;
    uint64_t count;
    uint32_t tables;
    uint32_t table_bits;
    uint32_t flags; /* those of the call that prepared them */
};

#endif
