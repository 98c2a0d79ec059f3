/* Evaluation, combination, division, products and the fold of FRI. */
#include "elements.h"
#include "suites.h"
#include "watcher.h"

/* One of each kind: every field would cost a CPU too many compilations. `selftest` has them all. */
static const zkiln_field FIELDS[] = {ZKILN_KOALABEAR_QUARTIC, ZKILN_BABYBEAR_QUARTIC,
                                     ZKILN_BABYBEAR,          ZKILN_GOLDILOCKS,
                                     ZKILN_BLS12_381_FR,      ZKILN_BN254_FR};

/* On either side of one, two and three levels of runs. */
static const size_t LENGTHS[] = {0, 1, 2, 7, 8, 15, 16, 17, 64, 255, 256, 257, 1000, 4099};

/* Each operand of a call is in a place and form of its own. */
static operand anywhere(tower field, const element *values, size_t count)
{
    return vector_in(nth_placement(random_word()), field, nth_element_form(random_word()), values,
                     count);
}

/* An input of random elements, which may be of the base field. */
static zkiln_view random_input(tower field, size_t count, const element **values)
{
    const tower own = field_or_base(field, random_word());

    *values = random_vector(own, count);
    return anywhere(own, *values, count).view;
}

static void expect_evaluation(tower field, size_t count, size_t length, size_t turn)
{
    const bool combine = turn & 1, adjacent = turn & 2; /* a polynomial's coefficients */
    const tower own = turn & 4 ? tower_of(field.base->id) : field;
    const zkiln_options options = {.max_chunk = random_below(2) * (1 + (count + length) / 3)};
    const element *coefficients = random_vector(own, count * length), *points;
    const zkiln_matrix matrix = {anywhere(own, coefficients, count * length).view,
                                 combine ? count : length, combine ? length : count,
                                 .major =
                                     combine == adjacent ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR};
    const zkiln_view at = random_input(field, combine || random_below(2) ? 1 : count, &points);
    const operand values = anywhere(field, NULL, count);
    element *expected = SCOPE_ARRAY(element, count);

    describe_case("%zu polynomials of %zu, turn %zu", count, length, turn);
    expect_ok((combine ? zkiln_polynomial_combine : zkiln_polynomial_evaluate)(
        test_device, field.id, values.view, matrix, at, &options, &test_error));
    for (size_t i = 0; i < count; i++)
        expected[i] = polynomial_at(field, coefficients + i * (adjacent ? length : 1), length,
                                    adjacent ? 1 : count, points[i % at.count]);
    expect_vector(&values, field, expected);
}

START_TEST(evaluation_and_combination)
{
    const tower field = tower_of(FIELDS[_i]);

    for (size_t turn = 0; turn < (field.degree > 1 ? 8 : 4); turn++) {
        for (size_t i = 0; i < COUNT_OF(LENGTHS); i++)
            expect_evaluation(field, LENGTHS[i] > 300 ? 1 + turn % 2 : random_below(6), LENGTHS[i],
                              turn);
        expect_evaluation(field, 70, random_below(40), turn);
    }
    expect_evaluation(field, 270, 260, 4 + random_below(4));
}
END_TEST

START_TEST(division)
{
    const tower field = tower_of(FIELDS[_i]);

    for (size_t turn = 0; turn < 2 * COUNT_OF(LENGTHS); turn++) {
        const size_t length = LENGTHS[turn / 2], count = length > 300 ? 2 : random_below(6);
        const bool in_place = turn % 2;
        const zkiln_options options = {.max_chunk = random_below(3)};
        const tower own = in_place ? field : field_or_base(field, turn);
        const element *coefficients = random_vector(own, count * length), *points;
        const operand given = anywhere(own, coefficients, count * length);
        const operand quotients = in_place ? given : anywhere(field, NULL, count * length);
        const operand remainders = anywhere(field, NULL, count);
        const zkiln_view at = random_input(field, random_below(2) ? 1 : count, &points);
        element *wanted = SCOPE_ARRAY(element, count * length), *rest = SCOPE_ARRAY(element, count);

        describe_case("%zu polynomials of %zu, turn %zu", count, length, turn);
        expect_ok(zkiln_polynomial_divide(test_device, field.id, quotients.view, remainders.view,
                                          given.view, at, &options, &test_error));
        for (size_t j = count * length; j-- > 0;) {
            const size_t i = j / length;

            wanted[j] = rest[i];
            rest[i] = element_add(field, element_mul(field, rest[i], points[i % at.count]),
                                  coefficients[j]);
        }
        expect_vector(&quotients, field, wanted);
        expect_vector(&remainders, field, rest);
    }
}
END_TEST

