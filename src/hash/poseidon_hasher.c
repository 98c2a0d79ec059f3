/* Making a Poseidon hasher, reading it out, and releasing it. */
#include "src/hash/poseidon_hasher.h"

#include <stdlib.h>

/* One work-item hashes a whole message, and a launch must end within a second or so. */
enum { MAX_PRODUCTS = 1 << 21 };

enum { TABLE, ELEMENTS };

uint64_t zk_poseidon_products(zk_poseidon_shape shape)
{
    const uint64_t t = shape.width;
    uint64_t sbox = 0;
    for (uint32_t rest = shape.exponent; rest > 1; rest /= 2)
        sbox += 1 + rest % 2;
    const uint64_t blocks = zk_larger(zk_divide_up(shape.length, t - 1), 1);
    return blocks * (2 * t * shape.half_rounds * (sbox + t) +
                     shape.partial_rounds * (sbox + (shape.recurrent ? 2 * t - 1 : t * t)));
}

typedef struct {
    zk_job job;
    const zkiln_poseidon *hasher;
} prepare_job;

static void plan_prepare(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)call, (void)job, (void)allowance;
    plan->max_chunk = 1;
}

static void step_prepare(zk_call *call, zk_job *job, const zk_step *step)
{
    const zkiln_poseidon *hasher = ((const prepare_job *)job)->hasher;
    const uint64_t count = job->operands[ELEMENTS].view.count;
    ZK_LAUNCH(call, hasher->module, "poseidon_prepare", count,
              ZK_VALUE(step->operands[TABLE].memory), ZK_VALUE(step->operands[ELEMENTS].memory),
              ZK_U32(count), ZK_VALUE(hasher->shape));
}

/* Only the kernels know which form the device needs, so one of them makes its table. */
static void copy_table_to_device(zk_call *call, void *context)
{
    zkiln_poseidon *hasher = context;
    zk_outcome *outcome = &call->outcome;
    const uint32_t bytes = hasher->arithmetic->field->info.bytes;
    const uint32_t coefficients = zk_poseidon_coefficient_count(hasher->shape);
    const uint64_t each =
        call->device->info.kind == ZKILN_DEVICE_CPU ? bytes : ZK_POSEIDON_COEFFICIENT_BYTES(bytes);
    zkiln_buffer *table =
        zk_buffer_create(outcome, call->device,
                         zk_poseidon_addend_bytes(hasher->shape, bytes) + coefficients * each);
    if (!table)
        return;

    prepare_job prepare = {{.count = 1, .plan = plan_prepare, .step = step_prepare}, hasher};
    zk_operand *operands = prepare.job.operands;
    const zkiln_view elements = zkiln_host_view(
        hasher->host_table, hasher->shape.addend_count + coefficients, ZKILN_FORM_MONTGOMERY);
    operands[TABLE] = zk_operand_of_buffer(outcome, call->device, "hasher", table);
    operands[ELEMENTS] = zk_operand_of(outcome, NULL, "constants", elements, ZK_READ, bytes);
    operands[ELEMENTS].per_item = 0;
    zk_run(call, &prepare.job);
    if (zk_ok(outcome))
        hasher->device_tables[call->device->position] = table;
    else
        zkiln_buffer_destroy(table);
}

static void move_table_to_device(zk_call *call, zkiln_poseidon *hasher)
{
    if (zk_call_on_group(call))
        zk_on_each_member(call, copy_table_to_device, hasher);
    else
        copy_table_to_device(call, hasher);
    free(hasher->host_table);
    hasher->host_table = NULL;
}

