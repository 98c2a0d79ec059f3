#include "src/ntt/columns.h"

/* The kernels number the rows in 32 bits. */
#define MAX_HEIGHT (UINT64_C(1) << 32)

/* Even a short column may take two groups, and a launch has fewer than 2^32 work-items. */
enum { MAX_STEP_COLUMNS = 1 << 23 };

/* Fewer columns of a row-major matrix would waste most of each access to it. */
enum { ROW_MAJOR_STEP_BYTES = 256, ROW_MAJOR_GRANULE_BYTES = 32 };

bool zk_column_job_begin(zk_call *call, zk_column_job *job, zkiln_field field, zkiln_matrix output,
                         zkiln_matrix input)
{
    const zkiln_field_info *info = zkiln_field_describe(field);
    if (!info)
        return zk_refuse(&call->outcome, "field: %d is not a zkiln_field", (int)field);
    job->matrices[ZK_OUTPUT] = output;
    job->matrices[ZK_INPUT] = input;
    job->element_bytes = info->bytes;
    job->job.operands[ZK_OUTPUT] = zk_operand_of_matrix(&call->outcome, call->device, "output",
                                                        &output, ZK_WRITE, info->bytes);
    job->job.operands[ZK_INPUT] =
        zk_operand_of_matrix(&call->outcome, call->device, "input", &input, ZK_READ, info->bytes);
    return zk_call_ok(call);
}

static bool require_height(zk_outcome *outcome, const char *name, uint64_t height)
{
    return (height != 0 && (height & (height - 1)) == 0) ||
           zk_refuse(outcome, "%s: the height is %" PRIu64 ", and must be a power of two", name,
                     height);
}

bool zk_require_heights(zk_outcome *outcome, const zk_column_job *job, bool taller)
{
    const zkiln_matrix *output = &job->matrices[ZK_OUTPUT];
    const zkiln_matrix *input = &job->matrices[ZK_INPUT];
    if (!require_height(outcome, "input", input->height) ||
        !require_height(outcome, "output", output->height))
        return false;
    if (output->width != input->width)
        return zk_refuse(outcome, "output: the width is %" PRIu64 ", and must be %" PRIu64,
                         output->width, input->width);
    return output->height == input->height || (taller && output->height > input->height) ||
           zk_refuse(outcome, "output: the height is %" PRIu64 ", and must be %s%" PRIu64,
                     output->height, taller ? "at least " : "", input->height);
}

static bool is_row_major(const zkiln_matrix *matrix)
{
    return matrix->major == ZKILN_ROW_MAJOR && matrix->width > 1;
}

void zk_plan_columns(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const zk_column_job *own = (const zk_column_job *)job;
    const zkiln_matrix *output = &own->matrices[ZK_OUTPUT];
    const uint64_t column_bytes = zk_larger(output->height, 1) * own->element_bytes;
    const bool streams = zk_job_streams(job) && !call->enqueue_only;
    plan->max_chunk = zk_device_step(call->device, streams ? 1 << 20 : 1 << 25) / column_bytes;
    plan->min_chunk = 1;
    if (is_row_major(output) || is_row_major(&own->matrices[ZK_INPUT])) {
        plan->max_chunk = zk_larger(plan->max_chunk, ROW_MAJOR_STEP_BYTES / own->element_bytes);
        plan->granule = ROW_MAJOR_GRANULE_BYTES / own->element_bytes;
    }
    plan->max_chunk =
        zk_smaller(plan->max_chunk, zk_smaller(ZK_MAX_STEP_BYTES / column_bytes, MAX_STEP_COLUMNS));
}

/* Whether the input is the first rows of the output, perhaps all of them. */
static bool input_starts_output(const zk_column_job *job)
{
    const zkiln_matrix *output = &job->matrices[ZK_OUTPUT];
    const zkiln_matrix *input = &job->matrices[ZK_INPUT];
    zk_operand start = job->job.operands[ZK_OUTPUT];
    start.view.count = input->elements.count;
    return zk_operands_coincide(&start, &job->job.operands[ZK_INPUT]) &&
           output->width == input->width && is_row_major(output) == is_row_major(input) &&
           (output->height == input->height || is_row_major(input) || input->width == 1);
}

void zk_column_job_run(zk_call *call, zk_column_job *job)
{
    zk_operand *operands = job->job.operands;
    const uint64_t height = job->matrices[ZK_OUTPUT].height;
    if (height > MAX_HEIGHT)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "output: the height is %" PRIu64 ", and the limit is 2^32", height);
    if (operands[ZK_OUTPUT].view.count == 0 && !call->device)
        return;
    for (size_t i = ZK_OUTPUT; i <= ZK_INPUT; i++) {
        const zkiln_matrix *matrix = &job->matrices[i];
        operands[i].per_item = is_row_major(matrix) ? 1 : matrix->height;
        operands[i].rows = is_row_major(matrix) ? zk_larger(matrix->height, 1) : 1;
    }
    job->job.count = height ? job->matrices[ZK_INPUT].width : 0;

    if (job->job.in_place && input_starts_output(job)) {
        job->job.shares_copy =
            zk_on_host(&operands[ZK_INPUT]) && job->matrices[ZK_INPUT].height == height;
        if (!zk_on_host(&operands[ZK_INPUT])) {
            operands[ZK_INPUT].view.count = operands[ZK_OUTPUT].view.count; /* so they coincide */
            operands[ZK_INPUT].rows = operands[ZK_OUTPUT].rows;
        }
    } else {
        job->job.in_place = false;
    }
    zk_run(call, &job->job);
}

zk_columns zk_step_columns(const zk_column_job *job, const zk_step *step, size_t which)
{
    const zk_span *span = &step->operands[which];
    const zkiln_matrix *matrix = &job->matrices[which];
    const uint64_t stride = span->layout.stride;
    return (zk_columns){
        span->memory, span->layout.offset, is_row_major(matrix) ? span->row_pitch : stride,
        is_row_major(matrix) ? stride : matrix->height * stride, span->layout.montgomery};
}
