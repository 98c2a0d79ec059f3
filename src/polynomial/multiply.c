/* Products of polynomials: both factors are padded with zeros and transformed, their values are
 * multiplied, and the result is transformed back. The job has one item. */
#include "src/field/field.h"
#include "src/ntt/ntt.h"
#include "zkiln/polynomial.h"

#define MAX_COEFFICIENTS (UINT64_C(1) << 31)
#define LONG_FACTOR_BYTES (UINT64_C(1) << 28)

enum { PRODUCT, A, B };
enum { FACTORS, FORWARD_TABLES, INVERSE_TABLES };

typedef struct {
    zk_job job;
    const zk_field *field;
    zk_ntt forward;
} multiply_job;

static uint64_t factor_bytes(const multiply_job *product)
{
    return (uint64_t)product->field->info.bytes << product->forward.log_height;
}

static zk_ntt inverse_of(zk_ntt forward)
{
    forward.kind = ZK_NTT_INVERSE;
    forward.order = ZKILN_ORDER_RN;
    return forward;
}

static void plan_product(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    const multiply_job *product = (const multiply_job *)job;
    plan->scratch[FACTORS].per_item = 2 * factor_bytes(product);
    if (job->count == 0)
        return;
    const zk_ntt inverse = inverse_of(product->forward);
    zk_ntt_plan_tables(call, &product->forward, plan, FORWARD_TABLES, allowance);
    zk_ntt_plan_tables(call, &inverse, plan, INVERSE_TABLES, allowance);
}

/* A long product can be cancelled between its transforms. */
static void transform(zk_call *call, const multiply_job *product, const zk_ntt *ntt,
                      const zk_step *step, uint64_t width)
{
    const zk_columns factors = {step->scratch[FACTORS], 0, product->field->info.bytes,
                                factor_bytes(product), true};
    if (factor_bytes(product) >= LONG_FACTOR_BYTES)
        zk_call_checkpoint(call);
    const size_t tables = ntt->kind == ZK_NTT_FORWARD ? FORWARD_TABLES : INVERSE_TABLES;
    zk_ntt_enqueue(call, ntt, &step->scratch[tables], factors, factors, width);
}

static void step_product(zk_call *call, zk_job *job, const zk_step *step)
{
    const multiply_job *product = (const multiply_job *)job;
    const zk_field *field = product->field;
    const zk_span *at = step->operands;
    const zk_span none = {0};
    const zk_span left = zk_field_scratch(field, step->scratch[FACTORS]);
    zk_span right = left;
    right.layout.offset = factor_bytes(product);
    const zk_ntt inverse = inverse_of(product->forward);

    zk_call_fill(call, left.memory, 0, 2 * factor_bytes(product));
    zk_field_enqueue_map(call, field, ZKILN_FIELD_CONVERT, left, at[A], none,
                         job->operands[A].view.count);
    zk_field_enqueue_map(call, field, ZKILN_FIELD_CONVERT, right, at[B], none,
                         job->operands[B].view.count);
    transform(call, product, &product->forward, step, 2);
    zk_field_enqueue_map(call, field, ZKILN_FIELD_MUL, left, left, right,
                         UINT64_C(1) << inverse.log_height);
    transform(call, product, &inverse, step, 1);
    zk_field_enqueue_map(call, field, ZKILN_FIELD_CONVERT, at[PRODUCT], left, none,
                         job->operands[PRODUCT].view.count);
}

zkiln_status zkiln_polynomial_multiply(zkiln_device *device, zkiln_field field, zkiln_view product,
                                       zkiln_view a, zkiln_view b, const zkiln_options *options,
                                       zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    const uint64_t count = a.count && b.count ? a.count + b.count - 1 : 0;
    multiply_job work = {{.count = count > 0, .plan = plan_product, .step = step_product},
                         zk_require_field(&call, field),
                         {.field = field, .kind = ZK_NTT_FORWARD, .order = ZKILN_ORDER_NR}};
    if (!work.field)
        return zk_call_end(&call, error);

    zk_operand *operands = work.job.operands;
    operands[PRODUCT] = zk_field_operand(&call, work.field, "product", product, ZK_WRITE);
    operands[A] = zk_field_operand(&call, work.field, "a", a, ZK_READ);
    operands[B] = zk_field_operand(&call, work.field, "b", b, ZK_READ);
    operands[PRODUCT].per_item = operands[A].per_item = operands[B].per_item = 0;
    if (zk_require_count(&call.outcome, &operands[PRODUCT], count) &&
        (count <= MAX_COEFFICIENTS ||
         zk_refuse(&call.outcome, "product: the count is %" PRIu64 ", and the limit is 2^31",
                   count))) {
        while (count > UINT64_C(1) << work.forward.log_height)
            work.forward.log_height++;
        zk_root_of_unity(&call.outcome, &work.forward.root, field, ZKILN_ROOTS_USUAL,
                         work.forward.log_height, "product");
    }
    zk_run(&call, &work.job);
    return zk_call_end(&call, error);
}
