/* Sums of a few points on the host, which there is for each group. */
#ifndef ZK_CURVE_SUM_H
#define ZK_CURVE_SUM_H

#include "curve/format.h"

/* Sum i, of `count`, takes every count-th of the `total` points from point i on. Returns 0, or the
 * fault of the first bad point, as a kernel raises it, and then writes nothing. */
typedef uint64_t zk_host_sum(uint8_t *sums, zk_point_layout sums_at, uint64_t count,
                             const uint8_t *points, zk_point_layout points_at, uint64_t total);

#define ZK_GROUP(instance, ...) zk_host_sum zk_sum_##instance;
#include "params/groups.def"
#undef ZK_GROUP

#endif
