/* The operations of the prime fields, against schoolbook arithmetic. */
#include "../trial/bigint.h"
#include "../trial/seeded.h"
#include "selftest.h"

enum { EDGE_VALUES = 5, VALUES = 8, PAIRS = VALUES * VALUES };

typedef uint8_t element_array[PAIRS * NUMBER_MAX_BYTES];

static void make_values(bigint values[VALUES], zkiln_field field)
{
    const zkiln_field_info *info = zkiln_field_describe(field);
    const bigint top_bit = bigint_power_of_two(info->bits - 1);
    uint64_t seed = field;

    values[0] = bigint_of(0);
    values[1] = bigint_of(1);
    values[2] = bigint_sub(bigint_modulus(info), bigint_of(1));
    values[3] = top_bit;
    values[4] = bigint_sub(top_bit, bigint_of(1)); /* carries run through every word */
    for (size_t i = EDGE_VALUES; i < VALUES; i++) {
        values[i] = bigint_of(0);
        seeded_elements(&seed, field, values[i].words, 1);
    }
}

static bool is_result(const zkiln_field_info *field, zkiln_field_op op, bigint a, bigint b,
                      bigint result)
{
    bigint wanted = bigint_of(0);

    switch (op) {
    case ZKILN_FIELD_ADD:
        wanted = modular_add(field, a, b);
        break;
    case ZKILN_FIELD_SUB:
        wanted = modular_sub(field, a, b);
        break;
    case ZKILN_FIELD_MUL:
        wanted = modular_mul(field, a, b);
        break;
    case ZKILN_FIELD_SQUARE:
        wanted = modular_mul(field, a, a);
        break;
    case ZKILN_FIELD_CONVERT:
        wanted = modular_to_montgomery(field, a);
        break;
    case ZKILN_FIELD_INVERT:
        if (bigint_compare(a, bigint_of(0)) != 0)
            return bigint_compare(result, bigint_modulus(field)) < 0 &&
                   bigint_compare(modular_mul(field, a, result), bigint_of(1)) == 0;
        break;
    }
    return bigint_compare(result, wanted) == 0;
}

/* One operand is plain and the other in Montgomery form, so that both are read. */
static bool check_op(trial *t, zkiln_field field, zkiln_field_op op)
{
    const zkiln_field_info *info = zkiln_field_describe(field);
    const size_t size = info->bytes;
    const zkiln_form form = op == ZKILN_FIELD_CONVERT ? ZKILN_FORM_MONTGOMERY : ZKILN_FORM_PLAIN;
    element_array a, b, results = {0};
    bigint values[VALUES];

    make_values(values, field);
    for (size_t i = 0; i < PAIRS; i++) {
        bigint_store(a + i * size, size, values[i / VALUES]);
        bigint_store(b + i * size, size, modular_to_montgomery(info, values[i % VALUES]));
    }

    bool right =
        trial_ok(t, zkiln_field_map(t->device, field, op, zkiln_host_view(results, PAIRS, form),
                                    zkiln_host_view(a, PAIRS, ZKILN_FORM_PLAIN),
                                    zkiln_host_view(b, PAIRS, ZKILN_FORM_MONTGOMERY), &t->options,
                                    &t->error));
    for (size_t i = 0; right && i < PAIRS; i++) {
        const bigint result = bigint_load(results + i * size, size);
        right = trial_expect(t, is_result(info, op, values[i / VALUES], values[i % VALUES], result),
                             "result %zu is wrong", i);
    }
    return right;
}

void selftest_fields(suite *checks)
{
    static const char *const op_names[] = {
        [ZKILN_FIELD_ADD] = "add",       [ZKILN_FIELD_SUB] = "subtract",
        [ZKILN_FIELD_MUL] = "multiply",  [ZKILN_FIELD_SQUARE] = "square",
        [ZKILN_FIELD_INVERT] = "invert", [ZKILN_FIELD_CONVERT] = "convert"};

    for (zkiln_field field = 1; zkiln_field_describe(field); field++)
        for (zkiln_field_op op = 1; op < COUNT_OF(op_names); op++)
            if (zkiln_field_describe(field)->degree == 1 &&
                check_begin(checks, "field %s %s", zkiln_field_describe(field)->name, op_names[op]))
                check_end(checks, check_op(&checks->current, field, op));
}
