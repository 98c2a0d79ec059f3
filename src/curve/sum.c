/* Adding partial results of MSMs. */
#include "src/curve/sum.h"

#include "src/curve/points.h"
#include "zkiln/merge.h"

zkiln_status zkiln_point_sum(zkiln_group group, zkiln_view sums, zkiln_view points,
                             zkiln_error *error)
{
    static zk_host_sum *const host_sums[] = {
#define ZK_GROUP(instance, id, ...) [id] = zk_sum_##instance,
#include "params/groups.def"
    };
    zk_call call;
    zk_call_begin(&call, NULL, NULL);
    const zk_group *known = zk_group_of(&call.outcome, group);
    if (!known)
        return zk_call_end(&call, error);

    zk_operand to = zk_operand_of_points(&call, known, "sums", sums, ZK_WRITE);
    const zk_operand from = zk_operand_of_points(&call, known, "points", points, ZK_READ);
    if (sums.count ? points.count % sums.count : points.count)
        zk_record(&call.outcome, ZKILN_ERR_ARGUMENT,
                  "points: %" PRIu64 " are not whole parts of %" PRIu64 ", one for each sum",
                  points.count, sums.count);
    if (zk_call_ok(&call) && zk_operands_overlap(&to, &from))
        zk_call_defer(&call, &to);
    if (zk_call_ok(&call)) {
        const uint64_t fault = host_sums[group](
            to.view.data, zk_point_layout_of(&call, sums.form, zk_operand_layout(&to)), sums.count,
            points.data, zk_point_layout_of(&call, points.form, zk_operand_layout(&from)),
            points.count);
        if (fault)
            zk_record_fault(&call.outcome, fault);
    }
    return zk_call_end(&call, error);
}
