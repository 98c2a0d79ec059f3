/* The functions of libzkiln-snarkvm. This file stands in for compat/shared.c, so that they run on
 * the device under test and keep nothing. The Rust tests call the whole library. */
#include <pthread.h>
#include <stdlib.h>

#include "compat/shared.h"
#include "compat/zkiln-snarkvm.h"
#include "msm_problem.h"
#include "suites.h"
#include "tests/faults/faulty.h"
#include "tests/model/ntt.h"

#define FR field_of(ZKILN_BLS12_377_FR)
#define G1 group_of(ZKILN_BLS12_377_G1)

enum { POINT_BYTES = 104, RESULT_BYTES = 144, MAX_FACTORS = 5, THREAD_COUNT = 8 };

zkiln_status zk_snarkvm_device(zkiln_device **device, zkiln_error *error)
{
    (void)error;
    *device = test_device;
    return ZKILN_OK;
}

zkiln_status zk_snarkvm_take_buffer(zkiln_buffer **buffer, uint32_t log_bytes, zkiln_error *error)
{
    return zkiln_buffer_create(test_device, buffer, UINT64_C(1) << log_bytes, error);
}

void zk_snarkvm_return_buffer(zkiln_buffer *buffer, uint32_t log_bytes)
{
    (void)log_bytes;
    zkiln_buffer_destroy(buffer);
}

/* One call, with what its output holds before it and after it. */
typedef struct request {
    enum { MSM, NTT, POLYMUL } function;
    size_t bytes;
    const uint8_t *before, *after;
    const void *inputs[MAX_FACTORS];
    size_t lengths[MAX_FACTORS];
    size_t stride, polynomials, evaluations;
    uint32_t log_size;
    unsigned order, direction, type;
} request;

static uint8_t *encode(const number *values, size_t count)
{
    return encode_elements(FR, ZKILN_FORM_MONTGOMERY, values, count);
}

/* Unless it is short, it has a base at infinity and one outside the subgroup. */
static request msm_request(size_t count, size_t stride)
{
    msm_problem problem = msm_problem_new(G1, count, 1, ANY_256_BITS);
    uint8_t *points = random_bytes(count * stride), *scalars = scope_alloc(count * SCALAR_BYTES);

    if (count > 2) {
        msm_set_base(&problem, 1, POINT_AT_INFINITY);
        msm_set_base(&problem, 2, random_curve_point(G1));
    }
    for (size_t i = 0; i < count; i++) {
        point_encode(G1, ZKILN_FORM_FLAG01, points + i * stride, problem.bases[i]);
        number_store(scalars + i * SCALAR_BYTES, SCALAR_BYTES, problem.scalars[i]);
    }
    return (request){MSM,
                     RESULT_BYTES,
                     random_bytes(RESULT_BYTES),
                     encode_points(G1, ZKILN_FORM_JACOBIAN, msm_solve(&problem), 1),
                     .inputs = {points, scalars},
                     .lengths = {count},
                     .stride = stride};
}

/* The variant counts through the orders, the directions and the types. */
static request ntt_request(uint32_t log_size, unsigned variant)
{
    const size_t n = (size_t)1 << log_size;
    number *vector = random_elements(FR, n);
    request r = {NTT,
                 n * SCALAR_BYTES,
                 encode(vector, n),
                 .log_size = log_size,
                 .order = variant % 4,
                 .direction = variant / 4 % 2,
                 .type = variant / 8 % 2};

    if (r.order / 2)
        ntt_reverse(vector, log_size);
    (r.direction ? ntt_inverse : ntt_forward)(FR, vector, log_size, ntt_root(FR, log_size),
                                              number_of(r.type ? 22 : 1));
    if (r.order % 2)
        ntt_reverse(vector, log_size);
    r.after = encode(vector, n);
    return r;
}

/* The model multiplies term by term. Polynomials are short, except that the second one fills the
 * domain if the product is to wrap around. */
