/* zkiln_field_map on every field. */
#include "elements.h"
#include "suites.h"

enum { MAX_CORNERS = 32 };

static element apply(tower field, zkiln_field_op op, element a, element b)
{
    switch (op) {
    case ZKILN_FIELD_ADD:
        return element_add(field, a, b);
    case ZKILN_FIELD_SUB:
        return element_sub(field, a, b);
    case ZKILN_FIELD_MUL:
        return element_mul(field, a, b);
    case ZKILN_FIELD_SQUARE:
        return element_mul(field, a, a);
    case ZKILN_FIELD_INVERT:
        return element_invert(field, a);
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
                expected[i] = apply(tower_of(field->id), op,
                                    element_of(field_from_stored(field, a_form, a[i])),
                                    element_of(field_from_stored(field, b_form, b[i])))
                                  .c[0];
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

/* Each input is in any place and form, is a vector or one element, and may be of the base field. */
START_TEST(random_operands)
{
    const tower field = tower_of((zkiln_field)_i);

    for (size_t turn = 0; turn < 120; turn++) {
        const zkiln_field_op op = (zkiln_field_op)(turn % ZKILN_FIELD_CONVERT + 1);
        const size_t count = random_below(op == ZKILN_FIELD_INVERT && field.degree > 1 ? 20 : 300);
        const zkiln_options options = {.max_chunk = random_below(2) * 37};
        const operand results = vector_in(nth_placement(random_word()), field,
                                          nth_element_form(random_word()), NULL, count);
        element *expected = SCOPE_ARRAY(element, count), *values[2];
        zkiln_view inputs[2];

        describe_case("turn %zu, operation %d, count %zu", turn, op, count);
        for (size_t i = 0; i < 2; i++) {
            const tower own = field_or_base(field, random_word());
            const size_t items = random_below(4) == 0 ? 1 : count;

            values[i] = random_vector(own, items);
            inputs[i] = vector_in(nth_placement(random_word()), own,
                                  nth_element_form(random_word()), values[i], items)
                            .view;
        }
        expect_ok(zkiln_field_map(test_device, field.id, op, results.view, inputs[0], inputs[1],
                                  &options, &test_error));
        for (size_t i = 0; i < count; i++)
            expected[i] =
                apply(field, op, values[0][i % inputs[0].count], values[1][i % inputs[1].count]);
        expect_vector(&results, field, expected);
    }
}
END_TEST

/* Every work-item has a batch of several elements. */
START_TEST(long_inversion_in_place)
{
    enum { PERIOD = 101 };
    const tower field = tower_of((zkiln_field)_i);
    const size_t count = is_gpu_with(GIB) ? 1000003 : 5003;
    const element *values = random_vector(field, PERIOD);
    const operand untidy = vector_in(IN_HOST, field, ZKILN_FORM_PLAIN, values, PERIOD);
    const uint8_t *period = operand_read(&untidy);
    element *inverses = SCOPE_ARRAY(element, PERIOD);
    uint8_t *items = scope_alloc(count * field.bytes);

    for (size_t i = 0; i < count; i++)
        memcpy(items + i * field.bytes, period + i % PERIOD * field.bytes, field.bytes);
    const operand vector = operand_new(IN_BUFFER, ZKILN_FORM_PLAIN, items, count, field.bytes);
    expect_ok(zkiln_field_map(test_device, field.id, ZKILN_FIELD_INVERT, vector.view, vector.view,
                              vector.view, NULL, &test_error));

    for (size_t i = 0; i < PERIOD; i++)
        inverses[i] = element_invert(field, values[i]);
    period = encode_vector(field, ZKILN_FORM_PLAIN, inverses, PERIOD);
    for (size_t i = 0; i < count; i++)
        memcpy(items + i * field.bytes, period + i % PERIOD * field.bytes, field.bytes);
    expect_items(&vector, items);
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
    const tower field = tower_of((zkiln_field)_i);
    const zkiln_field_info *info = zkiln_field_describe(field.id);
    const size_t length = strlen(field.base->name);

    expect(info != NULL && strncmp(info->name, field.base->name, length) == 0);
    expect(strcmp(info->name + length, field.degree > 1 ? "-quartic" : "") == 0);
    expect_equal(info->bits, field.base->bits);
    expect_equal(info->bytes, field.bytes);
    expect_equal(info->degree, field.degree);
    expect_equal(info->nonresidue, field.w);
    expect_equal(info->base, field.base->id);
    expect(number_equal(number_load(info->modulus, info->bytes), field.base->modulus));
}
END_TEST

START_TEST(only_inputs_of_an_extension_may_be_of_the_base_field)
{
    const zkiln_view whole = zkiln_host_view(scope_alloc(64), 2, ZKILN_FORM_PLAIN);
    zkiln_view narrow = zkiln_host_view(scope_alloc(64), 2, ZKILN_FORM_PLAIN);

    narrow.size = 4;
    expect_refusal(zkiln_field_map(test_device, ZKILN_BABYBEAR_QUARTIC, ZKILN_FIELD_ADD, narrow,
                                   whole, whole, NULL, &test_error));
    expect_refusal(zkiln_field_map(test_device, ZKILN_GOLDILOCKS, ZKILN_FIELD_ADD, whole, narrow,
                                   whole, NULL, &test_error));
}
END_TEST

START_TEST(unknown_fields_and_operations_are_refused)
{
    const zkiln_view v = zkiln_host_view(scope_alloc(NUMBER_BYTES), 1, ZKILN_FORM_PLAIN);
    const int unknown[] = {0, -1, TOWER_COUNT + 1};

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
    add_test_for_each_id(tests, field_is_described, TOWER_COUNT);
    add_test_for_each_id(tests, every_pair_of_corner_values, FIELD_COUNT);
    add_test_for_each_id(tests, random_operands, TOWER_COUNT);
    add_test_for_each_id(tests, long_inversion_in_place, TOWER_COUNT);
    add_test_for_each_id(tests, results_may_be_the_items_of_an_input, FIELD_COUNT);
    tcase_add_test(tests, only_inputs_of_an_extension_may_be_of_the_base_field);
    tcase_add_test(tests, unknown_fields_and_operations_are_refused);
}
