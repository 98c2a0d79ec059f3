/* Drives the bounds of lazy reduction to their ends. CK_RUN_CASE picks one build of one file, such
 * as field-ptx-bn254_fq. */
#include "bounds.h"

#include <stdlib.h>

static Suite *suite;

TCase *bounds_case(const char *name)
{
    TCase *tests = tcase_create(name);

    if (!suite)
        suite = suite_create("bounds");
    tcase_set_timeout(tests, 0);
    suite_add_tcase(suite, tests);
    return tests;
}

number times_modulus(const model_field *field, unsigned multiple)
{
    number product = number_of(0);

    while (multiple-- > 0)
        product = number_add(product, field->modulus);
    return product;
}

/* The largest number below `limit` that ends in this many ones. */
static number ending_in_ones(number limit, unsigned ones)
{
    return number_sub(number_shift_left(number_shift_right(limit, ones), ones), number_of(1));
}

number edge_below(const model_field *field, number limit, size_t index)
{
    const number one = number_of(1), last = number_sub(limit, one);
    const unsigned low_bits = field->bytes > 4 ? 8 * field->bytes - 32 : 16;
    const number low_ones = ending_in_ones(last, low_bits);
    const number edges[EDGE_COUNT] = {last,
                                      number_of(0),
                                      low_ones,
                                      number_add(low_ones, one),
                                      ending_in_ones(last, low_bits / 2),
                                      number_sub(last, one),
                                      one,
                                      number_ones(low_bits),
                                      number_sub(field->modulus, one),
                                      field->modulus,
                                      number_add(field->modulus, one),
                                      number_sub(last, random_number(low_bits))};
    return number_compare(edges[index], last) < 0 ? edges[index] : last;
}

number montgomery_product(const model_field *field, number a, number b)
{
    return field_mul(field, field_mul(field, a, b), field->radix_inverse);
}

void compare_residues(const char *file, int line, const model_field *field, number got,
                      number expected)
{
    if (!number_is_zero(field_sub(field, got, expected)))
        ck_abort_msg("%s:%d: a wrong value in %s", file, line, field->name);
}

int main(void)
{
    SRunner *runner = srunner_create(suite);

    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