static request polymul_request(uint32_t log_size, size_t polynomials, size_t evaluations,
                               bool wraps)
{
    const size_t n = (size_t)1 << log_size, count = polynomials + evaluations;
    number *product = SCOPE_ARRAY(number, n);
    request r = {POLYMUL,
                 n * SCALAR_BYTES,
                 encode(product, n),
                 .log_size = log_size,
                 .polynomials = polynomials,
                 .evaluations = evaluations};

    product[0] = number_of(count > 0);
    for (size_t k = 0; k < count; k++) {
        const size_t length =
            (k == 1 && wraps) || k >= polynomials ? n : 1 + random_below(n < 3 ? n : 3);
        number *factor = random_elements(FR, length), *next = SCOPE_ARRAY(number, n);

        for (size_t i = 0; i < n; i++)
            for (size_t j = 0; j < length && !number_is_zero(product[i]); j++)
                next[(i + j) % n] =
                    field_add(FR, next[(i + j) % n], field_mul(FR, product[i], factor[j]));
        product = next;
        if (k >= polynomials)
            ntt_forward(FR, factor, log_size, ntt_root(FR, log_size), number_of(1));
        r.inputs[k] = encode(factor, length);
        r.lengths[k] = length;
    }
    r.after = encode(product, n);
    return r;
}

static snarkvm_error dispatch(const request *r, uint8_t *output)
{
    if (r->function == MSM)
        return snarkvm_msm(output, r->inputs[0], r->lengths[0], r->inputs[1], r->stride);
    if (r->function == NTT)
        return snarkvm_ntt(output, r->log_size, r->order, r->direction, r->type);
    return snarkvm_polymul(output, r->polynomials, r->inputs, r->lengths, r->evaluations,
                           r->inputs + r->polynomials, r->lengths + r->polynomials, r->log_size);
}

/* The call's code. It is -1 unless a success gave the answer and no message, or a failure gave a
 * message and changed nothing. */
static int code_of(const request *r, uint8_t *output)
{
    memcpy(output, r->before, r->bytes);

    const snarkvm_error error = dispatch(r, output);
    const bool right = memcmp(output, error.code ? r->before : r->after, r->bytes) == 0 &&
                       (error.code ? error.message && *error.message : !error.message);
    free(error.message);
    return right ? error.code : -1;
}

static void expect_code(request r, zkiln_status status)
{
    expect_equal((uint64_t)code_of(&r, scope_alloc(r.bytes)), status);
}

START_TEST(sums)
{
    static const size_t counts[] = {0, 1, 3, 1025, 4099};

    for (size_t i = 0; i < COUNT_OF(counts); i++)
        expect_code(msm_request(counts[i], POINT_BYTES + i % 2 * 8), ZKILN_OK);
}
END_TEST

START_TEST(every_order_direction_and_type)
{
    for (unsigned variant = 0; variant < 3 * 16; variant++) {
        describe_case("variant %u", variant);
        expect_code(ntt_request(variant / 16 * 5, variant), ZKILN_OK);
    }
}
END_TEST

START_TEST(products_of_any_factors)
{
    for (unsigned i = 0; i < 2 * 3 * 4 * 3; i++) {
        describe_case("case %u", i);
        expect_code(polymul_request(i / 24 * 3, i % 4, i / 4 % 3, i / 12 % 2), ZKILN_OK);
    }

    request by_zero = polymul_request(3, 2, 0, false);
    by_zero.lengths[1] = 0;
    by_zero.after = by_zero.before;
    expect_code(by_zero, ZKILN_OK);
}
END_TEST

/* snarkVM's own kernels stop at 2^19 and 2^17. */
START_TEST(large_domains)
{
    enum { LOG_SIZE = 20, SIZE = 1 << LOG_SIZE };
    const number root = ntt_root(FR, LOG_SIZE);
    number *values = SCOPE_ARRAY(number, SIZE);
    uint8_t *coefficients = scope_alloc(SIZE * SCALAR_BYTES);

    /* The values of x on the coset. */
    for (size_t i = 0; i < SIZE; i++)
        values[i] = i ? field_mul(FR, values[i - 1], root) : number_of(22);
    number_store(coefficients + SCALAR_BYTES, SCALAR_BYTES, FR->radix);
    expect_code((request){NTT, SIZE * SCALAR_BYTES, encode(values, SIZE), coefficients,
                          .log_size = LOG_SIZE, .direction = SNARKVM_INVERSE,
                          .type = SNARKVM_COSET},
                ZKILN_OK);
    expect_code(polymul_request(18, 2, 0, true), ZKILN_OK);
}
END_TEST

