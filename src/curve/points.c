/* Reading and writing points on the device, and the element-wise operations made of that. */
#include "src/curve/points.h"

#include "src/field/field.h"

uint64_t zk_group_step(const zk_call *call, const zk_group *group, uint64_t cost)
{
    /* What a compute unit multiplies in a step, with 48-byte coordinates. */
    enum { PRODUCTS = 2 << 20 };
    const uint64_t bytes = group->coordinate_bytes;
    return zk_device_step(call->device, (uint64_t)PRODUCTS * 48 * 48 / (bytes * bytes) / cost);
}

uint32_t zk_scalar_bits(const zk_group *group, const zk_operand *scalars, bool fold)
{
    const uint32_t unsigned_bits = scalars->view.form == ZKILN_FORM_MONTGOMERY
                                       ? group->scalar_bits
                                       : 8 * (uint32_t)scalars->view.size;
    return fold && unsigned_bits >= group->scalar_bits ? group->scalar_bits : unsigned_bits + 1;
}

void zk_points_shift(zk_call *call, const zk_group *group, zk_memory results, zk_memory points,
                     zk_point_layout points_at, uint32_t doublings, uint64_t count)
{
    ZK_LAUNCH(call, zk_points_module(group), "points_shift", count, ZK_VALUE(results),
              ZK_VALUE(points), ZK_VALUE(points_at), ZK_VALUE(doublings), ZK_U32(count),
              ZK_MEMORY(zk_call_faults(call)));
}

void zk_points_export(zk_call *call, const zk_group *group, zk_memory results,
                      zk_point_layout results_at, zk_memory points, zk_memory prefixes,
                      uint64_t count)
{
    ZK_LAUNCH(call, zk_points_module(group), "points_export",
              zk_inverting_items(call->device, count), ZK_VALUE(results), ZK_VALUE(results_at),
              ZK_VALUE(points), ZK_VALUE(prefixes), ZK_U32(count));
}

void zk_scalars_import(zk_call *call, const zk_group *group, zk_memory words, zk_span scalars,
                       uint64_t rows, uint64_t count, uint32_t recoding)
{
    ZK_LAUNCH(call, zk_points_module(group), "scalars_import", rows * count, ZK_VALUE(words),
              ZK_SPAN(scalars), ZK_VALUE(scalars.row_pitch), ZK_U32(rows), ZK_U32(count),
              ZK_VALUE(recoding));
}

enum { RESULTS, A, B };
enum { SUMS, PREFIXES };

typedef struct {
    zk_job job;
    const zk_group *group;
    zkiln_point_op op;
} map_job;

static void plan_map(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const map_job *map = (const map_job *)job;
    uint64_t cost = ZK_ADD_COST + ZK_EXPORT_COST;
    for (size_t i = A; i <= B && job->operands[i].name; i++)
        cost += zk_point_read_cost(call, job->operands[i].view.form);
    plan->max_chunk = zk_group_step(call, map->group, cost);
    plan->scratch[SUMS].per_item = 4 * map->group->coordinate_bytes;
    plan->scratch[PREFIXES].per_item = map->group->coordinate_bytes;
}

static void step_map(zk_call *call, zk_job *job, const zk_step *step)
{
    const map_job *map = (const map_job *)job;
    const zk_span *spans = step->operands;
    zk_point_layout at[ZK_MAX_OPERANDS];
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++)
        at[i] = zk_point_layout_of(call, job->operands[i].view.form, spans[i].layout);

    zk_points_shift(call, map->group, step->scratch[SUMS], spans[A].memory, at[A],
                    map->op == ZKILN_POINT_DOUBLE, step->count);
    if (map->op == ZKILN_POINT_ADD)
        ZK_LAUNCH(call, zk_points_module(map->group), "points_add", step->count,
                  ZK_VALUE(step->scratch[SUMS]), ZK_VALUE(spans[B].memory), ZK_VALUE(at[B]),
                  ZK_U32(step->count), ZK_MEMORY(zk_call_faults(call)));
    zk_points_export(call, map->group, spans[RESULTS].memory, at[RESULTS], step->scratch[SUMS],
                     step->scratch[PREFIXES], step->count);
}

zkiln_status zkiln_point_map(zkiln_device *device, zkiln_group group, zkiln_point_op op,
                             zkiln_view results, zkiln_view a, zkiln_view b,
                             const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    map_job map = {{.count = results.count, .plan = plan_map, .step = step_map},
                   zk_group_of(&call.outcome, group),
                   op};
    if (op < ZKILN_POINT_ADD || op > ZKILN_POINT_CONVERT)
        zk_record(&call.outcome, ZKILN_ERR_ARGUMENT, "op: %d is not a zkiln_point_op", (int)op);
    if (!map.group)
        return zk_call_end(&call, error);

    zk_operand *operands = map.job.operands;
    operands[RESULTS] = zk_operand_of_points(&call, map.group, "results", results, ZK_WRITE);
    operands[A] = zk_operand_of_points(&call, map.group, "a", a, ZK_READ);
    zk_require_count(&call.outcome, &operands[A], results.count);
    if (op == ZKILN_POINT_ADD) {
        operands[B] = zk_operand_of_points(&call, map.group, "b", b, ZK_READ);
        zk_require_count(&call.outcome, &operands[B], results.count);
    }
    zk_run(&call, &map.job);
    return zk_call_end(&call, error);
}
