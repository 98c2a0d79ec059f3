/* zkiln_field_map on every field. */
#include "suites.h"
#include "values.h"

enum { MAX_CORNERS = 32 };

static number apply(const model_field *field, zkiln_field_op op, number a, number b)
{
    switch (op) {
    case ZKILN_FIELD_ADD:
        return field_add(field, a, b);
    case ZKILN_FIELD_SUB:
        return field_sub(field, a, b);
    case ZKILN_FIELD_MUL:
        return field_mul(field, a, b);
    case ZKILN_FIELD_SQUARE:
        return field_mul(field, a, a);
    case ZKILN_FIELD_INVERT:
        return field_invert(field, a);
    default:
        return a;
    }
}

/* Runs every operation, with every choice of the three forms, on the integers as they are stored.
 */
static void expect_all_operations(const model_field *field, const number *a, const number *b,
                                  size_t count)
{
    number *expected = SCOPE_ARRAY(number, count);

    for (size_t forms = 0; forms < 8; forms++) {
        const zkiln_form a_form = nth_element_form(forms), b_form = nth_element_form(forms / 2);
        const operand left = stored_elements_in(IN_HOST, field, a_form, a, count);
        const operand right = stored_elements_in(IN_HOST, field, b_form, b, count);

        for (zkiln_field_op op = ZKILN_FIELD_ADD; op <= ZKILN_FIELD_CONVERT; op++) {
            const operand results =
                elements_in(IN_HOST, field, nth_element_form(forms / 4), NULL, count);
            const zkiln_view ignored = {0};

            describe_case("%s, operation %d, forms %zu", field->name, op, forms);
            for (size_t i = 0; i < count; i++)
                expected[i] = apply(field, op, field_from_stored(field, a_form, a[i]),
                                    field_from_stored(field, b_form, b[i]));
            expect_ok(zkiln_field_map(test_device, field->id, op, results.view, left.view,
                                      op <= ZKILN_FIELD_MUL ? right.view : ignored, NULL,
                                      &test_error));
            expect_elements(&results, field, expected);
        }
    }
}

static size_t list_corners(const model_field *field, number corners[MAX_CORNERS])
{
    const number p = field->modulus, one = number_of(1), half = number_shift_right(p, 1);
    const unsigned width = 8 * field->bytes, limb = field->bytes <= 8 ? width / 4 : 32;
    const number all_ones = number_ones(width);
    const number alternate_limbs = number_div(all_ones, number_add(number_power_of_two(limb), one));
    const number list[] = {
        number_of(0), one, number_of(2), number_sub(p, one), number_sub(p, number_of(2)), half,
        number_add(half, one), field->radix, field_negate(field, field->radix),
        /* Carries and borrows that cross one limb, several, or all of them. */
        number_ones(limb), number_power_of_two(limb), number_ones(2 * limb),
        number_power_of_two(2 * limb), number_ones(width - limb), number_power_of_two(width - limb),
        number_ones(field->bits - 1), number_power_of_two(field->bits - 1), alternate_limbs,
        number_sub(p, number_power_of_two(limb)),
        /* Not below the modulus. */
        p, number_add(p, one), number_sub(number_add(p, p), one), number_add(p, p),
        number_ones(field->bits), number_sub(all_ones, alternate_limbs),
        number_power_of_two(width - 1), number_sub(all_ones, field->radix), all_ones};

    _Static_assert(COUNT_OF(list) <= MAX_CORNERS, "the corners fit");
    for (size_t i = 0; i < COUNT_OF(list); i++)
        corners[i] = number_load(&list[i], field->bytes); /* 2p may not fit */
    return COUNT_OF(list);
}

START_TEST(every_pair_of_corner_values)
{
    const model_field *field = field_of((zkiln_field)_i);
    number corners[MAX_CORNERS];
    const size_t n = list_corners(field, corners);
    number *a = SCOPE_ARRAY(number, n * n), *b = SCOPE_ARRAY(number, n * n);

    for (size_t i = 0; i < n * n; i++) {
        a[i] = corners[i / n];
        b[i] = corners[i % n];
    }
    expect_all_operations(field, a, b, n * n);
}
END_TEST

START_TEST(random_values)
{
    const model_field *field = field_of((zkiln_field)_i);
    const size_t count = 257;

    expect_all_operations(field, random_elements(field, count), random_elements(field, count),
                          count);
}
END_TEST

START_TEST(results_may_be_the_items_of_an_input)
{
    const model_field *field = field_of((zkiln_field)_i);
    const zkiln_options options = {.max_chunk = 50};
    const size_t count = 131;

    for (size_t turn = 0; turn < 2UL * PLACEMENT_COUNT; turn++) {
        number *a = random_elements(field, count), *b = random_elements(field, count);
        const operand inputs[] = {
            elements_in(nth_placement(turn / 2), field, ZKILN_FORM_PLAIN, a, count),
            elements_in(nth_placement(turn / 2), field, ZKILN_FORM_MONTGOMERY, b, count)};
        const operand *results = &inputs[turn % 2];

        describe_case("turn %zu", turn);
        expect_ok(zkiln_field_map(test_device, field->id, ZKILN_FIELD_SUB, results->view,
                                  inputs[0].view, inputs[1].view, &options, &test_error));
        for (size_t i = 0; i < count; i++)
            a[i] = field_sub(field, a[i], b[i]);
        expect_elements(results, field, a);
    }
}
END_TEST

START_TEST(field_is_described)
{
    const model_field *field = field_of((zkiln_field)_i);
    const zkiln_field_info *info = zkiln_field_describe(field->id);

    expect(info != NULL && strcmp(info->name, field->name) == 0);
    expect_equal(info->bits, field->bits);
    expect_equal(info->bytes, field->bytes);
    expect(number_equal(number_load(info->modulus, info->bytes), field->modulus));
}
END_TEST

START_TEST(unknown_fields_and_operations_are_refused)
{
    const zkiln_view v = zkiln_host_view(scope_alloc(NUMBER_BYTES), 1, ZKILN_FORM_PLAIN);
    const int unknown[] = {0, -1, ZKILN_BABYBEAR_QUARTIC + 1};

    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        expect(zkiln_field_describe((zkiln_field)unknown[i]) == NULL);
        expect_refusal(zkiln_field_map(test_device, (zkiln_field)unknown[i], ZKILN_FIELD_ADD, v, v,
                                       v, NULL, &test_error));
        expect_refusal(zkiln_field_map(test_device, ZKILN_BN254_FR, (zkiln_field_op)unknown[i], v,
                                       v, v, NULL, &test_error));
    }
}
END_TEST

void add_field_tests(TCase *tests)
{
    add_test_for_each_id(tests, field_is_described, FIELD_COUNT);
    add_test_for_each_id(tests, every_pair_of_corner_values, FIELD_COUNT);
    add_test_for_each_id(tests, random_values, FIELD_COUNT);
    add_test_for_each_id(tests, results_may_be_the_items_of_an_input, FIELD_COUNT);
    tcase_add_test(tests, unknown_fields_and_operations_are_refused);
}
