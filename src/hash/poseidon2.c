/* Batches of Poseidon2 permutations. */
#include "src/hash/poseidon2.h"

#include "src/runtime/job.h"

enum { RESULTS, STATES };

typedef struct {
    zk_job job;
    const zk_poseidon2_preset *preset;
} batch_job;

static const zk_poseidon2_preset *preset_of(zkiln_poseidon2_preset id)
{
    static const zk_poseidon2_preset *const presets[] = {
#define ZK_POSEIDON2(instance, id, ...) [id] = &zk_poseidon2_##instance,
#include "params/poseidon2.def"
    };
    return (size_t)id < ZK_COUNT(presets) ? presets[id] : NULL;
}

const zkiln_poseidon2_info *zkiln_poseidon2_describe(zkiln_poseidon2_preset preset)
{
    return preset_of(preset) ? &preset_of(preset)->info : NULL;
}

/* A permutation's time goes roughly with its width and the square of an element's size. A batch
 * that is copied takes shorter steps, so that the copies overlap. */
static void plan_batch(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const zk_operand *states = &job->operands[STATES];
    const uint64_t bytes = states->per_item * states->view.size;
    plan->max_chunk = zk_device_step(call->device, (zk_job_streams(job) ? 1 << 23 : 1 << 27) /
                                                       (bytes * states->view.size));
}

static void step_batch(zk_call *call, zk_job *job, const zk_step *step)
{
    const zk_module module = {"poseidon2", ((const batch_job *)job)->preset->instance};
    ZK_LAUNCH(call, module, "poseidon2_batch", step->count, ZK_SPAN(step->operands[RESULTS]),
              ZK_SPAN(step->operands[STATES]), ZK_U32(step->count));
}

static void run_on_host(zk_call *call, batch_job *batch)
{
    zk_operand *operands = batch->job.operands;
    zk_call_place(call, operands, true);
    const zk_layout results_at = zk_operand_layout(&operands[RESULTS]);
    const zk_layout states_at = zk_operand_layout(&operands[STATES]);
    for (uint64_t i = 0; zk_call_ok(call) && i < batch->job.count; i++)
        batch->preset->permute(operands[RESULTS].view.data, results_at, operands[STATES].view.data,
                               states_at, i);
}

zkiln_status zkiln_poseidon2_permute(zkiln_device *device, zkiln_poseidon2_preset preset,
                                     zkiln_view results, zkiln_view states,
                                     const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, device ? options : NULL);
    zk_outcome *outcome = &call.outcome;
    batch_job batch = {{.in_place = true,
                        .plan = plan_batch,
                        .step = step_batch,
                        .sharing = {ZK_HASHES, sizeof batch}},
                       preset_of(preset)};
    if (!batch.preset) {
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "preset: %d is not a zkiln_poseidon2_preset",
                  (int)preset);
        return zk_call_end(&call, error);
    }

    const uint32_t width = batch.preset->info.width;
    const uint32_t bytes = zkiln_field_describe(batch.preset->info.field)->bytes;
    zk_operand *operands = batch.job.operands;
    operands[RESULTS] =
        zk_operand_of_elements(outcome, device, "results", results, ZK_WRITE, bytes);
    operands[STATES] = zk_operand_of_elements(outcome, device, "states", states, ZK_READ, bytes);
    operands[RESULTS].per_item = operands[STATES].per_item = width;
    batch.job.count = states.count / width;
    if (states.count % width != 0)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "states: %" PRIu64 " elements are not whole states of %" PRIu32, states.count,
                  width);
    zk_require_count(outcome, &operands[RESULTS], states.count);

    if (device)
        zk_run(&call, &batch.job);
    else
        run_on_host(&call, &batch);
    return zk_call_end(&call, error);
}