START_TEST(products)
{
    static const size_t shapes[][2] = {{0, 0}, {0, 5}, {5, 0},   {1, 1},   {1, 2},
                                       {8, 9}, {9, 9}, {70, 59}, {1, 300}, {1500, 3}};
    const tower field = tower_of(FIELDS[_i]);

    for (size_t turn = 0; turn < COUNT_OF(shapes); turn++) {
        const element *left, *right;
        const zkiln_view a = random_input(field, shapes[turn][0], &left);
        const zkiln_view b = random_input(field, shapes[turn][1], &right);
        const size_t count = a.count && b.count ? a.count + b.count - 1 : 0;
        const operand product = anywhere(field, NULL, count);
        element *expected = SCOPE_ARRAY(element, count);

        describe_case("%" PRIu64 " by %" PRIu64, a.count, b.count);
        expect_ok(zkiln_polynomial_multiply(test_device, field.id, product.view, a, b, NULL,
                                            &test_error));
        for (size_t i = 0; i < a.count; i++)
            for (size_t j = 0; j < b.count; j++)
                expected[i + j] =
                    element_add(field, expected[i + j], element_mul(field, left[i], right[j]));
        expect_vector(&product, field, expected);
    }
}
END_TEST

/* The values of a polynomial on the subgroup of order 2^log_count, in bit-reversed order. */
static element *values_of(tower field, const element *coefficients, size_t length,
                          unsigned log_count)
{
    element *values = SCOPE_ARRAY(element, (size_t)1 << log_count);

    for (size_t i = 0; i < (size_t)1 << log_count; i++)
        values[i] = polynomial_at(field, coefficients, length, 1,
                                  element_of(domain_point(field.base, log_count, i, true)));
    return values;
}

/* By the definition: coefficient j of the result is c[2j] + beta * c[2j + 1]. */
START_TEST(fold)
{
    enum { LENGTH = 6 };
    static const unsigned log_counts[] = {1, 2, 3, 5, 8, 9, 12};
    const tower field = tower_of(FIELDS[_i]);

    for (size_t turn = 0; turn < COUNT_OF(log_counts); turn++) {
        const size_t pairs = (size_t)1 << (log_counts[turn] - 1);
        const tower own = field_or_base(field, turn);
        const zkiln_options options = {.max_chunk = random_below(2) * (1 + pairs / 3)};
        const element *c = random_vector(own, LENGTH), *beta;
        const operand values =
            anywhere(own, values_of(own, c, LENGTH, log_counts[turn]), 2 * pairs);
        const operand folded = anywhere(field, NULL, pairs);
        element shorter[LENGTH / 2];

        describe_case("%zu pairs", pairs);
        expect_ok(zkiln_fri_fold(test_device, field.id, folded.view, values.view,
                                 random_input(field, 1, &beta), &options, &test_error));
        for (size_t j = 0; j < LENGTH / 2; j++)
            shorter[j] = element_add(field, c[2 * j], element_mul(field, *beta, c[2 * j + 1]));
        expect_vector(&folded, field, values_of(field, shorter, LENGTH / 2, log_counts[turn] - 1));
    }
}
END_TEST

