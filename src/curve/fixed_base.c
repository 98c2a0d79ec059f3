/* Many multiples of one base: a table holds the base times every digit at every position, so that
 * a multiple is one addition for each digit of its scalar. */
#include "curve/digits.h"
#include "src/curve/points.h"

enum { RESULTS, BASE, SCALARS };
enum { POWERS, TABLE, SUMS, PREFIXES, WORDS };
enum { MAX_PLANNED_WINDOW = 16 };

typedef struct {
    zk_job job;
    const zk_group *group;
    uint32_t bits, window;
} fixed_base_job;

static uint64_t table_points(uint32_t bits, uint32_t window)
{
    return zk_divide_up(bits, window) << (window - 1);
}

static void plan_multiples(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    fixed_base_job *fixed = (fixed_base_job *)job;
    const uint64_t coordinate = fixed->group->coordinate_bytes;
    double least_cost = 0;
    for (uint32_t window = 2; window <= MAX_PLANNED_WINDOW; window++) {
        const uint64_t points = table_points(fixed->bits, window);
        const double cost =
            (double)points * (window * (ZK_DOUBLE_COST + ZK_ADD_COST / 2.0) + ZK_EXPORT_COST) +
            (double)job->count * (double)zk_divide_up(fixed->bits, window) * ZK_MIXED_ADD_COST;
        if (window == 2 || (cost < least_cost && points * 7 * coordinate <= allowance / 2)) {
            least_cost = cost;
            fixed->window = window;
        }
    }
    if (call->options.window)
        fixed->window = call->options.window;

    const uint64_t digits = zk_divide_up(fixed->bits, fixed->window);
    const uint64_t points = table_points(fixed->bits, fixed->window);
    plan->max_chunk = zk_group_step(call, fixed->group, digits * ZK_MIXED_ADD_COST);
    plan->scratch[POWERS].fixed = digits * 4 * coordinate;
    plan->scratch[TABLE].fixed = points * 2 * coordinate;
    plan->scratch[SUMS].fixed = points * 4 * coordinate;
    plan->scratch[SUMS].per_item = 4 * coordinate;
    plan->scratch[PREFIXES].fixed = points * coordinate;
    plan->scratch[PREFIXES].per_item = coordinate;
    plan->scratch[WORDS].per_item = ZK_SCALAR_WORDS * sizeof(uint32_t);
}

static void build_table(zk_call *call, const fixed_base_job *fixed, const zk_step *step)
{
    const zk_module module = zk_points_module(fixed->group);
    const zk_memory *scratch = step->scratch;
    const zk_span base = step->operands[BASE];
    const zk_point_layout base_at =
        zk_point_layout_of(call, fixed->job.operands[BASE].view.form, base.layout);
    const uint64_t digits = zk_divide_up(fixed->bits, fixed->window);
    const uint64_t points = table_points(fixed->bits, fixed->window);

    ZK_LAUNCH(call, module, "fixed_base_powers", digits, ZK_VALUE(scratch[POWERS]),
              ZK_VALUE(base.memory), ZK_VALUE(base_at), ZK_VALUE(fixed->window), ZK_U32(digits),
              ZK_MEMORY(zk_call_faults(call)));
    ZK_LAUNCH(call, module, "fixed_base_table", points, ZK_VALUE(scratch[SUMS]),
              ZK_VALUE(scratch[POWERS]), ZK_VALUE(fixed->window), ZK_U32(points));
    zk_points_export(call, fixed->group, scratch[TABLE], zk_affine_layout(fixed->group),
                     scratch[SUMS], scratch[PREFIXES], points);
}

static void step_multiples(zk_call *call, zk_job *job, const zk_step *step)
{
    const fixed_base_job *fixed = (const fixed_base_job *)job;
    const zk_memory *scratch = step->scratch;
    const zk_span results = step->operands[RESULTS];
    if (step->first == 0)
        build_table(call, fixed, step);
    zk_scalars_import(call, fixed->group, scratch[WORDS], step->operands[SCALARS], 1, step->count,
                      ZK_SCALARS_AS_GIVEN);
    ZK_LAUNCH(call, zk_points_module(fixed->group), "fixed_base_sum", step->count,
              ZK_VALUE(scratch[SUMS]), ZK_VALUE(scratch[TABLE]), ZK_VALUE(scratch[WORDS]),
              ZK_VALUE(fixed->window), ZK_VALUE(fixed->bits), ZK_U32(step->count));
    zk_points_export(call, fixed->group, results.memory,
                     zk_point_layout_of(call, job->operands[RESULTS].view.form, results.layout),
                     scratch[SUMS], scratch[PREFIXES], step->count);
}

zkiln_status zkiln_fixed_base_mul(zkiln_device *device, zkiln_group group, zkiln_view results,
                                  zkiln_view base, zkiln_view scalars, const zkiln_options *options,
                                  zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    fixed_base_job fixed = {
        .job = {.count = results.count, .plan = plan_multiples, .step = step_multiples},
        .group = zk_group_of(&call.outcome, group)};
    if (!fixed.group)
        return zk_call_end(&call, error);

    zk_operand *operands = fixed.job.operands;
    operands[RESULTS] = zk_operand_of_points(&call, fixed.group, "results", results, ZK_WRITE);
    operands[BASE] = zk_operand_of_points(&call, fixed.group, "base", base, ZK_READ);
    operands[BASE].per_item = 0;
    operands[SCALARS] = zk_operand_of_scalars(&call, scalars);
    zk_require_count(&call.outcome, &operands[BASE], 1);
    zk_require_count(&call.outcome, &operands[SCALARS], results.count);
    fixed.bits = zk_scalar_bits(fixed.group, &operands[SCALARS], false);
    zk_run(&call, &fixed.job);
    return zk_call_end(&call, error);
}
