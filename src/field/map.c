/* Element-wise field arithmetic. */
#include "field/map.h"
#include "src/field/field.h"

enum { RESULTS, A, B };

typedef struct {
    zk_job job;
    const zk_field *field;
    zkiln_field_op op;
} map_job;

/* The input that is one plain factor of a vector of wide elements, or else RESULTS. It is converted
 * beforehand, since doing so in every work-item would double the products. */
static size_t plain_shared_factor(const map_job *map)
{
    const zk_operand *operands = map->job.operands;
    const size_t shared = operands[A].view.count == 1 ? A : B;
    const bool pays = map->op == ZKILN_FIELD_MUL && map->field->info.bytes > ZK_NARROW_BYTES &&
                      map->job.count > 1 && operands[shared].view.count == 1 &&
                      operands[shared].view.form == ZKILN_FORM_PLAIN;
    return pays ? shared : RESULTS;
}

static void plan_map(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const map_job *map = (const map_job *)job;
    const uint32_t bytes = map->field->info.bytes;
    plan->max_chunk = zk_field_step(call, job, bytes);
    if (map->op == ZKILN_FIELD_INVERT && bytes > ZK_NARROW_BYTES)
        plan->scratch[0].per_item = bytes;
    if (plain_shared_factor(map) != RESULTS)
        plan->scratch[0].fixed = bytes;
}

/* A plain element, read as if in Montgomery form, is its value divided by R. Where the results are
 * plain too and that factor passes through to them, neither has to be converted. Returns the
 * kernel's operation. */
static uint32_t skip_conversions(zkiln_field_op op, zk_span *results, zk_span *a, zk_span *b)
{
    const bool plain_a = !results->layout.montgomery && !a->layout.montgomery;
    const bool plain_b = !results->layout.montgomery && !b->layout.montgomery;
    switch (op) {
    case ZKILN_FIELD_ADD:
    case ZKILN_FIELD_SUB:
        if (plain_a && plain_b)
            results->layout.montgomery = a->layout.montgomery = b->layout.montgomery = true;
        return op == ZKILN_FIELD_ADD ? ZK_FIELD_ADD : ZK_FIELD_SUB;
    case ZKILN_FIELD_MUL:
        if (plain_a || plain_b)
            results->layout.montgomery = (plain_a ? a : b)->layout.montgomery = true;
        return ZK_FIELD_MUL;
    case ZKILN_FIELD_SQUARE:
        if (!plain_a)
            return ZK_FIELD_SQUARE;
        *b = *a;
        results->layout.montgomery = a->layout.montgomery = true;
        return ZK_FIELD_MUL;
    default:
        if (plain_a)
            results->layout.montgomery = a->layout.montgomery = true;
        return ZK_FIELD_CONVERT;
    }
}

static uint64_t packs_in(const zk_field *field, uint64_t count)
{
    return zk_divide_up(count, ZK_PACK_ELEMENTS(field->info.bytes));
}

void zk_field_enqueue_map(zk_call *call, const zk_field *field, zkiln_field_op op, zk_span results,
                          zk_span a, zk_span b, uint64_t count)
{
    const zk_module module = {"field", field->instance};
    const uint32_t kernel_op = skip_conversions(op, &results, &a, &b);
    ZK_LAUNCH(call, module, "field_map", packs_in(field, count), ZK_SPAN(results), ZK_SPAN(a),
              ZK_SPAN(b), ZK_VALUE(kernel_op), ZK_U32(count));
}

static void step_map(zk_call *call, zk_job *job, const zk_step *step)
{
    const map_job *map = (const map_job *)job;
    zk_span at[] = {step->operands[RESULTS], zk_field_span(job, step, A),
                    zk_field_span(job, step, B)};
    const size_t factor = plain_shared_factor(map);
    if (factor != RESULTS) {
        zk_span converted = zk_field_scratch(map->field, step->scratch[0]);
        converted.layout.stride = 0;
        zk_field_enqueue_map(call, map->field, ZKILN_FIELD_CONVERT, converted, at[factor],
                             at[factor], 1);
        at[factor] = converted;
    }
    zk_field_enqueue_map(call, map->field, map->op, at[RESULTS], at[A], at[B], step->count);
}

static void step_inversion(zk_call *call, zk_job *job, const zk_step *step)
{
    const zk_field *field = ((const map_job *)job)->field;
    const zk_module module = {"field", field->instance};
    const zk_span results = step->operands[RESULTS];
    const zk_span a = zk_field_span(job, step, A);
    if (field->info.bytes <= ZK_NARROW_BYTES)
        ZK_LAUNCH(call, module, "field_invert",
                  zk_divide_up(packs_in(field, step->count), ZK_INVERTED_PACKS), ZK_SPAN(results),
                  ZK_SPAN(a), ZK_U32(step->count));
    else
        ZK_LAUNCH(call, module, "field_invert", zk_inverting_items(call->device, step->count),
                  ZK_SPAN(results), ZK_SPAN(a), ZK_VALUE(step->scratch[0]), ZK_U32(step->count));
}

zkiln_status zkiln_field_map(zkiln_device *device, zkiln_field field, zkiln_field_op op,
                             zkiln_view results, zkiln_view a, zkiln_view b,
                             const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    map_job map = {{.count = results.count,
                    .in_place = true,
                    .plan = plan_map,
                    .step = op == ZKILN_FIELD_INVERT ? step_inversion : step_map},
                   zk_require_field(&call, field),
                   op};
    if (op < ZKILN_FIELD_ADD || op > ZKILN_FIELD_CONVERT)
        zk_record(&call.outcome, ZKILN_ERR_ARGUMENT, "op: %d is not a zkiln_field_op", (int)op);
    if (!map.field)
        return zk_call_end(&call, error);

    zk_operand *operands = map.job.operands;
    operands[RESULTS] = zk_field_operand(&call, map.field, "results", results, ZK_WRITE);
    operands[A] = zk_field_each_or_all(&call, map.field, "a", a, results.count);
    if (op <= ZKILN_FIELD_MUL)
        operands[B] = zk_field_each_or_all(&call, map.field, "b", b, results.count);
    zk_run(&call, &map.job);
    return zk_call_end(&call, error);
}
