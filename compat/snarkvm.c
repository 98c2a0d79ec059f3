#include "zkiln-snarkvm.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "shared.h"

#define FR ZKILN_BLS12_377_FR

enum { LOG_ELEMENT_BYTES = 5, ELEMENT_BYTES = 1 << LOG_ELEMENT_BYTES, MAX_LOG_SIZE = 32 };

/* The first failure is kept, and no later step runs. */
typedef struct call {
    zkiln_device *device;
    zkiln_status status;
    zkiln_error error;
} call;

typedef struct factors {
    const char *name;
    size_t count;
    const void *const *elements;
    const size_t *lengths;
} factors;

static bool ok(const call *c)
{
    return c->status == ZKILN_OK;
}

__attribute__((format(printf, 2, 3))) static void refuse(call *c, const char *format, ...)
{
    if (!ok(c))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(c->error.message, sizeof c->error.message, format, arguments);
    va_end(arguments);
    c->status = ZKILN_ERR_ARGUMENT;
}

static call begin(void)
{
    call c = {0};
    c.status = zk_snarkvm_device(&c.device, &c.error);
    return c;
}

static snarkvm_error end(const call *c)
{
    return (snarkvm_error){(int)c->status, ok(c) ? NULL : strdup(c->error.message)};
}

static uint64_t domain_size(call *c, uint32_t log_size)
{
    if (log_size <= MAX_LOG_SIZE)
        return UINT64_C(1) << log_size;
    refuse(c, "log_size: is %" PRIu32 ", and the limit is %d", log_size, MAX_LOG_SIZE);
    return 0;
}

static zkiln_view host_elements(const void *elements, uint64_t count)
{
    return zkiln_host_view(elements, count, ZKILN_FORM_MONTGOMERY);
}

static void transform(call *c, snarkvm_direction direction, zkiln_view elements,
                      zkiln_ntt_params params)
{
    const zkiln_matrix column = {
        .elements = elements, .height = elements.count, .width = 1, .major = ZKILN_COLUMN_MAJOR};
    params.roots = ZKILN_ROOTS_SNARKVM;
    if (ok(c))
        c->status = (direction == SNARKVM_FORWARD ? zkiln_ntt : zkiln_inverse_ntt)(
            c->device, FR, column, column, &params, NULL, &c->error);
}

snarkvm_error snarkvm_msm(void *result, const void *points, size_t count, const void *scalars,
                          size_t stride)
{
    call c = begin();
    zkiln_view bases = zkiln_host_view(points, count, ZKILN_FORM_FLAG01);
    bases.stride = stride;
    if (stride == 0) /* to a view, that would mean packed */
        refuse(&c, "stride: must not be 0");
    if (ok(&c))
        c.status =
            zkiln_msm(c.device, ZKILN_BLS12_377_G1, zkiln_host_view(result, 1, ZKILN_FORM_JACOBIAN),
                      bases, zkiln_host_view(scalars, count, ZKILN_FORM_PLAIN), NULL, &c.error);
    return end(&c);
}

snarkvm_error snarkvm_ntt(void *elements, uint32_t log_size, zkiln_order order,
                          snarkvm_direction direction, snarkvm_ntt_type type)
{
    static const uint8_t coset_shift[ELEMENT_BYTES] = {22};
    call c = begin();
    zkiln_ntt_params params = {.order = order};
    if (direction != SNARKVM_FORWARD && direction != SNARKVM_INVERSE)
        refuse(&c, "direction: is %d, and must be 0 or 1", (int)direction);
    if (type == SNARKVM_COSET)
        params.shift = zkiln_host_view(coset_shift, 1, ZKILN_FORM_PLAIN);
    else if (type != SNARKVM_STANDARD)
        refuse(&c, "type: is %d, and must be 0 or 1", (int)type);
    transform(&c, direction, host_elements(elements, domain_size(&c, log_size)), params);
    return end(&c);
}

static void check_factors(call *c, const factors *list, uint64_t shortest, uint64_t longest)
{
    if (list->count > 0 && (!list->elements || !list->lengths)) {
        refuse(c, "%s: the arrays must not be NULL", list->name);
        return;
    }
    for (size_t i = 0; i < list->count && ok(c); i++)
        if (list->lengths[i] < shortest || list->lengths[i] > longest)
            refuse(c, "%s: item %zu has %zu elements, in a domain of %" PRIu64, list->name, i,
                   list->lengths[i], longest);
}

static zkiln_view as_bytes(zkiln_view elements)
{
    elements.count *= ELEMENT_BYTES;
    elements.form = ZKILN_FORM_BYTES;
    return elements;
}

