/* Bit reversal and transposition. */
#include "src/ntt/reorder.h"

#include "ntt/reorder_shape.h"
#include "zkiln/ntt.h"

static const zk_module MODULE = {"reorder", ""};

static bool patch_fits(const zkiln_device *device, uint64_t words, uint32_t runs_log,
                       uint32_t items_log)
{
    return ((UINT64_C(1) << items_log) + 1) * words << runs_log <=
           (uint64_t)ZK_PATCH_WORDS_PER_ITEM * device->can.group_size;
}

static zk_reorder_side side_of(const zkiln_device *device, zk_grid grid, uint64_t words,
                               uint32_t items_log)
{
    return (zk_reorder_side){
        grid, items_log, zk_ceiling_log(zk_smaller(words << items_log, device->can.group_size))};
}

void zk_enqueue_reversal(zk_call *call, zk_columns to, zk_columns from, uint32_t height_log,
                         uint64_t width, uint64_t element_bytes)
{
    /* Packed rows are cut into items as long as still make a patch of 8 by 8. */
    const zkiln_device *device = call->device;
    const uint64_t row_words = width * element_bytes / sizeof(uint32_t);
    uint64_t words = element_bytes / sizeof(uint32_t);
    if (to.column_stride == element_bytes && from.column_stride == element_bytes) {
        words = zk_smaller(row_words, zk_larger(device->can.group_size / 2, words));
        to.column_stride = from.column_stride = words * sizeof(uint32_t);
    }
    uint32_t side_log = 0;
    while (side_log < height_log / 2 && patch_fits(device, words, side_log + 1, side_log + 1))
        side_log++;

    const uint64_t items = zk_divide_up(row_words, words);
    const zk_reorder_shape shape = {.to = side_of(device, zk_grid_of(to), words, side_log),
                                    .from = side_of(device, zk_grid_of(from), words, side_log),
                                    .height_log = height_log,
                                    .width = (uint32_t)items,
                                    .words = (uint32_t)words,
                                    .last_words = (uint32_t)(row_words - (items - 1) * words),
                                    .columns_first = from.column_stride < from.row_stride};
    ZK_LAUNCH(call, MODULE, "bit_reverse",
              items * device->can.group_size << (height_log - 2 * side_log), ZK_VALUE(to.memory),
              ZK_VALUE(from.memory), ZK_VALUE(shape));
}

static void step_reversal(zk_call *call, zk_job *job, const zk_step *step)
{
    const zk_column_job *own = (const zk_column_job *)job;
    zk_enqueue_reversal(
        call, zk_step_columns(own, step, ZK_OUTPUT), zk_step_columns(own, step, ZK_INPUT),
        zk_ceiling_log(own->matrices[ZK_INPUT].height), step->count, own->element_bytes);
}

static bool require_same_form(zk_outcome *outcome, zkiln_matrix output, zkiln_matrix input)
{
    if (output.elements.form != input.elements.form)
        zk_refuse_form(outcome, "output", output.elements.form,
                       zkiln_form_name(input.elements.form));
    return zk_ok(outcome);
}

zkiln_status zkiln_bit_reverse(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                               zkiln_matrix input, const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_column_job job = {.job = {.in_place = true, .plan = zk_plan_columns, .step = step_reversal}};
    if (zk_column_job_begin(&call, &job, field, output, input) &&
        require_same_form(&call.outcome, output, input) &&
        zk_require_heights(&call.outcome, &job, false))
        zk_column_job_run(&call, &job);
    return zk_call_end(&call, error);
}

static zk_grid flipped(zk_columns matrix)
{
    return (zk_grid){matrix.offset, matrix.column_stride, matrix.row_stride};
}

/* A patch is square if the matrix is large enough both ways, and otherwise as long as fits. */
static void launch_transposition(zk_call *call, zk_memory to, zk_grid to_grid, zk_memory from,
                                 zk_grid from_grid, zk_reorder_shape shape)
{
    const zkiln_device *device = call->device;
    uint32_t rows_log = 0;
    uint32_t columns_log = 0;
    for (uint32_t turn = 0; turn < zk_ceiling_log(ZK_PATCH_WORDS_PER_ITEM * ZK_MAX_GROUP_SIZE);
         turn++) {
        columns_log += columns_log < zk_ceiling_log(shape.width) &&
                       patch_fits(device, shape.words, rows_log, columns_log + 1);
        rows_log += rows_log < zk_ceiling_log(shape.height) &&
                    patch_fits(device, shape.words, rows_log + 1, columns_log);
    }
    shape.to = side_of(device, to_grid, shape.words, rows_log);
    shape.from = side_of(device, from_grid, shape.words, columns_log);

    const uint64_t groups = zk_divide_up(shape.height, UINT64_C(1) << rows_log) *
                            zk_divide_up(shape.width, UINT64_C(1) << columns_log);
    ZK_LAUNCH(call, MODULE, "transpose", groups * device->can.group_size, ZK_VALUE(to),
              ZK_VALUE(from), ZK_VALUE(shape));
}

/* To the job, a transposition is a copy from one major to the other. */
static void step_transposition(zk_call *call, zk_job *job, const zk_step *step)
{
    const zk_column_job *own = (const zk_column_job *)job;
    const zk_columns to = zk_step_columns(own, step, ZK_OUTPUT);
    const zk_columns from = zk_step_columns(own, step, ZK_INPUT);
    const bool by_rows = own->matrices[ZK_INPUT].major == ZKILN_ROW_MAJOR;
    const uint64_t height = own->matrices[ZK_INPUT].height;
    const zk_reorder_shape shape = {.height = (uint32_t)(by_rows ? height : step->count),
                                    .width = (uint32_t)(by_rows ? step->count : height),
                                    .words = (uint32_t)(own->element_bytes / sizeof(uint32_t))};
    launch_transposition(call, to.memory, by_rows ? flipped(to) : zk_grid_of(to), from.memory,
                         by_rows ? zk_grid_of(from) : flipped(from), shape);
}

/* The same items, seen as the transposed matrix. */
static void flip(zkiln_matrix *matrix)
{
    *matrix = (zkiln_matrix){matrix->elements, matrix->width, matrix->height,
                             .major = matrix->major == ZKILN_ROW_MAJOR ? ZKILN_COLUMN_MAJOR
                                                                       : ZKILN_ROW_MAJOR};
}

zkiln_status zkiln_transpose(zkiln_device *device, zkiln_field field, zkiln_matrix output,
                             zkiln_matrix input, const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_outcome *outcome = &call.outcome;
    zk_column_job job = {.job = {.plan = zk_plan_columns, .step = step_transposition}};
    if (!zk_column_job_begin(&call, &job, field, output, input) ||
        !require_same_form(outcome, output, input))
        return zk_call_end(&call, error);
    if (output.height != input.width || output.width != input.height)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "output: is %" PRIu64 " by %" PRIu64 ", and must be %" PRIu64 " by %" PRIu64,
                  output.height, output.width, input.width, input.height);
    if (output.major != input.major)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "output: the major must be that of the input");

    /* Steps go along the longer side, so that a column has at most 2^24 elements. */
    flip(&job.matrices[input.width >= input.height ? ZK_OUTPUT : ZK_INPUT]);
    if (zk_call_ok(&call))
        zk_column_job_run(&call, &job);
    return zk_call_end(&call, error);
}
