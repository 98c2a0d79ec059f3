#include "known_vectors.h"

#include "seeded.h"

static bool combines(vector_op op)
{
    return op == VECTOR_COMBINE_COLUMN_MAJOR || op == VECTOR_COMBINE_ROW_MAJOR;
}

/* With no period, the vector is room for results. Otherwise the device doubles it until it is full.
 */
static bool make_vector(trial *t, zkiln_view *vector, zkiln_field id, zkiln_form form,
                        uint64_t count, tower_element *period, uint64_t seed)
{
    const zkiln_field_info *field = zkiln_field_describe(id);
    const uint64_t bytes = count * field->bytes;
    uint8_t start[VECTOR_PERIOD * NUMBER_MAX_BYTES];
    uint64_t filled = (count < VECTOR_PERIOD ? count : VECTOR_PERIOD) * field->bytes;

    *vector = zkiln_buffer_view(trial_buffer(t, NULL, bytes), 0, count, form);
    vector->size = field->bytes;
    if (!vector->data || !period)
        return vector->data != NULL;

    seeded_elements(&seed, id, start, VECTOR_PERIOD);
    for (size_t at = 0; at < filled; at += field->bytes) {
        *period = tower_load(field, start + at);
        tower_store(field, form, start + at, *period++);
    }
    bool made = trial_write(t, vector->data, 0, start, filled);
    for (; made && filled < bytes; filled *= 2) {
        const uint64_t more = bytes - filled < filled ? bytes - filled : filled;
        made =
            trial_ok(t, zkiln_copy(t->device,
                                   zkiln_buffer_view(vector->data, filled, more, ZKILN_FORM_BYTES),
                                   zkiln_buffer_view(vector->data, 0, more, ZKILN_FORM_BYTES), NULL,
                                   &t->error));
    }
    return made;
}

/* The polynomial with the coefficients a[first], a[first + step], ..., at z. A run of whole periods
 * that is twice as long has the value v + z^length * v. */
static tower_element value_at_z(const known_vectors *known, uint64_t first, uint64_t step,
                                uint64_t length)
{
    const zkiln_field_info *field = known->field;
    tower_element value = tower_of(0), run = tower_of(0);
    tower_element power = tower_power(field, known->z_value, bigint_of(VECTOR_PERIOD));

    for (uint64_t j = VECTOR_PERIOD; j-- > 0;) {
        const tower_element coefficient = known->a_period[(first + j * step) % VECTOR_PERIOD];
        run = tower_add(field, tower_mul(field, run, known->z_value), coefficient);
        if (j < length % VECTOR_PERIOD)
            value = tower_add(field, tower_mul(field, value, known->z_value), coefficient);
    }
    for (uint64_t periods = length / VECTOR_PERIOD; periods > 0; periods /= 2) {
        if (periods % 2)
            value = tower_add(field, run, tower_mul(field, power, value));
        run = tower_add(field, run, tower_mul(field, power, run));
        power = tower_mul(field, power, power);
    }
    return value;
}

/* The terms a[i] * b[k - i] repeat too. */
static tower_element product_coefficient(const known_vectors *known, uint64_t k)
{
    const uint64_t n = known->a.count, first = k < n ? 0 : k - n + 1, end = k < n ? k + 1 : n;
    tower_element sum = tower_of(0);

    for (uint64_t i = first; i < end && i < first + VECTOR_PERIOD; i++) {
        const tower_element term = tower_mul(known->field, known->a_period[i % VECTOR_PERIOD],
                                             known->b_period[(k - i) % VECTOR_PERIOD]);
        sum = tower_add(known->field, sum,
                        tower_mul(known->field, term, tower_of((end - 1 - i) / VECTOR_PERIOD + 1)));
    }
    return sum;
}

/* The line through the two values, at x and -x, has this value at z. */
static tower_element folded_pair(const known_vectors *known, uint64_t pair)
{
    const zkiln_field_info *field = known->field, *base = zkiln_field_describe(field->base);
    const tower_element plus = known->a_period[2 * pair % VECTOR_PERIOD];
    const tower_element minus = known->a_period[(2 * pair + 1) % VECTOR_PERIOD];
    const uint32_t level = (uint32_t)__builtin_ctzll(known->a.count);
    uint8_t root[NUMBER_MAX_BYTES] = {0};
    uint64_t exponent = 0;

    zkiln_root_of_unity(field->base, ZKILN_ROOTS_USUAL, level,
                        zkiln_host_view(root, 1, ZKILN_FORM_PLAIN), NULL);
    for (uint32_t bit = 0; bit + 1 < level; bit++)
        exponent = exponent << 1 | (pair >> bit & 1);

    const tower_element x = tower_power(base, tower_load(base, root), bigint_of(exponent));
    const tower_element slope =
        tower_mul(field, tower_sub(field, plus, minus), tower_invert(base, tower_add(base, x, x)));
    return tower_add(field, plus, tower_mul(field, slope, tower_sub(field, known->z_value, x)));
}

