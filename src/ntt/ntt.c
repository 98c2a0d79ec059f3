/* Transforms and low-degree extensions, in terms of passes and reversals. */
#include "src/ntt/ntt.h"

#include "src/ntt/reorder.h"
#include "src/ntt/tables.h"

static void reverse(zk_call *call, const zk_passes *p)
{
    zk_enqueue_reversal(call, p->to, p->from, p->bits, p->width,
                        (uint64_t)p->field->field->info.bytes << p->parts_log);
}

/* The first pass can reverse its input on the way, unless it would overwrite that of other groups.
 * It then has shorter lines, and a reversal is cheaper than one more pass. */
static void transform(zk_call *call, zk_passes p, bool input_reversed, bool output_reversed)
{
    p.from_mirrored = input_reversed;
    p.to_mirrored = !output_reversed;
    zk_passes after_reversal = p;
    after_reversal.from = p.to;
    after_reversal.from_mirrored = p.to_mirrored;

    const bool in_place = p.to.memory == p.from.memory && p.to.offset == p.from.offset;
    if (p.from_mirrored != p.to_mirrored &&
        zk_choose_schedule(call, &p).count >
            (in_place ? 1 : zk_choose_schedule(call, &after_reversal).count)) {
        reverse(call, &p);
        p = after_reversal;
    }
    zk_enqueue_passes(call, &p);
}

/* The factor that takes stored integers from the input's form to the output's. */
static zk_element change_of_form(const zk_ntt_field *field, zk_columns to, zk_columns from)
{
    zk_element stored = {0};
    field->store(&stored, zk_element_of(field, 1), to.montgomery);
    return field->load(&stored, from.montgomery);
}

/* Makes the passes those of an inverse, which then multiplies coefficient k by shift^k. */
static zk_passes inverse_of(zk_passes p, zkiln_field field)
{
    const zk_element size = zk_element_of(p.field, UINT64_C(1) << p.bits);
    p.root = zk_inverse_root(field, p.root, p.bits);
    p.scale = p.field->mul(p.scale, p.field->invert(size));
    p.shifting = ZK_NTT_BY_OUTPUT_INDEX;
    return p;
}

/* The shifted coefficients go to the first rows of the output, and from there to every coset. */
static void extend(zk_call *call, const zk_ntt *ntt, zk_passes forward, zk_memory small_tables,
                   bool input_reversed, bool output_reversed)
{
    zk_passes small = forward;
    small.tables = small_tables;
    small.bits -= ntt->log_blowup;
    small.root = zk_square_repeatedly(small.field, small.root, ntt->log_blowup);
    transform(call, inverse_of(small, ntt->field), input_reversed, false);

    forward.from = forward.to;
    forward.padding_bits = ntt->log_blowup;
    forward.scale = forward.shift = zk_element_of(forward.field, 1);
    zk_enqueue_passes(call, &forward);
    if (!output_reversed)
        reverse(call, &forward);
}

void zk_ntt_plan_tables(const zk_call *call, const zk_ntt *ntt, zk_plan *plan, size_t index,
                        uint64_t allowance)
{
    const zk_ntt_field *field = zk_ntt_field_of(ntt->field);
    uint64_t hash = UINT64_C(0xcbf29ce484222325); /* FNV-1a */
    for (size_t i = 0; i < sizeof *ntt; i++)
        hash = (hash ^ ((const uint8_t *)ntt)[i]) * UINT64_C(0x100000001b3);
    for (uint32_t i = 0; i <= (ntt->kind == ZK_NTT_EXTEND); i++) {
        plan->scratch[index + i].fixed =
            zk_table_bytes(call->device, field, ntt->log_height - i * ntt->log_blowup, allowance);
        plan->scratch[index + i].topic = hash << 2 | (i + 1);
    }
}

void zk_ntt_enqueue(zk_call *call, const zk_ntt *ntt, const zk_memory *tables, zk_columns to,
                    zk_columns from, uint64_t width)
{
    if (!zk_call_ok(call) || width == 0)
        return;
    const zk_ntt_field *field = zk_ntt_field_of(ntt->field);
    const bool shifted = !zk_same_element(ntt->shift, (zk_element){0});
    const bool input_reversed = ntt->order == ZKILN_ORDER_RN || ntt->order == ZKILN_ORDER_RR;
    const bool output_reversed = ntt->order == ZKILN_ORDER_NR || ntt->order == ZKILN_ORDER_RR;
    zk_passes p = {.field = field,
                   .parts_log = zk_ceiling_log(zkiln_field_describe(ntt->field)->degree),
                   .width = width,
                   .tables = tables[0],
                   .to = to,
                   .from = from,
                   .bits = ntt->log_height,
                   .root = ntt->root,
                   .scale = change_of_form(field, to, from),
                   .shift = shifted ? ntt->shift : zk_element_of(field, 1),
                   .shifting = ZK_NTT_BY_INPUT_INDEX};

    if (ntt->kind == ZK_NTT_EXTEND) {
        extend(call, ntt, p, tables[1], input_reversed, output_reversed);
        return;
    }
    if (ntt->kind == ZK_NTT_INVERSE) {
        p.shift = shifted ? field->invert(p.shift) : p.shift;
        p = inverse_of(p, ntt->field);
    }
    transform(call, p, input_reversed, output_reversed);
}

typedef struct {
    zk_column_job columns;
    zk_ntt ntt;
} ntt_job;

static void plan_transform(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    zk_plan_columns(call, job, plan, allowance);
    zk_ntt_plan_tables(call, &((const ntt_job *)job)->ntt, plan, 0, allowance);
}

static void step_transform(zk_call *call, zk_job *job, const zk_step *step)
{
    const ntt_job *own = (const ntt_job *)job;
    zk_ntt_enqueue(call, &own->ntt, step->scratch, zk_step_columns(&own->columns, step, ZK_OUTPUT),
                   zk_step_columns(&own->columns, step, ZK_INPUT), step->count);
}

static zkiln_status run(zkiln_device *device, zk_ntt_kind kind, zkiln_field field,
                        zkiln_matrix output, zkiln_matrix input, const zkiln_ntt_params *params,
                        const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    ntt_job job = {.columns.job = {.in_place = true,
                                   .plan = plan_transform,
                                   .step = step_transform,
                                   .sharing = {ZK_TRANSFORMS, sizeof job}},
                   .ntt = {.field = field, .kind = kind}};
    if (zk_column_job_begin(&call, &job.columns, field, output, input) &&
        zk_require_heights(&call.outcome, &job.columns, kind == ZK_NTT_EXTEND)) {
        job.ntt.log_height = zk_ceiling_log(output.height);
        job.ntt.log_blowup = job.ntt.log_height - zk_ceiling_log(input.height);
        if (zk_read_domain(&call.outcome, &job.ntt, params))
            zk_column_job_run(&call, &job.columns);
    }
    return zk_call_end(&call, error);
}

zkiln_status zkiln_ntt(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                       zkiln_matrix input, const zkiln_ntt_params *params,
                       const zkiln_options *options, zkiln_error *error)
{
    return run(device, ZK_NTT_FORWARD, field, output, input, params, options, error);
}

zkiln_status zkiln_inverse_ntt(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                               zkiln_matrix input, const zkiln_ntt_params *params,
                               const zkiln_options *options, zkiln_error *error)
{
    return run(device, ZK_NTT_INVERSE, field, output, input, params, options, error);
}

zkiln_status zkiln_lde(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                       zkiln_matrix input, const zkiln_ntt_params *params,
                       const zkiln_options *options, zkiln_error *error)
{
    return run(device, ZK_NTT_EXTEND, field, output, input, params, options, error);
}
