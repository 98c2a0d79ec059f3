/* Evaluation of the columns or the rows of a matrix, as polynomials.
 *
 * A job walks along the longer side. So a step has either some whole polynomials, or some
 * coefficients of them all, whose values it adds to those of the steps before.
 */
#include "polynomial/shape.h"
#include "src/field/field.h"
#include "zkiln/polynomial.h"

enum { VALUES, COEFFICIENTS, POINTS };
enum { EVEN_LEVELS, ODD_LEVELS, POWERS };

/* Runs are long if that still leaves this many for each lane of the device. */
enum { RUNS_PER_LANE = 8 };

typedef struct {
    zk_job job;
    const zk_field *field;
    zkiln_matrix matrix; /* with a row for each of the job's items */
    bool rows_are_polynomials;
    uint64_t first_run; /* the most coefficients in a run of the first level */
} evaluate_job;

static zkiln_matrix transposed(zkiln_matrix matrix)
{
    const uint64_t height = matrix.height;
    matrix.height = matrix.width;
    matrix.width = height;
    matrix.major = matrix.major == ZKILN_ROW_MAJOR ? ZKILN_COLUMN_MAJOR : ZKILN_ROW_MAJOR;
    return matrix;
}

static bool uses_powers(const evaluate_job *evaluation)
{
    const zk_operand *operands = evaluation->job.operands;
    return operands[COEFFICIENTS].view.size < evaluation->field->info.bytes &&
           operands[POINTS].view.count == 1;
}

static void plan_evaluation(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    evaluate_job *evaluation = (evaluate_job *)job;
    const uint64_t bytes = evaluation->field->info.bytes;
    const uint64_t width = evaluation->matrix.width;
    const uint64_t row_bytes = width * job->operands[COEFFICIENTS].view.size;
    plan->max_chunk = zk_field_step(call, job, zk_larger(row_bytes, bytes));
    plan->min_chunk = 1;

    const uint64_t elements = zk_smaller(plan->max_chunk, job->count) * width;
    uint64_t run = elements / zk_device_lanes(call->device) / RUNS_PER_LANE;
    evaluation->first_run = run = zk_larger(zk_smaller(run, ZK_LONG_RUN), ZK_SHORT_RUN);
    const uint64_t length = evaluation->rows_are_polynomials ? width : job->count;
    for (size_t level = EVEN_LEVELS; level <= ODD_LEVELS && run < length; level++) {
        if (evaluation->rows_are_polynomials) {
            plan->scratch[level].per_item = zk_divide_up(width, run) * bytes;
        } else {
            plan->scratch[level].per_item = zk_divide_up(width * bytes, run);
            plan->scratch[level].fixed = width * bytes;
        }
        run *= ZK_SHORT_RUN;
    }
    if (uses_powers(evaluation))
        plan->scratch[POWERS].fixed = ZK_LONG_RUN * bytes;
}

/* The step's polynomials. It makes the stride of `from` that between two coefficients. */
static zk_runs first_level(const evaluate_job *evaluation, const zk_step *step, zk_span *from)
{
    const uint64_t width = evaluation->matrix.width;
    const bool by_rows = evaluation->rows_are_polynomials;
    const bool row_major = evaluation->matrix.major == ZKILN_ROW_MAJOR;
    const uint64_t down = from->layout.stride * (row_major ? width : 1);
    const uint64_t across = row_major ? from->layout.stride : from->row_pitch;
    from->layout.stride = by_rows ? across : down;
    return (zk_runs){.pitch = by_rows ? down : across,
                     .polynomials = (uint32_t)(by_rows ? step->count : width),
                     .length = (uint32_t)(by_rows ? width : step->count),
                     .interleaved = by_rows != row_major};
}

/* Run r of n has the coefficients r, r + n, ..., so it is a polynomial in z^n, and the values of
 * the runs are the coefficients of one in z. */
