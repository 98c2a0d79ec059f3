/* Division by x - z. A step takes whole polynomials, and makes each ZK_SHORT_RUN times shorter,
 * level by level, until one run is left. On the way back, the quotient of each level gives every
 * run of the level below the value that Horner's rule would have reached it with. */
#include "src/polynomial/divide.h"

#include "polynomial/shape.h"
#include "src/field/field.h"
#include "zkiln/polynomial.h"

enum { QUOTIENTS, REMAINDERS, POLYNOMIALS, POINTS };

typedef struct {
    zk_job job;
    const zk_field *field;
    uint64_t length;
} divide_job;

static uint64_t runs_in(uint64_t length)
{
    return zk_larger(zk_divide_up(length, ZK_SHORT_RUN), 1);
}

static void plan_division(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const divide_job *division = (const divide_job *)job;
    const uint64_t bytes = division->field->info.bytes;
    plan->max_chunk = zk_field_step(call, job, (division->length + 1) * bytes);
    plan->min_chunk = 1;
    for (uint64_t runs = runs_in(division->length); runs > 1; runs = runs_in(runs))
        plan->scratch[0].per_item += runs * bytes;
}

static void step_division(zk_call *call, zk_job *job, const zk_step *step)
{
    enum { MAX_LEVELS = 8 }; /* ZK_SHORT_RUN to this power is 2^32 */
    const divide_job *division = (const divide_job *)job;
    const zk_module module = {"polynomial", division->field->instance};
    const zk_span points = zk_field_span(job, step, POINTS);
    zk_span levels[MAX_LEVELS + 1] = {step->operands[POLYNOMIALS]};
    zk_runs shapes[MAX_LEVELS];
    zk_span unused = zk_field_scratch(division->field, step->scratch[0]);

    size_t top = 0;
    for (uint64_t length = division->length, exponent = 1;; top++, exponent *= ZK_SHORT_RUN) {
        shapes[top] = (zk_runs){.pitch = length * levels[top].layout.stride,
                                .exponent = exponent,
                                .polynomials = (uint32_t)step->count,
                                .length = (uint32_t)length,
                                .runs = (uint32_t)runs_in(length),
                                .consecutive = true};
        length = shapes[top].runs;
        if (length == 1)
            break;
        levels[top + 1] = unused;
        unused.layout.offset += step->count * length * unused.layout.size;
        ZK_LAUNCH(call, module, "polynomial_evaluate", step->count * length,
                  ZK_SPAN(levels[top + 1]), ZK_SPAN(levels[top]), ZK_SPAN(points),
                  ZK_VALUE(shapes[top]));
    }
    levels[top + 1] = step->operands[REMAINDERS];
    for (size_t level = top + 1; level-- > 0;) {
        const zk_span quotients = level > 0 ? levels[level] : step->operands[QUOTIENTS];
        ZK_LAUNCH(call, module, "polynomial_divide", step->count * shapes[level].runs,
                  ZK_SPAN(quotients), ZK_SPAN(levels[level + 1]), ZK_SPAN(levels[level]),
                  ZK_SPAN(points), ZK_VALUE(shapes[level]));
    }
}

uint64_t zk_polynomial_length(zk_call *call, uint64_t elements, uint64_t count)
{
    const uint64_t length = count ? elements / count : 0;
    if (length * count != elements)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "polynomials: %" PRIu64 " elements do not make %" PRIu64 " of equal length",
                  elements, count);
    if (length > UINT32_MAX)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "polynomials: the length is %" PRIu64 ", and the limit is 2^32 - 1", length);
    return length;
}

zkiln_status zkiln_polynomial_divide(zkiln_device *device, zkiln_field field, zkiln_view quotients,
                                     zkiln_view remainders, zkiln_view polynomials,
                                     zkiln_view points, const zkiln_options *options,
                                     zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    divide_job division = {
        {.count = remainders.count, .in_place = true, .plan = plan_division, .step = step_division},
        .field = zk_require_field(&call, field)};
    if (!division.field)
        return zk_call_end(&call, error);

    zk_operand *operands = division.job.operands;
    operands[QUOTIENTS] = zk_field_operand(&call, division.field, "quotients", quotients, ZK_WRITE);
    operands[REMAINDERS] =
        zk_field_operand(&call, division.field, "remainders", remainders, ZK_WRITE);
    operands[POLYNOMIALS] =
        zk_field_operand(&call, division.field, "polynomials", polynomials, ZK_READ);
    operands[POINTS] =
        zk_field_each_or_all(&call, division.field, "points", points, remainders.count);
    division.length = zk_polynomial_length(&call, polynomials.count, remainders.count);
    zk_require_count(&call.outcome, &operands[QUOTIENTS], polynomials.count);
    operands[QUOTIENTS].per_item = operands[POLYNOMIALS].per_item = division.length;

    /* The points are needed until the end, so only the polynomials can be written over. */
    if (zk_operands_overlap(&operands[REMAINDERS], &operands[QUOTIENTS]))
        zk_record(&call.outcome, ZKILN_ERR_ARGUMENT, "remainders: overlaps quotients");
    call.must_block = zk_operands_overlap(&operands[REMAINDERS], &operands[POINTS]);
    if (call.must_block && !zk_on_host(&operands[REMAINDERS]))
        zk_record(&call.outcome, ZKILN_ERR_ARGUMENT, "remainders: overlaps points");
    zk_run(&call, &division.job);
    return zk_call_end(&call, error);
}