static void copy(call *c, zkiln_view to, zkiln_view from)
{
    if (ok(c))
        c->status = zkiln_copy(c->device, as_bytes(to), as_bytes(from), NULL, &c->error);
}

static void map(call *c, zkiln_field_op op, zkiln_view results, zkiln_view a)
{
    if (ok(c))
        c->status = zkiln_field_map(c->device, FR, op, results, a, results, NULL, &c->error);
}

/* Puts factor i at the start of `to`, and zeros after it. */
static void upload(call *c, zkiln_view to, const factors *list, size_t i)
{
    static const uint8_t zero[ELEMENT_BYTES];
    zkiln_view rest = to;
    to.count = list->lengths[i];
    rest.offset += to.count * ELEMENT_BYTES;
    rest.count -= to.count;
    copy(c, to, host_elements(list->elements[i], to.count));
    if (rest.count > 0)
        map(c, ZKILN_FIELD_CONVERT, rest, host_elements(zero, 1));
}

/* A step that writes the product may have got halfway, over the caller's zeros. */
static void restore_on_failure(const call *c, zkiln_view product)
{
    if (!ok(c))
        memset(product.data, 0, product.count * ELEMENT_BYTES);
}

/* Two polynomials, of which neither is empty, and whose product does not wrap around. */
static void multiply_pair(call *c, void *product, const factors *pair)
{
    const zkiln_view a = host_elements(pair->elements[0], pair->lengths[0]);
    const zkiln_view b = host_elements(pair->elements[1], pair->lengths[1]);
    const zkiln_view result = host_elements(product, a.count + b.count - 1);

    c->status = zkiln_polynomial_multiply(c->device, FR, result, a, b, NULL, &c->error);
    restore_on_failure(c, result);
}

/* The buffer holds the values of the product so far, and then those of the next factor. */
static void multiply_in(call *c, zkiln_buffer *buffer, zkiln_view result,
                        const factors *polynomials, const factors *evaluations)
{
    const uint64_t n = result.count;
    const zkiln_view product = zkiln_buffer_view(buffer, 0, n, ZKILN_FORM_MONTGOMERY);
    const zkiln_view next = zkiln_buffer_view(buffer, n * ELEMENT_BYTES, n, ZKILN_FORM_MONTGOMERY);
    /* Values may stay in bit-reversed order, unless some come in natural order. */
    const bool natural = evaluations->count > 0;

    for (size_t i = 0; i < polynomials->count + evaluations->count && ok(c); i++) {
        const zkiln_view values = i == 0 ? product : next;
        if (i < polynomials->count) {
            upload(c, values, polynomials, i);
            transform(c, SNARKVM_FORWARD, values,
                      (zkiln_ntt_params){.order = natural ? ZKILN_ORDER_NN : ZKILN_ORDER_NR});
        } else {
            upload(c, values, evaluations, i - polynomials->count);
        }
        if (i > 0)
            map(c, ZKILN_FIELD_MUL, product, next);
    }
    transform(c, SNARKVM_INVERSE, product,
              (zkiln_ntt_params){.order = natural ? ZKILN_ORDER_NN : ZKILN_ORDER_RN});
    if (ok(c)) {
        copy(c, result, product);
        restore_on_failure(c, result);
    }
}

snarkvm_error snarkvm_polymul(void *product, size_t polynomial_count,
                              const void *const *polynomials, const size_t *polynomial_lengths,
                              size_t evaluation_count, const void *const *evaluations,
                              const size_t *evaluation_lengths, uint32_t log_size)
{
    const factors coefficients = {"polynomials", polynomial_count, polynomials, polynomial_lengths};
    const factors values = {"evaluations", evaluation_count, evaluations, evaluation_lengths};
    call c = begin();
    const uint64_t n = domain_size(&c, log_size);
    const uint32_t log_bytes = log_size + LOG_ELEMENT_BYTES + 1;
    zkiln_buffer *buffer;

    check_factors(&c, &coefficients, 0, n);
    check_factors(&c, &values, n, n);
    if (!product)
        refuse(&c, "product: must not be NULL");
    if (!product || !ok(&c) || (polynomial_count == 0 && evaluation_count == 0))
        return end(&c);

    const size_t *lengths = polynomial_lengths;
    if (polynomial_count == 2 && evaluation_count == 0 && lengths[0] > 0 && lengths[1] > 0 &&
        lengths[0] + lengths[1] <= n) {
        multiply_pair(&c, product, &coefficients);
        return end(&c);
    }
    c.status = zk_snarkvm_take_buffer(&buffer, log_bytes, &c.error);
    if (ok(&c)) {
        multiply_in(&c, buffer, host_elements(product, n), &coefficients, &values);
        zk_snarkvm_return_buffer(buffer, log_bytes);
    }
    return end(&c);
}