static zk_module module_for(const zk_poseidon_recipe *recipe)
{
    const zk_poseidon_shape shape = recipe->shape;
    bool narrow = false; /* those modules exist for the fields of the presets */
    for (zkiln_poseidon_preset id = 1; zkiln_poseidon_describe(id); id++)
        narrow = narrow || zkiln_poseidon_describe(id)->field == recipe->field;
    narrow = narrow && shape.exponent == 5 && shape.width <= ZK_POSEIDON_NARROW_WIDTH;
    return (zk_module){!narrow            ? "poseidon"
                       : shape.width == 3 ? "poseidon_binary"
                                          : "poseidon_narrow",
                       recipe->arithmetic->field->instance};
}

static void build(zk_call *call, zkiln_poseidon *hasher, const zk_poseidon_recipe *recipe)
{
    zk_outcome *outcome = &call->outcome;
    const zk_poseidon_field *arithmetic = recipe->arithmetic;
    void *plain =
        zk_allocate(outcome, zk_poseidon_listing_count(recipe->shape, ZKILN_POSEIDON_PLAIN),
                    arithmetic->field->info.bytes);
    *hasher = (zkiln_poseidon){.references = 1,
                               .field = recipe->field,
                               .arithmetic = arithmetic,
                               .module = module_for(recipe),
                               .shape = recipe->shape,
                               .plain_constants = plain,
                               .device = call->device};
    if (call->device)
        zk_device_retain(call->device);
    if (!plain)
        return;
    if (!recipe->listing)
        arithmetic->draw(plain, recipe->shape, recipe->family, recipe->draw_bits);
    else if (!arithmetic->read(outcome, plain, recipe->shape, recipe->listing, &recipe->constants))
        return;

    hasher->host_table = arithmetic->derive(outcome, &hasher->shape, plain, &recipe->tag);
    if (zk_poseidon_products(hasher->shape) > MAX_PRODUCTS)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "length: a message would take %" PRIu64 " products, and the limit is %d",
                  zk_poseidon_products(hasher->shape), MAX_PRODUCTS);
    if (zk_ok(outcome) && call->device)
        move_table_to_device(call, hasher);
}

zkiln_status zkiln_poseidon_create(zkiln_device *device, zkiln_poseidon **hasher,
                                   const zkiln_poseidon_params *params, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, NULL);
    zk_poseidon_recipe recipe;
    zkiln_poseidon *made = NULL;
    if (zk_require(&call.outcome, hasher, "hasher") &&
        zk_poseidon_recipe_of(&call.outcome, &recipe, params))
        made = zk_allocate(&call.outcome, 1, sizeof *made);
    if (made)
        build(&call, made, &recipe);

    const zkiln_status status = zk_call_end(&call, error);
    if (status != ZKILN_OK)
        zkiln_poseidon_destroy(made);
    if (hasher)
        *hasher = status == ZKILN_OK ? made : NULL;
    return status;
}

zkiln_status zkiln_poseidon_export(const zkiln_poseidon *hasher, zkiln_poseidon_instance *instance,
                                   zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (!zk_require(&outcome, hasher, "hasher") || !zk_require(&outcome, instance, "instance"))
        return zk_conclude(&outcome, error);
    const zk_poseidon_shape shape = hasher->shape;
    const zk_operand constants = zk_poseidon_constants_of(&outcome, instance, shape, ZK_WRITE,
                                                          hasher->arithmetic->field->info.bytes);
    if (zk_ok(&outcome) && constants.name)
        hasher->arithmetic->write(&outcome, hasher->plain_constants, shape, instance->listing,
                                  &constants);
    if (zk_ok(&outcome)) {
        instance->field = hasher->field;
        instance->exponent = shape.exponent;
        instance->full_rounds = 2 * shape.half_rounds;
        instance->partial_rounds = shape.partial_rounds;
        instance->constants.count = zk_poseidon_listing_count(shape, instance->listing);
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
    for (size_t i = 0; i < ZK_COUNT(hasher->device_tables); i++)
        zkiln_buffer_destroy(hasher->device_tables[i]);
    zkiln_device_close(hasher->device);
    free(hasher->host_table);
    free(hasher->plain_constants);
    free(hasher);
}