START_TEST(bad_calls_change_nothing)
{
    const request msm = msm_request(5, POINT_BYTES), ntt = ntt_request(3, 0);
    const request polymul = polymul_request(3, 2, 1, true);
    request bad[] = {msm, msm, msm, ntt, ntt, ntt, ntt, ntt, polymul, polymul, polymul, polymul};
    request *r = bad;

    r++->stride = 0;
    r++->stride = 96;
    r++->inputs[1] = NULL;
    r++->order = 4;
    r++->direction = 2;
    r++->type = 2;
    r++->log_size = 33;
    r++->log_size = 67;
    r++->lengths[1] = 9;
    r++->lengths[2] = 7;
    r++->inputs[2] = NULL;
    r->log_size = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        describe_case("call %zu", i);
        expect_code(bad[i], ZKILN_ERR_ARGUMENT);
    }

    ((uint8_t *)msm.inputs[0])[4 * POINT_BYTES] ^= 1; /* off the curve */
    expect_code(msm, ZKILN_ERR_DATA);
}
END_TEST

static request nth_request(size_t n)
{
    return n % 3 == 0   ? msm_request(40 + n, POINT_BYTES)
           : n % 3 == 1 ? ntt_request(6, (unsigned)n)
                        : polymul_request(5, 2, n % 2, false);
}

START_TEST(a_fault_at_any_step_changes_nothing)
{
    const request r = nth_request((size_t)_i + 2);
    uint8_t *output = scope_alloc(r.bytes);
    uint64_t failures = 0;

    for (fault_kind kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        bool struck = true;
        for (uint64_t n = 1; struck; n++) {
            describe_case("%s %" PRIu64, fault_name(kind), n);
            if (kind <= ALLOCATION_FAULT)
                zkiln_device_trim(test_device);
            fault_arm(kind, n);

            const int code = code_of(&r, output);
            struck = fault_disarm();
            revive(test_device);
            expect(code == ZKILN_OK || (struck && code > 0));
            failures += code != ZKILN_OK;
        }
    }
    expect(failures > 0);
}
END_TEST

typedef struct caller {
    pthread_t thread;
    request request;
    uint8_t *output;
    int code;
} caller;

static void *call_repeatedly(void *argument)
{
    caller *c = argument;

    for (int i = 0; i < 10 && c->code == 0; i++)
        c->code = code_of(&c->request, c->output);
    return NULL;
}

START_TEST(threads_call_at_once)
{
    caller *callers = SCOPE_ARRAY(caller, THREAD_COUNT);
    size_t started = 0;

    for (size_t t = 0; t < THREAD_COUNT; t++) {
        callers[t].request = nth_request(t);
        callers[t].output = scope_alloc(callers[t].request.bytes);
    }
    while (started < THREAD_COUNT &&
           pthread_create(&callers[started].thread, NULL, call_repeatedly, &callers[started]) == 0)
        started++;
    for (size_t t = 0; t < started; t++)
        pthread_join(callers[t].thread, NULL);
    expect_equal(started, THREAD_COUNT);
    for (size_t t = 0; t < THREAD_COUNT; t++)
        expect_equal((uint64_t)callers[t].code, ZKILN_OK);
}
END_TEST

void add_snarkvm_tests(TCase *tests)
{
    tcase_add_test(tests, sums);
    tcase_add_test(tests, every_order_direction_and_type);
    tcase_add_test(tests, products_of_any_factors);
    tcase_add_test(tests, large_domains);
    tcase_add_test(tests, bad_calls_change_nothing);
    tcase_add_loop_test(tests, a_fault_at_any_step_changes_nothing, 0, 4);
    tcase_add_test(tests, threads_call_at_once);
}