/* (a * b)(z) is the point of a division of a, whose remainder is the challenge of a fold. */
START_TEST(results_feed_the_next_call_on_a_stream)
{
    enum { LENGTH = 300, PRODUCT = 2 * LENGTH - 1 };
    const tower field = tower_of(ZKILN_KOALABEAR_QUARTIC);
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;
    const element *a = random_vector(field, LENGTH), *b = random_vector(field, LENGTH);
    const element *z = random_vector(field, 1);
    const zkiln_view left = vector_in(IN_PINNED, field, form, a, LENGTH).view;
    const zkiln_view product = vector_in(IN_BUFFER, field, form, NULL, PRODUCT).view;
    const zkiln_view point = vector_in(IN_BUFFER, field, form, NULL, 1).view;
    const zkiln_view beta = vector_in(IN_BUFFER, field, form, NULL, 1).view;
    const operand folded = vector_in(IN_PINNED, field, form, NULL, 1);
    const zkiln_view right = vector_in(IN_BUFFER, field, form, b, LENGTH).view;
    const zkiln_view at = vector_in(IN_PINNED, field, form, z, 1).view;
    const zkiln_view line = vector_in(IN_BUFFER, field, form, values_of(field, b, 2, 1), 2).view;
    watcher observer = {0};
    zkiln_options options = watched_by(&observer, 0);

    options.stream = new_stream();
    expect_ok(zkiln_polynomial_multiply(test_device, field.id, product, left, right, &options,
                                        &test_error));
    expect_ok(zkiln_polynomial_evaluate(
        test_device, field.id, point, (zkiln_matrix){product, PRODUCT, 1, .major = ZKILN_ROW_MAJOR},
        at, &options, &test_error));
    expect_ok(zkiln_polynomial_divide(test_device, field.id, right, beta, left, point, &options,
                                      &test_error));
    expect_ok(
        zkiln_fri_fold(test_device, field.id, folded.view, line, beta, &options, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_equal(observer.reports, 0); /* a call that blocks would have made one */

    const element y = element_mul(field, polynomial_at(field, a, LENGTH, 1, *z),
                                  polynomial_at(field, b, LENGTH, 1, *z));
    const element expected = polynomial_at(field, b, 2, 1, polynomial_at(field, a, LENGTH, 1, y));
    expect_vector(&folded, field, &expected);
}
END_TEST

START_TEST(a_remainder_may_replace_its_point_in_host_memory)
{
    enum { LENGTH = 9 };
    const tower field = tower_of(ZKILN_GOLDILOCKS);
    const element *f = random_vector(field, LENGTH), *z = random_vector(field, 1);
    const element expected = polynomial_at(field, f, LENGTH, 1, *z);
    const zkiln_view given = vector_in(IN_BUFFER, field, ZKILN_FORM_PLAIN, f, LENGTH).view;
    const zkiln_view in_buffer = vector_in(IN_BUFFER, field, ZKILN_FORM_PLAIN, z, 1).view;
    const operand at = vector_in(IN_HOST, field, ZKILN_FORM_PLAIN, z, 1);

    expect_refusal(zkiln_polynomial_divide(test_device, field.id, given, in_buffer, given,
                                           in_buffer, NULL, &test_error));
    expect_ok(zkiln_polynomial_divide(test_device, field.id, given, at.view, given, at.view, NULL,
                                      &test_error));
    expect_vector(&at, field, &expected);
}
END_TEST

START_TEST(a_polynomial_larger_than_the_budget_is_evaluated_but_not_divided)
{
    enum { LENGTH = 20000, BUDGET = 1 << 15 };
    const tower field = tower_of(ZKILN_GOLDILOCKS);
    const element *f = random_vector(field, LENGTH), *z = random_vector(field, 1);
    const element expected = polynomial_at(field, f, LENGTH, 1, *z);
    const operand given = vector_in(IN_HOST, field, ZKILN_FORM_PLAIN, f, LENGTH);
    const operand value = vector_in(IN_HOST, field, ZKILN_FORM_PLAIN, NULL, 1);
    const zkiln_view at = vector_in(IN_HOST, field, ZKILN_FORM_PLAIN, z, 1).view;
    const zkiln_matrix column = {given.view, LENGTH, 1, .major = ZKILN_COLUMN_MAJOR};
    watcher observer = {0};
    const zkiln_options options = watched_by(&observer, 0);

    test_device = open_another_handle(BUDGET);
    expect_status(ZKILN_ERR_MEMORY,
                  zkiln_polynomial_divide(test_device, field.id, given.view, value.view, given.view,
                                          at, NULL, &test_error));
    expect_untouched(&value);
    expect_ok(zkiln_polynomial_evaluate(test_device, field.id, value.view, column, at, &options,
                                        &test_error));
    expect_vector(&value, field, &expected);
    expect(observer.reports > 1 && !observer.misreported && observer.done == LENGTH);
}
END_TEST

/* On a large GPU there are more than 2^32 coefficients. Each is c, so f(z) (z - 1) = c (z^n - 1).
 */
START_TEST(a_very_long_polynomial)
{
    const bool fits =
        is_gpu_with(32 * GIB) && zkiln_device_describe(test_device)->max_buffer_bytes > 17 * GIB;
    const uint64_t n = (fits ? 4 * GIB : 4 * MIB) + 5;
    const tower field = tower_of(ZKILN_BABYBEAR);
    const model_field *prime = field.base;
    const number one = number_of(1);
    const element c = element_of(random_element(prime)), z = element_of(random_element(prime));
    const element expected = element_of(field_mul(
        prime, field_mul(prime, c.c[0], field_invert(prime, field_sub(prime, z.c[0], one))),
        field_sub(prime, field_power(prime, z.c[0], number_of(n)), one)));
    const zkiln_view f = zkiln_buffer_view(new_buffer(n * field.bytes), 0, n, ZKILN_FORM_PLAIN);
    const operand value = anywhere(field, NULL, 1);

    expect_ok(zkiln_field_map(test_device, field.id, ZKILN_FIELD_CONVERT, f,
                              anywhere(field, &c, 1).view, f, NULL, &test_error));
    expect_ok(zkiln_polynomial_evaluate(test_device, field.id, value.view,
                                        (zkiln_matrix){f, n, 1, .major = ZKILN_ROW_MAJOR},
                                        anywhere(field, &z, 1).view, NULL, &test_error));
    expect_vector(&value, field, &expected);
}
END_TEST

/* A view of memory of its own, which a refusal never reaches the end of. */
static zkiln_view claimed(uint64_t count)
{
    return zkiln_host_view(scope_alloc(1024), count, ZKILN_FORM_PLAIN);
}

#define expect_blamed(name, function, ...)                                                         \
    (expect_refusal(function(test_device, __VA_ARGS__, NULL, &test_error)),                        \
     expect(strncmp(test_error.message, name, strlen(name)) == 0))

START_TEST(refusals_name_the_argument)
{
    const zkiln_field f = ZKILN_KOALABEAR;
    const uint64_t largest = 1 << 24;
    const zkiln_view one = claimed(1), two = claimed(2), three = claimed(3), six = claimed(6);
    const zkiln_matrix matrix = {six, 3, 2, .major = ZKILN_ROW_MAJOR};
    const zkiln_view in_buffer = zkiln_buffer_view(new_buffer(64), 0, 2, ZKILN_FORM_PLAIN);

    expect_blamed("field", zkiln_polynomial_evaluate, 0, two, matrix, one);
    expect_blamed("values", zkiln_polynomial_evaluate, f, three, matrix, one);
    expect_blamed("points", zkiln_polynomial_evaluate, f, two, matrix, three);
    expect_blamed("polynomials", zkiln_polynomial_evaluate, f, two,
                  ((zkiln_matrix){six, 3, .width = 2}), one);
    expect_blamed("results", zkiln_polynomial_combine, f, two, matrix, one);
    expect_blamed("alpha", zkiln_polynomial_combine, f, three, matrix, claimed(3));

    expect_blamed("quotients", zkiln_polynomial_divide, f, three, two, six, one);
    expect_blamed("polynomials", zkiln_polynomial_divide, f, three, two, three, one);
    expect_blamed("polynomials", zkiln_polynomial_divide, f, claimed(4 * GIB), one,
                  claimed(4 * GIB), one);
    expect_blamed("remainders", zkiln_polynomial_divide, f, claimed(6), in_buffer, six, in_buffer);

    expect_blamed("product", zkiln_polynomial_multiply, f, six, two, three);
    expect_blamed("product", zkiln_polynomial_multiply, f, claimed(largest + 1), claimed(largest),
                  two);
    expect_blamed("field", zkiln_polynomial_multiply, ZKILN_BN254_FQ, three, two, two);

    expect_blamed("values", zkiln_fri_fold, f, three, six, one);
    expect_blamed("values", zkiln_fri_fold, f, claimed(0), one, one);
    expect_blamed("values", zkiln_fri_fold, f, claimed(largest), claimed(2 * largest), one);
    expect_blamed("folded", zkiln_fri_fold, f, three, two, one);
    expect_blamed("beta", zkiln_fri_fold, f, one, two, two);
    expect_blamed("field", zkiln_fri_fold, ZKILN_BLS12_381_FQ, one, two, claimed(1));
}
END_TEST

void add_polynomial_tests(TCase *tests)
{
    tcase_add_loop_test(tests, evaluation_and_combination, 0, COUNT_OF(FIELDS));
    tcase_add_loop_test(tests, division, 0, COUNT_OF(FIELDS));
    tcase_add_loop_test(tests, products, 0, COUNT_OF(FIELDS));
    tcase_add_loop_test(tests, fold, 0, COUNT_OF(FIELDS));
    tcase_add_test(tests, results_feed_the_next_call_on_a_stream);
    tcase_add_test(tests, a_remainder_may_replace_its_point_in_host_memory);
    tcase_add_test(tests, a_polynomial_larger_than_the_budget_is_evaluated_but_not_divided);
    tcase_add_test(tests, a_very_long_polynomial);
    tcase_add_test(tests, refusals_name_the_argument);
}
