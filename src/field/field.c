/* Element-wise field arithmetic. */
#include "src/field/field.h"

#include "field/map.h"
#include "src/runtime/job.h"

enum { RESULTS, A, B };

typedef struct {
    zk_job job;
    const zk_field *field;
    zkiln_field_op op;
} map_job;

const zk_field *zk_field_of(zkiln_field id)
{
    static const zk_field *const fields[] = {
#define ZK_FIELD(instance, id, ...) [id] = &zk_field_##instance,
#define ZK_QUARTIC ZK_FIELD
#include "params/extensions.def"
#include "params/fields.def"
    };
    return (size_t)id < ZK_COUNT(fields) ? fields[id] : NULL;
}

const zkiln_field_info *zkiln_field_describe(zkiln_field field)
{
    return zk_field_of(field) ? &zk_field_of(field)->info : NULL;
}

static void plan_map(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const map_job *map = (const map_job *)job;
    const uint32_t bytes = map->field->info.bytes;
    plan->max_chunk =
        zk_device_step(call->device, (zk_job_streams(job) ? 1 << 19 : 1 << 23) / bytes);
    if (map->op == ZKILN_FIELD_INVERT)
        plan->scratch[0].per_item = bytes;
}

static void step_map(zk_call *call, zk_job *job, const zk_step *step)
{
    static const uint32_t kernel_ops[] = {
        [ZKILN_FIELD_ADD] = ZK_FIELD_ADD,         [ZKILN_FIELD_SUB] = ZK_FIELD_SUB,
        [ZKILN_FIELD_MUL] = ZK_FIELD_MUL,         [ZKILN_FIELD_SQUARE] = ZK_FIELD_SQUARE,
        [ZKILN_FIELD_CONVERT] = ZK_FIELD_CONVERT,
    };
    const map_job *map = (const map_job *)job;
    const zk_module module = {"field", map->field->instance};
    const zk_span *at = step->operands;
    if (map->op == ZKILN_FIELD_INVERT)
        ZK_LAUNCH(call, module, "field_invert", zk_inverting_items(call->device, step->count),
                  ZK_SPAN(at[RESULTS]), ZK_SPAN(at[A]), ZK_VALUE(step->scratch[0]),
                  ZK_U32(step->count));
    else
        ZK_LAUNCH(call, module, "field_map", step->count, ZK_SPAN(at[RESULTS]), ZK_SPAN(at[A]),
                  ZK_SPAN(at[B]), ZK_U32(kernel_ops[map->op]), ZK_U32(step->count));
}

uint64_t zk_inverting_items(const zkiln_device *device, uint64_t count)
{
    return zk_smaller(count, 4 * (uint64_t)zk_device_lanes(device));
}

zkiln_status zkiln_field_map(zkiln_device *device, zkiln_field field, zkiln_field_op op,
                             zkiln_view results, zkiln_view a, zkiln_view b,
                             const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_outcome *outcome = &call.outcome;
    map_job map = {{.count = results.count, .in_place = true, .plan = plan_map, .step = step_map},
                   zk_field_of(field),
                   op};
    if (op < ZKILN_FIELD_ADD || op > ZKILN_FIELD_CONVERT)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "op: %d is not a zkiln_field_op", (int)op);
    if (!map.field && !zk_refuse(outcome, "field: %d is not a zkiln_field", (int)field))
        return zk_call_end(&call, error);

    const uint32_t bytes = map.field->info.bytes;
    zk_operand *operands = map.job.operands;
    operands[RESULTS] =
        zk_operand_of_elements(outcome, device, "results", results, ZK_WRITE, bytes);
    operands[A] = zk_operand_of_elements(outcome, device, "a", a, ZK_READ, bytes);
    zk_require_count(outcome, &operands[A], results.count);
    if (op <= ZKILN_FIELD_MUL) {
        operands[B] = zk_operand_of_elements(outcome, device, "b", b, ZK_READ, bytes);
        zk_require_count(outcome, &operands[B], results.count);
    }
    zk_run(&call, &map.job);
    return zk_call_end(&call, error);
}