static void step_evaluation(zk_call *call, zk_job *job, const zk_step *step)
{
    const evaluate_job *evaluation = (const evaluate_job *)job;
    const zk_module module = {"polynomial", evaluation->field->instance};
    const uint64_t bytes = evaluation->field->info.bytes;
    const zk_span points = zk_field_span(job, step, POINTS);
    zk_span from = step->operands[COEFFICIENTS];
    zk_runs shape = first_level(evaluation, step, &from);

    for (uint32_t level = 0; shape.runs != 1; level++) {
        const uint64_t run = level == 0 ? evaluation->first_run : ZK_SHORT_RUN;
        shape.exponent = shape.runs = (uint32_t)zk_larger(zk_divide_up(shape.length, run), 1);
        const bool last = shape.runs == 1;
        shape.skipped = last && !evaluation->rows_are_polynomials ? step->first : 0;
        const zk_span to = last ? step->operands[VALUES]
                                : zk_field_scratch(evaluation->field, step->scratch[level % 2]);
        const uint64_t items = (uint64_t)shape.polynomials * shape.runs;

        if (level == 0 && uses_powers(evaluation)) {
            ZK_LAUNCH(call, module, "polynomial_powers", ZK_LONG_RUN,
                      ZK_VALUE(step->scratch[POWERS]), ZK_SPAN(points), ZK_VALUE(shape.exponent));
            ZK_LAUNCH(call, module, "polynomial_evaluate_base", items, ZK_SPAN(to), ZK_SPAN(from),
                      ZK_SPAN(points), ZK_VALUE(step->scratch[POWERS]), ZK_VALUE(shape));
        } else {
            ZK_LAUNCH(call, module, "polynomial_evaluate", items, ZK_SPAN(to), ZK_SPAN(from),
                      ZK_SPAN(points), ZK_VALUE(shape));
        }
        from = to;
        from.layout.stride = bytes * (shape.interleaved ? shape.polynomials : 1);
        shape.pitch = bytes * (shape.interleaved ? 1 : shape.runs);
        shape.length = shape.runs;
    }
}

/* The polynomials are the columns of the matrix, or with `combine` its rows. */
static zkiln_status evaluate(zkiln_device *device, zkiln_field field, zkiln_view values,
                             zkiln_matrix matrix, zkiln_view points, bool combine,
                             const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    evaluate_job evaluation = {.job = {.plan = plan_evaluation, .step = step_evaluation},
                               .field = zk_require_field(&call, field)};
    if (!evaluation.field)
        return zk_call_end(&call, error);

    zk_operand *operands = evaluation.job.operands;
    const uint32_t size = zk_field_input_bytes(evaluation.field, matrix.elements);
    const uint64_t count = combine ? matrix.height : matrix.width;
    const uint64_t length = combine ? matrix.width : matrix.height;
    zk_operand_of_matrix(&call.outcome, device, "polynomials", &matrix, ZK_READ, size);
    operands[VALUES] =
        zk_field_operand(&call, evaluation.field, combine ? "results" : "values", values, ZK_WRITE);
    zk_require_count(&call.outcome, &operands[VALUES], count);
    operands[POINTS] = zk_field_each_or_all(&call, evaluation.field, combine ? "alpha" : "points",
                                            points, combine ? 1 : count);

    evaluation.rows_are_polynomials = count >= length || count == 0;
    evaluation.matrix = evaluation.rows_are_polynomials == combine ? matrix : transposed(matrix);
    evaluation.job.count = evaluation.matrix.height;
    operands[COEFFICIENTS] = zk_operand_of_matrix(&call.outcome, device, "polynomials",
                                                  &evaluation.matrix, ZK_READ, size);
    if (!evaluation.rows_are_polynomials)
        operands[VALUES].per_item = operands[POINTS].per_item = 0;
    zk_run(&call, &evaluation.job);
    return zk_call_end(&call, error);
}

zkiln_status zkiln_polynomial_evaluate(zkiln_device *device, zkiln_field field, zkiln_view values,
                                       zkiln_matrix polynomials, zkiln_view points,
                                       const zkiln_options *options, zkiln_error *error)
{
    return evaluate(device, field, values, polynomials, points, false, options, error);
}

zkiln_status zkiln_polynomial_combine(zkiln_device *device, zkiln_field field, zkiln_view results,
                                      zkiln_matrix polynomials, zkiln_view alpha,
                                      const zkiln_options *options, zkiln_error *error)
{
    return evaluate(device, field, results, polynomials, alpha, true, options, error);
}
