/* SP1's commitment, which binds a root to the shape of its matrices. */
#include "src/merkle/gather.h"
#include "src/merkle/scheme.h"

enum { COMMITMENT, ROOT };

typedef struct {
    zk_job job;
    const zk_scheme *scheme;
    zk_digest shape;
} bind_job;

static void plan_bind(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)call, (void)job, (void)allowance;
    plan->max_chunk = 1;
}

static void step_bind(zk_call *call, zk_job *job, const zk_step *step)
{
    const bind_job *bind = (const bind_job *)job;
    ZK_LAUNCH(call, ((zk_module){"merkle", bind->scheme->instance}), "merkle_commitment", 1,
              ZK_SPAN(step->operands[COMMITMENT]), ZK_SPAN(step->operands[ROOT]),
              ZK_VALUE(bind->shape));
}

zkiln_status zkiln_merkle_sp1_commitment(zkiln_device *device, zkiln_merkle_scheme scheme,
                                         zkiln_view commitment, zkiln_view root,
                                         uint32_t log_height, uint32_t width,
                                         const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_outcome *outcome = &call.outcome;
    bind_job bind = {
        {.count = 1, .plan = plan_bind, .step = step_bind}, zk_scheme_of(scheme), {{0}}};
    if ((!bind.scheme || !bind.scheme->bind) &&
        !zk_refuse(outcome, "scheme: %d is not one of SP1's", (int)scheme))
        return zk_call_end(&call, error);

    zk_operand *operands = bind.job.operands;
    operands[COMMITMENT] = zk_operand_of_elements(outcome, device, "commitment", commitment,
                                                  ZK_WRITE, sizeof(zk_digest));
    operands[ROOT] =
        zk_operand_of_elements(outcome, device, "root", root, ZK_READ, sizeof(zk_digest));
    zk_require_count(outcome, &operands[COMMITMENT], 1);
    zk_require_count(outcome, &operands[ROOT], 1);
    const uint32_t numbers[] = {log_height, width};
    const zk_grid plain_row = {.column_pitch = sizeof *numbers, .width = ZK_COUNT(numbers)};
    bind.shape = bind.scheme->hash_row((const uint8_t *)numbers, plain_row);

    if (call.options.stream || !zk_on_host(&operands[COMMITMENT]) || !zk_on_host(&operands[ROOT]))
        zk_run(&call, &bind.job);
    else if (zk_call_working(&call))
        bind.scheme->bind(commitment.data, zk_operand_layout(&operands[COMMITMENT]), root.data,
                          zk_operand_layout(&operands[ROOT]), bind.shape);
    return zk_call_end(&call, error);
}
