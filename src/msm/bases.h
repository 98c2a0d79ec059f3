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

    /* A group's bases have only these two and `group`. A member that failed has no copy. */
    zkiln_device *owner;
    zkiln_bases *copies[ZKILN_MAX_MEMBERS];
};

/* Whether a call with these flags may take its points to be in the subgroup. */
static inline bool zk_in_subgroup(uint32_t flags)
{
    return (flags & (ZKILN_CHECK_SUBGROUP | ZKILN_IN_SUBGROUP)) != 0;
}

/* Where points become bases. */
typedef struct {
    zk_memory bases;
    uint64_t first;
    zk_memory scratch; /* of zk_msm_import_bytes for each point */
} zk_msm_destination;

static inline uint64_t zk_msm_import_bytes(const zk_group *group, const zk_msm_method *method)
{
    return method == &zk_msm_edwards ? 2 * group->coordinate_bytes : 0;
}

/* Reads and checks points, and stores them as the method's bases. */
void zk_msm_import(zk_call *call, const zk_group *group, const zk_msm_method *method,
                   zk_msm_destination to, zk_memory points, zk_point_layout points_at,
                   uint64_t count);

#endif
