/* Bit reversal and transposition. */
#include "ntt_case.h"
#include "suites.h"

/* One for each size of element. */
static const zkiln_field FIELDS[] = {ZKILN_KOALABEAR, ZKILN_GOLDILOCKS, ZKILN_BABYBEAR_QUARTIC,
                                     ZKILN_BN254_FQ, ZKILN_BLS12_381_FQ};

static const zkiln_form FORM = ZKILN_FORM_MONTGOMERY;

static size_t item_at(const zkiln_matrix *matrix, size_t row, size_t column)
{
    return matrix->major == ZKILN_ROW_MAJOR ? row * matrix->width + column
                                            : column * matrix->height + row;
}

/* Random bytes, so most elements are not reduced. */
static operand random_items(placement where, zkiln_field field, size_t count)
{
    const size_t bytes = zkiln_field_describe(field)->bytes;

    return operand_new(where, FORM, random_bytes(count * bytes), count, bytes);
}

/* Any layouts, which are mostly of one major. */
static void expect_reversal(zkiln_field field, unsigned bits, size_t width, uint64_t max_chunk)
{
    const size_t height = (size_t)1 << bits, count = height * width;
    const bool in_place = random_below(2), row_major = random_below(2);
    const operand source = random_items(nth_placement(random_word()), field, count);
    const operand target =
        in_place ? source : random_items(nth_placement(random_word()), field, count);
    const zkiln_matrix input = matrix_of(source.view, height, width, row_major);
    const zkiln_matrix output =
        matrix_of(target.view, height, width, row_major != (!in_place && random_below(4) == 0));
    const size_t bytes = source.item_bytes;
    const uint8_t *items = operand_read(&source);
    uint8_t *expected = scope_alloc(count * bytes);

    for (size_t i = 0; i < count; i++)
        memcpy(expected + item_at(&output, ntt_reverse_index(i / width, bits), i % width) * bytes,
               items + item_at(&input, i / width, i % width) * bytes, bytes);
    describe_case("2^%u x %zu, majors %d to %d, in place %d", bits, width, input.major,
                  output.major, in_place);
    expect_ok(zkiln_bit_reverse(test_device, field, output, input,
                                &(zkiln_options){.max_chunk = max_chunk}, &test_error));
    expect_items(&target, expected);
}

START_TEST(vectors_of_every_size_are_reversed)
{
    for (unsigned bits = 0; bits <= 16; bits++)
        expect_reversal(FIELDS[_i], bits, 1, 0);
}
END_TEST

START_TEST(rows_of_any_width_are_reversed)
{
    static const size_t widths[] = {0, 2, 3, 7, 16, 17, 64, 67, 200};

    for (size_t i = 0; i < 6 * COUNT_OF(widths); i++)
        expect_reversal(FIELDS[_i], (unsigned)random_below(10), widths[i % COUNT_OF(widths)],
                        i % 4 ? 0 : 5);
}
END_TEST

static void expect_transposition(zkiln_field field, size_t height, size_t width, uint64_t max_chunk)
{
    const size_t count = height * width;
    const bool row_major = random_below(2);
    const operand source = random_items(nth_placement(random_word()), field, count);
    const operand target = random_items(nth_placement(random_word()), field, count);
    const zkiln_matrix input = matrix_of(source.view, height, width, row_major);
    const zkiln_matrix output = matrix_of(target.view, width, height, row_major);
    const size_t bytes = source.item_bytes;
    const uint8_t *items = operand_read(&source);
    uint8_t *expected = scope_alloc(count * bytes);

    for (size_t i = 0; i < count; i++)
        memcpy(expected + item_at(&output, i % width, i / width) * bytes,
               items + item_at(&input, i / width, i % width) * bytes, bytes);
    describe_case("%zu x %zu, major %d", height, width, input.major);
    expect_ok(zkiln_transpose(test_device, field, output, input,
                              &(zkiln_options){.max_chunk = max_chunk}, &test_error));
    expect_items(&target, expected);
}

START_TEST(matrices_of_any_shape_are_transposed)
{
    static const size_t sides[] = {0, 1, 2, 5, 32, 65, 131};

    for (size_t i = 0; i < COUNT_OF(sides); i++)
        for (size_t j = 0; j < COUNT_OF(sides); j++)
            expect_transposition(FIELDS[_i], sides[i], sides[j], (i + j) % 3 ? 0 : 20);
    for (size_t side = 1; side <= 4; side++) {
        expect_transposition(FIELDS[_i], side, 5003, 0);
        expect_transposition(FIELDS[_i], 5003, side, 0);
    }
}
END_TEST

START_TEST(mismatched_matrices_are_refused)
{
    const zkiln_field field = ZKILN_KOALABEAR;
    const operand source = random_items(IN_BUFFER, field, 12);
    const operand target = operand_new(IN_BUFFER, FORM, NULL, 12, source.item_bytes);
    const zkiln_matrix input = matrix_of(source.view, 4, 3, true);
    const zkiln_matrix alike = matrix_of(target.view, 4, 3, true);
    const zkiln_matrix flipped = matrix_of(target.view, 3, 4, true);
    zkiln_matrix plain = input;

    plain.elements.form = ZKILN_FORM_PLAIN;
    expect_refusal(zkiln_bit_reverse(test_device, field, alike, plain, NULL, &test_error));
    expect_message("output: the form must be plain");
    expect_refusal(zkiln_bit_reverse(test_device, field, flipped, flipped, NULL, &test_error));
    expect_message("power of two");
    expect_refusal(zkiln_bit_reverse(test_device, 0, alike, input, NULL, &test_error));
    expect_message("field");

    expect_refusal(zkiln_transpose(test_device, field, flipped, plain, NULL, &test_error));
    expect_message("output: the form must be plain");
    expect_refusal(zkiln_transpose(test_device, field, alike, input, NULL, &test_error));
    expect_message("must be 3 by 4");
    expect_refusal(zkiln_transpose(test_device, field, matrix_of(target.view, 3, 4, false), input,
                                   NULL, &test_error));
    expect_message("major");
    expect_refusal(zkiln_transpose(test_device, field, flipped, alike, NULL, &test_error));
    expect_message("overlaps");
    expect_untouched(&target);
}
END_TEST

void add_reorder_tests(TCase *tests)
{
    tcase_add_loop_test(tests, vectors_of_every_size_are_reversed, 0, COUNT_OF(FIELDS));
    tcase_add_loop_test(tests, rows_of_any_width_are_reversed, 0, COUNT_OF(FIELDS));
    tcase_add_loop_test(tests, matrices_of_any_shape_are_transposed, 0, COUNT_OF(FIELDS));
    tcase_add_test(tests, mismatched_matrices_are_refused);
}
