/* The fold of FRI. A job's item is a pair of values. */
#include "polynomial/shape.h"
#include "src/field/field.h"
#include "src/ntt/ntt.h"
#include "zkiln/polynomial.h"

enum { FOLDED, VALUES, BETA };

typedef struct {
    zk_job job;
    const zk_field *field;
    uint32_t bits; /* of the index of a pair, and at least those of a group's tile */
    zk_element inverse_root;
} fold_job;

static void plan_fold(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    plan->max_chunk = zk_field_step(call, job, ((const fold_job *)job)->field->info.bytes);
}

static void step_fold(zk_call *call, zk_job *job, const zk_step *step)
{
    const fold_job *fold = (const fold_job *)job;
    const zk_module module = {"polynomial", fold->field->instance};
    const uint64_t group = call->device->can.group_size;
    const uint64_t tile = group << ZK_LOG_FOLDS;
    const zk_span *at = step->operands;
    ZK_LAUNCH(call, module, "fri_fold",
              zk_divide_up(step->first % tile + step->count, tile) * group, ZK_SPAN(at[FOLDED]),
              ZK_SPAN(at[VALUES]), ZK_SPAN(at[BETA]), ZK_VALUE(fold->inverse_root),
              ZK_VALUE(fold->bits), ZK_U32(step->first), ZK_U32(step->count));
}

static void choose_root(zk_call *call, fold_job *fold, zkiln_field field, uint64_t count)
{
    if (count < 2 || count > UINT64_C(1) << 32 || (count & (count - 1)) != 0) {
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "values: the count is %" PRIu64 ", and must be a power of two from 2 to 2^32",
                  count);
        return;
    }
    zk_element root;
    fold->bits = (uint32_t)__builtin_ctzll(zk_larger(count / 2, ZK_MAX_GROUP_SIZE << ZK_LOG_FOLDS));
    if (zk_root_of_unity(&call->outcome, &root, field, ZKILN_ROOTS_USUAL, fold->bits + 1, "values"))
        fold->inverse_root = zk_inverse_root(field, root, fold->bits + 1);
}

zkiln_status zkiln_fri_fold(zkiln_device *device, zkiln_field field, zkiln_view folded,
                            zkiln_view values, zkiln_view beta, const zkiln_options *options,
                            zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    fold_job fold = {{.count = values.count / 2, .plan = plan_fold, .step = step_fold},
                     .field = zk_require_field(&call, field)};
    if (!fold.field)
        return zk_call_end(&call, error);

    zk_operand *operands = fold.job.operands;
    operands[FOLDED] = zk_field_operand(&call, fold.field, "folded", folded, ZK_WRITE);
    operands[VALUES] = zk_field_operand(&call, fold.field, "values", values, ZK_READ);
    operands[VALUES].per_item = 2;
    operands[BETA] = zk_field_each_or_all(&call, fold.field, "beta", beta, 1);
    choose_root(&call, &fold, field, values.count);
    zk_require_count(&call.outcome, &operands[FOLDED], fold.job.count);
    zk_run(&call, &fold.job);
    return zk_call_end(&call, error);
}
