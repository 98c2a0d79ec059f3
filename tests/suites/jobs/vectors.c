/* Copies, and operations on vectors of elements and on polynomials. */
#include "builder.h"
#include "tests/model/ntt.h"

enum { LENGTH = 19 }; /* of the short side of a batch of polynomials */

static const zkiln_field FIELD = ZKILN_BLS12_381_FR;

static void build_copy(builder *b)
{
    const uint8_t *bytes = random_bytes(b->made.count);

    keep_on_device(b);
    add_items(b, RESULT, ZKILN_FORM_BYTES, bytes, b->made.count, 1);
    add_items(b, INPUT, ZKILN_FORM_BYTES, bytes, b->made.count, 1);
}

static zkiln_status run_copy(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_copy(j->device, view_of(j, 0), view_of(j, 1), options, error);
}

static void build_map(builder *b)
{
    const model_field *field = field_of(FIELD);
    const number *left = random_elements(field, PERIOD), *right = random_elements(field, PERIOD);
    const bool product = b->made.kind == FIELD_JOB;
    number results[PERIOD];

    for (size_t i = 0; i < PERIOD; i++)
        results[i] = product ? field_mul(field, left[i], right[i]) : field_invert(field, left[i]);
    add_periodic(b, RESULT, field, results, 1);
    add_periodic(b, INPUT, field, left, 1);
    if (product)
        add_periodic(b, INPUT, field, right, 1);
}

static zkiln_status run_map(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_field_map(j->device, FIELD,
                           j->kind == FIELD_JOB ? ZKILN_FIELD_MUL : ZKILN_FIELD_INVERT,
                           view_of(j, 0), view_of(j, 1), view_of(j, 2), options, error);
}

/* Two long polynomials, so that every step adds to their values. */
static void build_evaluation(builder *b)
{
    const model_field *field = field_of(FIELD);
    const size_t length = b->made.count;
    const number *coefficients = random_elements(field, 2 * length);
    const number *points = random_elements(field, 2);
    const number values[] = {ntt_evaluate(field, coefficients, length, points[0]),
                             ntt_evaluate(field, coefficients + length, length, points[1])};

    add_elements(b, RESULT, field, values, 2);
    add_elements(b, INPUT, field, coefficients, 2 * length);
    add_elements(b, INPUT, field, points, 2);
    allow_any_count(b);
}

static zkiln_status run_evaluation(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_polynomial_evaluate(j->device, FIELD, view_of(j, 0),
                                     rows_of(j, 1, 2, ZKILN_COLUMN_MAJOR), view_of(j, 2), options,
                                     error);
}

static void build_combination(builder *b)
{
    const model_field *field = field_of(FIELD);
    const number *rows = random_elements(field, (size_t)PERIOD * LENGTH);
    const number alpha = random_element(field);
    number results[PERIOD];

    for (size_t i = 0; i < PERIOD; i++)
        results[i] = ntt_evaluate(field, rows + i * LENGTH, LENGTH, alpha);
    add_periodic(b, RESULT, field, results, 1);
    add_periodic(b, INPUT, field, rows, LENGTH);
    add_elements(b, INPUT, field, &alpha, 1);
}

static zkiln_status run_combination(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_polynomial_combine(j->device, FIELD, view_of(j, 0),
                                    rows_of(j, 1, LENGTH, ZKILN_ROW_MAJOR), view_of(j, 2), options,
                                    error);
}

static void build_division(builder *b)
{
    const model_field *field = field_of(FIELD);
    const number *f = random_elements(field, (size_t)PERIOD * LENGTH);
    const number *points = random_elements(field, PERIOD);
    number *quotients = SCOPE_ARRAY(number, (size_t)PERIOD * LENGTH);
    number remainders[PERIOD] = {0};

    for (size_t i = 0; i < PERIOD; i++) {
        for (size_t k = (i + 1) * LENGTH; k-- > i * LENGTH;) {
            quotients[k] = remainders[i];
            remainders[i] = field_add(field, field_mul(field, remainders[i], points[i]), f[k]);
        }
    }
    add_periodic(b, RESULT, field, quotients, LENGTH);
    add_periodic(b, INPUT, field, f, LENGTH);
    add_periodic(b, INPUT, field, points, 1);
    add_periodic(b, RESULT, field, remainders, 1);
}

static zkiln_status run_division(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_polynomial_divide(j->device, FIELD, view_of(j, 0), view_of(j, 3), view_of(j, 1),
                                   view_of(j, 2), options, error);
}

static void build_product(builder *b)
{
    const model_field *field = field_of(FIELD);
    const size_t count = b->made.count;
    const number *left = random_elements(field, count), *right = random_elements(field, LENGTH);
    number *product = SCOPE_ARRAY(number, count + LENGTH);

    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < LENGTH; k++)
            product[i + k] = field_add(field, product[i + k], field_mul(field, left[i], right[k]));
    add_elements(b, RESULT, field, product, count > 0 ? count + LENGTH - 1 : 0);
    add_elements(b, INPUT, field, left, count);
    add_elements(b, INPUT, field, right, LENGTH);
}

static zkiln_status run_product(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_polynomial_multiply(j->device, FIELD, view_of(j, 0), view_of(j, 1), view_of(j, 2),
                                     options, error);
}

static void build_fold(builder *b)
{
    const model_field *field = field_of(FIELD);
    const unsigned bits = round_count_up(b);
    const size_t count = b->made.count;
    const number one = number_of(1), beta = random_element(field);
    number *values = random_elements(field, 2 * count), *folded = SCOPE_ARRAY(number, count);

    for (size_t i = 0; i < count; i++)
        folded[i] = field_add(field, values[2 * i], field_mul(field, beta, values[2 * i + 1]));
    ntt_forward(field, values, bits + 1, ntt_root(field, bits + 1), one);
    ntt_reverse(values, bits + 1);
    ntt_forward(field, folded, bits, ntt_root(field, bits), one);
    ntt_reverse(folded, bits);
    add_elements(b, RESULT, field, folded, count);
    add_elements(b, INPUT, field, values, 2 * count);
    add_elements(b, INPUT, field, &beta, 1);
}

static zkiln_status run_fold(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_fri_fold(j->device, FIELD, view_of(j, 0), view_of(j, 1), view_of(j, 2), options,
                          error);
}

const job_type vector_jobs[JOB_KIND_COUNT] = {
    [COPY_JOB] = {"copy", build_copy, run_copy, FIXED_MEMORY | NO_LONG_INPUT | NO_STRIDES},
    [FIELD_JOB] = {"field_map", build_map, run_map, 0},
    [INVERT_JOB] = {"field_map, inverting", build_map, run_map, 0},
    [EVALUATE_JOB] = {"polynomial_evaluate", build_evaluation, run_evaluation, 0},
    [COMBINE_JOB] = {"polynomial_combine", build_combination, run_combination, 0},
    [DIVIDE_JOB] = {"polynomial_divide", build_division, run_division, 0},
    [MULTIPLY_JOB] = {"polynomial_multiply", build_product, run_product, ONE_STEP | FIXED_MEMORY},
    [FOLD_JOB] = {"fri_fold", build_fold, run_fold, NEEDS_ITEMS},
};