static tower_element result_at(const known_vectors *known, uint64_t i)
{
    const zkiln_field_info *field = known->field;
    const tower_element a = known->a_period[i % VECTOR_PERIOD],
                        b = known->b_period[i % VECTOR_PERIOD];

    switch (known->what.op) {
    case VECTOR_ADD:
        return tower_add(field, a, b);
    case VECTOR_MUL:
        return tower_mul(field, a, b);
    case VECTOR_SCALE:
        return tower_mul(field, a, known->z_value);
    case VECTOR_INVERT:
        return tower_invert(field, a);
    case VECTOR_EVALUATE:
        return value_at_z(known, 0, 1, known->a.count);
    case VECTOR_DIVIDE:
        return value_at_z(known, i + 1, 1, known->a.count - 1 - i);
    case VECTOR_COMBINE_COLUMN_MAJOR:
        return value_at_z(known, i, known->results.count, COMBINED_COLUMNS);
    case VECTOR_COMBINE_ROW_MAJOR:
        return value_at_z(known, i * COMBINED_COLUMNS, 1, COMBINED_COLUMNS);
    case VECTOR_FOLD:
        return folded_pair(known, i);
    case VECTOR_PRODUCT:
        return product_coefficient(known, i);
    default:
        return a;
    }
}

static uint64_t sample_index(const known_vectors *known, size_t sample)
{
    return trial_sample_index(known->results.count, sample, VECTOR_SAMPLES);
}

bool known_vectors_make(trial *t, known_vectors *known, vector_case what, uint32_t level)
{
    const vector_op op = what.op;
    const zkiln_field_info *field = zkiln_field_describe(what.field);
    const uint64_t n = (uint64_t)1 << level;
    const uint64_t results = op == VECTOR_EVALUATE  ? 1
                             : op == VECTOR_FOLD    ? n / 2
                             : op == VECTOR_PRODUCT ? 2 * n - 1
                                                    : n;
    const bool has_b = op == VECTOR_ADD || op == VECTOR_MUL || op == VECTOR_PRODUCT;
    const zkiln_form other =
        what.form == ZKILN_FORM_PLAIN ? ZKILN_FORM_MONTGOMERY : ZKILN_FORM_PLAIN;

    *known = (known_vectors){.what = what, .field = field};
    if (!make_vector(t, &known->a, combines(op) ? field->base : what.field, what.form,
                     combines(op) ? n * COMBINED_COLUMNS : n, known->a_period, 1) ||
        (has_b && !make_vector(t, &known->b, what.field, what.form, n, known->b_period, 2)) ||
        !make_vector(t, &known->z, what.field, what.form, 1, &known->z_value, 3) ||
        !make_vector(t, &known->remainder, what.field, what.form, 1, NULL, 0) ||
        !make_vector(t, &known->results, what.field, op == VECTOR_CONVERT ? other : what.form,
                     results, NULL, 0))
        return false;
    known->moved_bytes = known->a.count * known->a.size + (known->b.count + results) * field->bytes;
    for (size_t i = 0; i < VECTOR_SAMPLES; i++)
        tower_store(field, known->results.form, known->wanted[i],
                    result_at(known, sample_index(known, i)));
    return true;
}

static zkiln_status call(trial *t, const known_vectors *known)
{
    static const zkiln_field_op maps[] = {[VECTOR_ADD] = ZKILN_FIELD_ADD,
                                          [VECTOR_MUL] = ZKILN_FIELD_MUL,
                                          [VECTOR_SCALE] = ZKILN_FIELD_MUL,
                                          [VECTOR_CONVERT] = ZKILN_FIELD_CONVERT,
                                          [VECTOR_INVERT] = ZKILN_FIELD_INVERT};
    const vector_op op = known->what.op;
    const zkiln_field field = known->what.field;
    const zkiln_view results = known->results, a = known->a, z = known->z;
    const uint64_t width = combines(op) ? COMBINED_COLUMNS : 1;
    const zkiln_matrix matrix = {a, a.count / width, width,
                                 .major = op == VECTOR_COMBINE_ROW_MAJOR ? ZKILN_ROW_MAJOR
                                                                         : ZKILN_COLUMN_MAJOR};

    switch (op) {
    case VECTOR_EVALUATE:
        return zkiln_polynomial_evaluate(t->device, field, results, matrix, z, &t->options,
                                         &t->error);
    case VECTOR_DIVIDE:
        return zkiln_polynomial_divide(t->device, field, results, known->remainder, a, z,
                                       &t->options, &t->error);
    case VECTOR_COMBINE_COLUMN_MAJOR:
    case VECTOR_COMBINE_ROW_MAJOR:
        return zkiln_polynomial_combine(t->device, field, results, matrix, z, &t->options,
                                        &t->error);
    case VECTOR_FOLD:
        return zkiln_fri_fold(t->device, field, results, a, z, &t->options, &t->error);
    case VECTOR_PRODUCT:
        return zkiln_polynomial_multiply(t->device, field, results, a, known->b, &t->options,
                                         &t->error);
    default:
        return zkiln_field_map(t->device, field, maps[op], results, a,
                               op == VECTOR_SCALE ? z : known->b, &t->options, &t->error);
    }
}

bool known_vectors_run(trial *t, void *context)
{
    return trial_ok(t, call(t, context));
}

bool known_vectors_check(trial *t, void *context)
{
    const known_vectors *known = context;
    bool right = true;

    for (size_t i = 0; right && i < VECTOR_SAMPLES && i < known->results.count; i++)
        right = trial_check_sample(t, known->results.data, sample_index(known, i), known->wanted[i],
                                   known->field->bytes);
    return right;
}
