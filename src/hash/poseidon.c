/* Batches of Poseidon hashes and permutations. */
#include "src/hash/poseidon_hasher.h"

enum { RESULTS, INPUTS };

typedef struct {
    zk_job job;
    const zkiln_poseidon *hasher;
    zk_poseidon_shape shape;
} batch_job;

static uint64_t step_of(const zkiln_poseidon *hasher, zk_poseidon_shape shape,
                        const zkiln_device *device)
{
    enum { PRODUCTS_PER_UNIT = 1 << 24 }; /* of elements of 32 bytes */
    const uint64_t bytes = zk_larger(hasher->arithmetic->field->info.bytes, 32);
    const uint64_t products = zk_poseidon_products(shape) * bytes * bytes / 1024;
    return zk_device_step(device, PRODUCTS_PER_UNIT / products);
}

zk_poseidon_facts zk_poseidon_facts_of(const zkiln_poseidon *hasher)
{
    const zk_poseidon_shape shape = hasher->shape;
    return (zk_poseidon_facts){hasher->arithmetic->field, shape.width - 1, shape.length};
}

bool zk_poseidon_is_of(const zkiln_poseidon *hasher, const zkiln_device *device)
{
    const zk_members *members = hasher->device ? hasher->device->members : NULL;
    return hasher->device == device || (members && members->devices[device->position] == device);
}

uint64_t zk_poseidon_step(const zkiln_poseidon *hasher, const zkiln_device *device)
{
    return step_of(hasher, hasher->shape, device);
}

static void plan_batch(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const batch_job *batch = (const batch_job *)job;
    plan->granule = zk_device_lanes(call->device);
    plan->max_chunk = step_of(batch->hasher, batch->shape, call->device);
}

static void launch(zk_call *call, const zkiln_poseidon *hasher, zk_memory results, zk_memory inputs,
                   zk_poseidon_batch batch)
{
    zkiln_buffer *table = hasher->device_tables[call->device->position];
    if (!table) {
        zk_record(&call->outcome, ZKILN_ERR_DEVICE, "hasher: this device failed when it was made");
        return;
    }
    if (zk_call_ok(call) && call->enqueue_only)
        zk_stream_hold(&call->outcome, call->stream, table);
    ZK_LAUNCH(call, hasher->module, "poseidon", batch.count, ZK_VALUE(results), ZK_VALUE(inputs),
              ZK_VALUE(table->memory), ZK_VALUE(batch));
}

void zk_poseidon_enqueue(zk_call *call, const zkiln_poseidon *hasher, zk_span digests,
                         zk_span inputs, uint64_t message_stride, uint64_t count)
{
    launch(
        call, hasher, digests.memory, inputs.memory,
        (zk_poseidon_batch){digests.layout, inputs.layout, message_stride, count, hasher->shape});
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
    batch_job batch = {{.in_place = permute,
                        .plan = plan_batch,
                        .step = step_batch,
                        .sharing = {ZK_HASHES, sizeof batch}},
                       hasher,
                       hasher->shape};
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
