/* BLAKE2s of a batch of messages. */
#include "zkiln/blake2s.h"

#include "hash/blake2s.h"
#include "src/runtime/job.h"

enum { DIGESTS, MESSAGES };
enum { MAX_MESSAGE_BYTES = 1 << 24 };

static void plan_hashes(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const uint64_t blocks = job->operands[MESSAGES].view.size / 64 + 1;
    /* The bus is a hundred times slower than the hash. */
    const uint64_t per_unit = zk_job_streams(job) ? ZK_BLAKE2S_STEP / 256 : ZK_BLAKE2S_STEP / 2;
    plan->max_chunk = zk_device_step(call->device, per_unit / blocks);
}

static void step_hashes(zk_call *call, zk_job *job, const zk_step *step)
{
    (void)job;
    ZK_LAUNCH(call, ((zk_module){"blake2s", ""}), "blake2s_hash", step->count,
              ZK_SPAN(step->operands[DIGESTS]), ZK_SPAN(step->operands[MESSAGES]),
              ZK_U32(step->count), ZK_U32(1));
}

zkiln_status zkiln_blake2s(zkiln_device *device, zkiln_view digests, zkiln_view messages,
                           const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_outcome *outcome = &call.outcome;
    if (messages.size > MAX_MESSAGE_BYTES)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "messages: the size is %" PRIu64 ", and the limit is 2^24", messages.size);
    zk_job job = {.count = digests.count,
                  .plan = plan_hashes,
                  .step = step_hashes,
                  .sharing = {ZK_HASHES, sizeof job}};
    job.operands[DIGESTS] = zk_operand_in_form(outcome, device, "digests", digests, ZK_WRITE,
                                               sizeof(blake2s_words), ZKILN_FORM_BYTES);
    job.operands[MESSAGES] = zk_operand_in_form(outcome, device, "messages", messages, ZK_READ,
                                                messages.size, ZKILN_FORM_BYTES);
    zk_require_count(outcome, &job.operands[MESSAGES], digests.count);
    zk_run(&call, &job);
    return zk_call_end(&call, error);
}
