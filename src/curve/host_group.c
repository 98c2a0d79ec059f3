/* The descriptor of one group, and what the host computes in it. */
#include "instance.h"

#include "curve/codec.h"
#include "msm/finish.h"
#include "src/curve/group.h"
#include "src/runtime/per_instance.h"

static void finish_msm(uint8_t *results, zk_point_layout results_at, const void *bit_sums,
                       zk_msm_shape shape)
{
    const xyzz *sums = bit_sums;
    for (uint32_t vector = 0; vector < shape.vectors; vector++, sums += shape.sets * shape.window) {
        xyzz value = xyzz_infinity();
        for (uint32_t set = shape.sets; set-- > 0;)
            value = msm_add_set(value, sums + set * shape.window, zk_msm_set_bits(shape, set));
        point_write(results, results_at, vector, xyzz_to_affine(value));
    }
}

static const uint32_t generator[] = {CURVE_GENERATOR};

const zk_group ZK_INSTANCE_SYMBOL(zk_group_) = {
    .info = {INSTANCE_NAME, CURVE_DEGREE, BASE_ID, FR_ID, (const uint8_t *)generator},
    .instance = ZK_STRING(INSTANCE),
    .coordinate_bytes = sizeof(fq),
    .spare_bits = 8 * sizeof(fq) / CURVE_DEGREE - BASE_BITS,
    .scalar_bits = FR_BITS,
    .split_bits = 2 * ENDOMORPHISM_BITS,
    .is_whole_curve = SUBGROUP_IS_WHOLE_CURVE,
    .has_edwards = CURVE_HAS_EDWARDS,
    .finish_msm = finish_msm,
};
