/* The groups of params/groups.def, as the rest of the library sees them. */
#ifndef ZK_CURVE_GROUP_H
#define ZK_CURVE_GROUP_H

#include "curve/format.h"
#include "msm/shape.h"
#include "zkiln/curve.h"

typedef struct {
    zkiln_group_info info;
    const char *instance;
    uint32_t coordinate_bytes; /* an affine point has two, and an XYZZ point four */
    uint32_t spare_bits;       /* at the top of a coordinate, where flags can go */
    uint32_t scalar_bits;      /* of the group's order */
    uint32_t split_bits;       /* of both halves of a scalar that the endomorphism has split */
    bool is_whole_curve;
    bool has_edwards;

    /* What the kernels msm_finish_sets and msm_finish_vectors do, on the host. */
    void (*finish_msm)(uint8_t *results, zk_point_layout results_at, const void *bit_sums,
                       zk_msm_shape shape);
} zk_group;

#define ZK_GROUP(instance, ...) extern const zk_group zk_group_##instance;
#include "params/groups.def"
#undef ZK_GROUP

#endif
