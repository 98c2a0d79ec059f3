/* The cost model that chooses the shape of an MSM. */
#ifndef ZK_MSM_PLAN_H
#define ZK_MSM_PLAN_H

#include "msm/shape.h"
#include "src/curve/points.h"

/* The serial end of one vector is ten times faster on the host, but the device does many side by
 * side. */
enum { ZK_MSM_MAX_HOST_FINISHES = 8 };

/* The coordinates of the buckets. Costs are in field products. */
typedef struct {
    const char *module;
    uint32_t base_coordinates;
    uint32_t import_cost; /* beyond reading the point */
    uint32_t add_base_cost, add_cost;
    uint32_t max_levels; /* of pairs, which only affine bases can form */
} zk_msm_method;

/* The second is XYZZ with each scalar split in halves, of which the upper multiplies the image of
 * the base: a second table that costs one product. Like Edwards form, it needs the subgroup. */
extern const zk_msm_method zk_msm_xyzz, zk_msm_split, zk_msm_edwards;

typedef struct {
    const zk_group *group;
    const zk_msm_method *method;
    uint64_t count;      /* scalars in a vector */
    uint64_t vectors;    /* that remain to be done */
    uint32_t bits;       /* of a scalar, as zk_scalar_bits gives them */
    uint32_t table_bits; /* of the prepared bases; 0 if they have no precomputed multiples */
    uint64_t max_step;   /* scalars of a vector, if copies from the host limit that; else 0 */
} zk_msm_problem;

static inline uint64_t zk_msm_base_bytes(const zk_group *group, const zk_msm_method *method)
{
    return (uint64_t)method->base_coordinates * group->coordinate_bytes;
}

/* The problem with the quickest method for bases that are in the subgroup, and serve only it. */
zk_msm_problem zk_msm_choose_method(const zk_call *call, zk_msm_problem problem);

/* The quickest shape whose buckets take at most half of `allowance`, with as many of the vectors
 * as should share a pass. It leaves `count` and the position of the bases to the caller. */
zk_msm_shape zk_msm_choose_shape(const zk_call *call, const zk_msm_problem *problem,
                                 uint64_t allowance);

/* The table_bits that make this MSM quickest with at most `max_tables` tables. */
uint32_t zk_msm_choose_table_bits(const zk_call *call, zk_msm_problem problem, uint64_t max_tables);

/* The entries that a scalar of every vector can make. */
static inline uint64_t zk_msm_rows(const zk_msm_shape *shape)
{
    return (uint64_t)shape->vectors * shape->sets * shape->tables;
}

/* The most entries that padding adds to a step. */
static inline uint64_t zk_msm_padding(const zk_msm_shape *shape)
{
    return (uint64_t)zk_msm_bucket_count(*shape) * ((UINT64_C(1) << shape->levels) - 1);
}

/* The most scalars of each vector that a step should take. */
uint64_t zk_msm_step_size(const zk_call *call, const zk_msm_problem *problem,
                          const zk_msm_shape *shape);

/* The parts in which a step adds this many entries, so that it can be cancelled between them. */
uint64_t zk_msm_stretches(const zk_call *call, const zk_group *group, uint64_t entries);

/* The work-items among which msm_accumulate shares out at most this many entries. */
uint32_t zk_msm_accumulators(const zkiln_device *device, uint64_t entries);

/* The work-items of a kernel that inverts in batches: as many as the device holds at once. */
uint64_t zk_msm_inverters(const zkiln_device *device, const zk_group *group, uint64_t count);

#endif
