/* Low-degree extensions. */
#include "ntt_case.h"
#include "suites.h"

START_TEST(every_order_and_blowup)
{
    static const unsigned plans[][3] = {{0, 0, 0}, {0, 3, 0}, {1, 1, 0}, {1, 7, 0},
                                        {5, 0, 0}, {5, 1, 0}, {5, 2, 3}, {6, 1, 2}};

    for (size_t plan = 0; plan < COUNT_OF(plans); plan++)
        for (unsigned n = 0; n < 8; n++)
            expect_ntt((ntt_case){nth_ntt_field(_i), EXTEND, (zkiln_order)(n % 4), plans[plan][0],
                                  plans[plan][1], .width = 1, .shifted = n / 4},
                       (zkiln_options){.window = plans[plan][2]});
}
END_TEST

START_TEST(batches_in_any_layout)
{
    for (unsigned i = 0; i < 24; i++) {
        const size_t width = 1 + random_below(i % 2 ? 4 : 20);
        ntt_case asked = random_ntt_case(nth_ntt_field(_i), EXTEND,
                                         (unsigned)random_below(i % 2 ? 8 : 4), width);

        asked.blowup_bits = (unsigned)random_below(3);
        expect_ntt(asked, (zkiln_options){.window = i % 3 ? 1 + i % 3 : 0,
                                          .max_chunk = i % 4 ? 0 : width / 3 + 1});
    }
}
END_TEST

START_TEST(the_input_may_be_the_first_rows_of_the_output)
{
    for (unsigned i = 0; i < 2 * PLACEMENT_COUNT; i++) {
        ntt_case asked = random_ntt_case(nth_ntt_field(_i), EXTEND, 5, i % 2 ? 3 : 1);

        asked.blowup_bits = 1 + i % 3;
        asked.in_place = true;
        asked.to.place = nth_placement(i / 2);
        asked.to.row_major = i % 2;
        expect_ntt(asked, (zkiln_options){.window = i % 4 ? 2 : 0, .max_chunk = i % 3});
    }
}
END_TEST

START_TEST(other_shapes_are_refused)
{
    const ntt_call good = ntt_call_new((ntt_case){
        ZKILN_KOALABEAR, EXTEND, .bits = 2, .blowup_bits = 1, .width = 2, .to.place = IN_BUFFER});
    ntt_call call = good;

    call.output = matrix_of(good.output.elements, 2, 2, false);
    expect_refused(&call, "output: the height is 2, and must be at least 4");
    call.output = matrix_of(good.output.elements, 6, 2, false);
    expect_refused(&call, "power of two");
    call.output = matrix_of(good.input.elements, 1 << 25, 2, false);
    expect_refused(&call, "two-adicity");

    /* The first items of a column-major matrix are not its first rows. */
    call = good;
    call.input = matrix_of(good.output.elements, 4, 2, false);
    expect_refused(&call, "overlaps");
    expect_untouched(&good.target);
}
END_TEST

START_TEST(large_sizes)
{
    const bool large = is_gpu_with(8 * GIB);
    const zkiln_field field = nth_ntt_field(_i);
    const bool narrow = field_of(field)->bytes > 4;

    for (unsigned n = 0; n < 4; n++)
        expect_large_ntt((ntt_case){field, EXTEND, (zkiln_order)n, (large ? 22 : 11) - n, 1 + n % 2,
                                    narrow ? 1 + n : 20 - n, .shifted = true,
                                    .to.row_major = n / 2 == (unsigned)_i % 2});
}
END_TEST

void add_lde_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_order_and_blowup, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, batches_in_any_layout, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, the_input_may_be_the_first_rows_of_the_output, 0, NTT_FIELD_COUNT);
    tcase_add_test(tests, other_shapes_are_refused);
    tcase_add_loop_test(tests, large_sizes, 2, NTT_PRIME_FIELD_COUNT);
}
