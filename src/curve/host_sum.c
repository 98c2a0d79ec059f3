/* The sums of sum.h in one group. */
#include "instance.h"

#include "curve/codec.h"
#include "src/curve/sum.h"
#include "src/runtime/per_instance.h"

uint64_t ZK_INSTANCE_SYMBOL(zk_sum_)(uint8_t *sums, zk_point_layout sums_at, uint64_t count,
                                     const uint8_t *points, zk_point_layout points_at,
                                     uint64_t total)
{
    xyzz point;
    for (uint64_t j = 0; j < total; j++) {
        const u32 fault = point_read(&point, points, points_at, j);
        if (fault)
            return j << 8 | fault;
    }
    for (uint64_t i = 0; i < count; i++) {
        xyzz sum = xyzz_infinity();
        for (uint64_t j = i; j < total; j += count) {
            point_read(&point, points, points_at, j);
            sum = xyzz_add(sum, point);
        }
        point_write(sums, sums_at, i, xyzz_to_affine(sum));
    }
    return 0;
}
