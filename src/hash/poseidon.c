/* Poseidon hashers: their presets, and batches of hashes and permutations. */
#include "src/hash/poseidon.h"

#include "src/hash/poseidon_field.h"

#include <stdio.h>
#include <stdlib.h>

enum { RESULTS, INPUTS, TABLE };
enum { MAX_LENGTH = 4096, MAX_WIDTHS = 16 };

#define ZK_POSEIDON(field, ...) extern const zk_poseidon_field zk_poseidon_##field;
#include "params/poseidon.def"
#undef ZK_POSEIDON

static const struct preset {
    zkiln_poseidon_info info;
    const zk_poseidon_field *arithmetic;
    zk_poseidon_family family;
    uint32_t draw_bits;
    struct {
        uint32_t width, partial_rounds;
    } widths[MAX_WIDTHS];
} presets[] = {
#define ZK_POSEIDON(field, id, name, family, draw_bits, ...)                                       \
    [id] = {{name, (zkiln_field)zk_field_id_##field},                                              \
            &zk_poseidon_##field,                                                                  \
            family,                                                                                \
            draw_bits,                                                                             \
            {__VA_ARGS__}},
#include "params/poseidon.def"
};

struct zkiln_poseidon {
    const zk_poseidon_field *arithmetic;
    zk_poseidon_recipe recipe;
    /* The table is in one of these two, and `device` is NULL with the first. */
    void *host_table;
    zkiln_buffer *device_table;
    zkiln_device *device;
    atomic_uint references;
};

const zkiln_poseidon_info *zkiln_poseidon_describe(zkiln_poseidon_preset preset)
{
    return preset > 0 && (size_t)preset < ZK_COUNT(presets) ? &presets[preset].info : NULL;
}

static bool find_width(zk_outcome *outcome, zk_poseidon_shape *shape, const struct preset *preset,
                       uint32_t arity)
{
    char arities[4 * MAX_WIDTHS] = "";
    for (size_t i = 0; i < MAX_WIDTHS && preset->widths[i].width; i++) {
        if (preset->widths[i].width - 1 == arity) {
            shape->width = preset->widths[i].width;
            shape->partial_rounds = preset->widths[i].partial_rounds;
            return true;
        }
        const size_t used = strlen(arities);
        snprintf(arities + used, sizeof arities - used, "%s%" PRIu32, i ? ", " : "",
                 preset->widths[i].width - 1);
    }
    return zk_refuse(outcome, "arity: %s has no arity %" PRIu32 ", but has %s", preset->info.name,
                     arity, arities);
}

static bool choose_recipe(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                          const zkiln_poseidon_params *params)
{
    if (!zkiln_poseidon_describe(params->preset))
        return zk_refuse(outcome, "preset: %d is not a zkiln_poseidon_preset", (int)params->preset);
    const struct preset *preset = &presets[params->preset];
    *recipe = (zk_poseidon_recipe){
        .shape = {.length = params->length ? params->length : params->arity, .digest_lane = 1},
        .family = preset->family,
        .draw_bits = preset->draw_bits};
    if (!zk_require_zeros(outcome, params->reserved, sizeof params->reserved, "params") ||
        !find_width(outcome, &recipe->shape, preset, params->arity))
        return false;

    if (params->domain == ZKILN_DOMAIN_CONSTANT_LENGTH) {
        recipe->tag[1] = recipe->shape.length;
        return recipe->shape.length <= MAX_LENGTH ||
               zk_refuse(outcome, "length: %" PRIu32 " is above the limit of %d", params->length,
                         MAX_LENGTH);
    }
    if (params->domain == ZKILN_DOMAIN_PRESET && preset->family == FAMILY_CIRCOMLIB)
        recipe->shape.digest_lane = 0;
    else if (params->domain == ZKILN_DOMAIN_PRESET || params->domain == ZKILN_DOMAIN_MERKLE)
        recipe->tag[0] = (UINT64_C(1) << params->arity) - 1;
    else
        return zk_refuse(outcome, "domain: %d is not a zkiln_poseidon_domain", (int)params->domain);
    return recipe->shape.length == params->arity ||
           zk_refuse(outcome, "length: only the constant-length domain takes other than the arity");
}

static bool build(zk_outcome *outcome, zkiln_poseidon *hasher, zkiln_device *device,
                  const zkiln_poseidon_params *params)
{
    zk_poseidon_recipe *recipe = &hasher->recipe;
    atomic_init(&hasher->references, 1);
    if (!choose_recipe(outcome, recipe, params))
        return false;
    recipe->scaled = device && recipe->family == FAMILY_NEPTUNE &&
                     zk_poseidon_matrix_scale(recipe->shape.width) != 0;
    hasher->arithmetic = presets[params->preset].arithmetic;
    hasher->device = device;

    uint64_t bytes;
    hasher->host_table = hasher->arithmetic->derive(outcome, recipe, &bytes);
    if (!hasher->host_table || !device)
        return zk_ok(outcome);
    hasher->device_table = zk_buffer_create(outcome, device, bytes);
    if (hasher->device_table)
        outcome->status = zkiln_copy(
            device, zkiln_buffer_view(hasher->device_table, 0, bytes, ZKILN_FORM_BYTES),
            zkiln_host_view(hasher->host_table, bytes, ZKILN_FORM_BYTES), NULL, &outcome->details);
    free(hasher->host_table);
    hasher->host_table = NULL;
    return zk_ok(outcome);
}

zkiln_status zkiln_poseidon_create(zkiln_device *device, zkiln_poseidon **hasher,
                                   const zkiln_poseidon_params *params, zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (!zk_require(&outcome, hasher, "hasher"))
        return zk_conclude(&outcome, error);
    *hasher =
        zk_require(&outcome, params, "params") ? zk_allocate(&outcome, 1, sizeof **hasher) : NULL;
    if (*hasher && !build(&outcome, *hasher, device, params)) {
        zkiln_poseidon_destroy(*hasher);
        *hasher = NULL;
    }
    return zk_conclude(&outcome, error);
}

zkiln_poseidon *zk_poseidon_retain(const zkiln_poseidon *hasher)
{
    zkiln_poseidon *shared = (zkiln_poseidon *)hasher;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void zkiln_poseidon_destroy(zkiln_poseidon *hasher)
{
    if (!hasher || atomic_fetch_sub(&hasher->references, 1) > 1)
        return;
    zkiln_buffer_destroy(hasher->device_table);
    free(hasher->host_table);
    free(hasher);
}

typedef struct {
    zk_job job;
    const zkiln_poseidon *hasher;
    zk_poseidon_shape shape;
} batch_job;

static uint64_t step_of(const zkiln_device *device, const zk_poseidon_shape *shape)
{
    /* A permutation costs about 100 products for each element of the state. */
    enum { ELEMENTS_PER_UNIT = 1 << 17 };
    const uint64_t blocks = zk_larger(zk_divide_up(shape->length, shape->width - 1), 1);
    return zk_device_step(device, ELEMENTS_PER_UNIT / (blocks * shape->width));
}

zk_poseidon_facts zk_poseidon_facts_of(const zkiln_poseidon *hasher)
{
    const zk_poseidon_shape *shape = &hasher->recipe.shape;
    return (zk_poseidon_facts){hasher->device, hasher->arithmetic->field, shape->width - 1,
                               shape->length, hasher->device ? step_of(hasher->device, shape) : 0};
}

static void plan_batch(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    plan->max_chunk = step_of(call->device, &((const batch_job *)job)->shape);
}

static const char *kernel_for(const zk_poseidon_recipe *recipe)
{
    const uint32_t width = recipe->shape.width;
    if (recipe->scaled)
        return width == 3   ? "poseidon_scaled_3"
               : width == 5 ? "poseidon_scaled_5"
                            : "poseidon_scaled_9";
    return width <= ZK_POSEIDON_NARROW_WIDTH ? "poseidon_narrow" : "poseidon_wide";
}

static void launch(zk_call *call, const zkiln_poseidon *hasher, zk_memory results, zk_memory inputs,
                   zk_poseidon_batch batch)
{
    const zk_module module = {"poseidon", hasher->arithmetic->field->instance};
    ZK_LAUNCH(call, module, kernel_for(&hasher->recipe), batch.count, ZK_VALUE(results),
              ZK_VALUE(inputs), ZK_VALUE(hasher->device_table->memory), ZK_VALUE(batch));
}

void zk_poseidon_enqueue(zk_call *call, const zkiln_poseidon *hasher, zk_span digests,
                         zk_span inputs, uint64_t message_stride, uint64_t count)
{
    if (zk_call_ok(call) && call->enqueue_only)
        zk_stream_hold(&call->outcome, call->stream, hasher->device_table);
    launch(call, hasher, digests.memory, inputs.memory,
           (zk_poseidon_batch){digests.layout, inputs.layout, message_stride, count,
                               hasher->recipe.shape});
}

static void step_batch(zk_call *call, zk_job *job, const zk_step *step)
{
    const batch_job *batch = (const batch_job *)job;
    const zk_span *spans = step->operands;
    launch(call, batch->hasher, spans[RESULTS].memory, spans[INPUTS].memory,
           (zk_poseidon_batch){spans[RESULTS].layout, spans[INPUTS].layout,
                               spans[INPUTS].layout.stride * job->operands[INPUTS].per_item,
                               step->count, batch->shape});
}

static void run_batch(zk_call *call, const zkiln_poseidon *hasher, bool permute, zkiln_view results,
                      zkiln_view inputs)
{
    zk_outcome *outcome = &call->outcome;
    batch_job batch = {{.in_place = permute, .plan = plan_batch, .step = step_batch},
                       hasher,
                       hasher->recipe.shape};
    const uint32_t bytes = hasher->arithmetic->field->info.bytes;
    zk_operand *operands = batch.job.operands;
    operands[RESULTS] = zk_operand_of_elements(
        outcome, call->device, permute ? "results" : "digests", results, ZK_WRITE, bytes);
    operands[INPUTS] = zk_operand_of_elements(outcome, call->device, permute ? "states" : "inputs",
                                              inputs, ZK_READ, bytes);
    if (permute)
        batch.shape.length = 0;
    operands[RESULTS].per_item = permute ? batch.shape.width : 1;
    operands[INPUTS].per_item = permute ? batch.shape.width : batch.shape.length;
    batch.job.count = results.count / operands[RESULTS].per_item;
    if (results.count % operands[RESULTS].per_item != 0)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "results: %" PRIu64 " elements are not whole states of %" PRIu32, results.count,
                  batch.shape.width);
    zk_require_count(outcome, &operands[INPUTS], batch.job.count * operands[INPUTS].per_item);

    if (hasher->device) {
        operands[TABLE] =
            zk_operand_of_buffer(outcome, call->device, "hasher", hasher->device_table);
        zk_run(call, &batch.job);
        return;
    }
    zk_call_place(call, operands, permute);
    const zk_poseidon_batch whole = {
        zk_operand_layout(&operands[RESULTS]), zk_operand_layout(&operands[INPUTS]),
        operands[INPUTS].view.stride * operands[INPUTS].per_item, batch.job.count, batch.shape};
    if (zk_call_ok(call))
        hasher->arithmetic->run(operands[RESULTS].view.data, inputs.data, hasher->host_table,
                                whole);
}

static zkiln_status call_batch(const zkiln_poseidon *hasher, bool permute, zkiln_view results,
                               zkiln_view inputs, const zkiln_options *options, zkiln_error *error)
{
    zkiln_device *device = hasher ? hasher->device : NULL;
    zk_call call;
    zk_call_begin(&call, device, device ? options : NULL);
    if (zk_require(&call.outcome, hasher, "hasher"))
        run_batch(&call, hasher, permute, results, inputs);
    return zk_call_end(&call, error);
}

zkiln_status zkiln_poseidon_hash(const zkiln_poseidon *hasher, zkiln_view digests,
                                 zkiln_view inputs, const zkiln_options *options,
                                 zkiln_error *error)
{
    return call_batch(hasher, false, digests, inputs, options, error);
}

zkiln_status zkiln_poseidon_permute(const zkiln_poseidon *hasher, zkiln_view results,
                                    zkiln_view states, const zkiln_options *options,
                                    zkiln_error *error)
{
    return call_batch(hasher, true, results, states, options, error);
}
