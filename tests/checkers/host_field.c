/* The bounds of one prime field: its own operations, and the butterflies. */
#include "instance.h"

#include "ntt/butterfly.h"

#include <signal.h>
#include <stdio.h>

#include "elements.h"

enum { PAIRS = EDGE_COUNT * EDGE_COUNT };

START_TEST(elements_stay_elements)
{
    for (size_t i = 0; i < PAIRS; i++) {
        const number a = element_edge(i), b = element_edge(i / EDGE_COUNT);
        expect_element(fp_add(fp_of(a), fp_of(b)), field_add(MODEL, a, b));
        expect_element(fp_sub(fp_of(a), fp_of(b)), field_sub(MODEL, a, b));
        expect_element(fp_mul(fp_of(a), fp_of(b)), montgomery_product(MODEL, a, b));
    }
    for (size_t i = 0; i < EDGE_COUNT; i++) {
        const number a = element_edge(i);
        expect_element(fp_sqr(fp_of(a)), montgomery_product(MODEL, a, a));
        expect_element(
            fp_inverse(fp_of(a)),
            field_mul(MODEL, field_invert(MODEL, a), field_mul(MODEL, MODEL->radix, MODEL->radix)));
    }
}
END_TEST

START_TEST(any_stored_integer_is_reduced)
{
    const number most = number_sub(MODEL->modulus, number_shift_right(MODEL->modulus, 31));

    for (size_t i = 0; i < EDGE_COUNT; i++) {
        const number b = stored_edge(i);
        expect_element(fp_from_stored(fp_of(b), true), b);
        expect_element(fp_from_stored(fp_of(b), false), field_mul(MODEL, b, MODEL->radix));
        for (size_t j = 0; j < EDGE_COUNT; j++) {
            const number a = edge_below(MODEL, most, j);
            expect_element(fp_mul(fp_of(a), fp_of(b)), montgomery_product(MODEL, a, b));
        }
    }
}
END_TEST

/* What a value is below once it is settled roughly, on its way into a butterfly. */
static number settled_bound(void)
{
#if FP_WORDS > 2
    const unsigned low_bits = 32 * (FP_WORDS - 1);
    if (HAS_ROOM)
        return number_shift_left(
            number_add(number_shift_right(element_bound(), low_bits), number_of(1)), low_bits);
#endif
    return element_bound();
}

static number loose_bound(void)
{
    return FP_WORDS == 2 ? number_power_of_two(64) : number_add(settled_bound(), element_bound());
}

static fp loose(fp a)
{
    if (number_compare(number_in(a), loose_bound()) >= 0)
        ck_abort_msg("a result is not below the bound of a loose value");
    return a;
}

START_TEST(butterflies_keep_loose_values_loose)
{
    for (size_t i = 0; i < 2 * PAIRS; i++) {
        const number a =
            edge_below(MODEL, i < PAIRS ? loose_bound() : settled_bound(), i % EDGE_COUNT);
        const number t = element_edge(i / EDGE_COUNT);
        fp sum = fp_of(a), difference;
        expect_element(loose_mul(fp_of(a), twiddle_of(fp_of(t))), montgomery_product(MODEL, a, t));
        loose_cross(&sum, &difference, fp_of(t));
        expect_element(loose_settle(loose(sum)), field_add(MODEL, a, t));
        expect_element(loose_settle(loose(difference)), field_sub(MODEL, a, t));
    }
    for (size_t i = 0; i < EDGE_COUNT; i++) {
        const number stored = stored_edge(i);
        expect_element(loose_settle(loose(loose_of(fp_of(stored)))), stored);
    }
}
END_TEST

#if FP_WORDS > 2
START_TEST(spread_factors_fit_in_any_number_of_steps)
{
    for (u32 steps = 2; steps <= FP_WORDS; steps++) {
        for (size_t j = 0; j < EDGE_COUNT; j++) {
            const number b = element_edge(j);
            fp copies[FP_WORDS];
            fp_spread(copies, fp_of(b), steps);
            for (size_t i = 0; i < EDGE_COUNT; i++) {
                const number a = element_edge(i);
                expect_element(fp_mul_spread(fp_of(a), copies, steps),
                               montgomery_product(MODEL, a, b));
            }
        }
    }
}
END_TEST

START_TEST(an_operand_at_the_bound_is_caught)
{
    fclose(stderr);
    fp_add(fp_bound(), fp_zero());
}
END_TEST

START_TEST(a_sum_that_does_not_fit_is_caught)
{
    fclose(stderr);
    fp_mul(fp_of(stored_edge(0)), fp_of(stored_edge(0)));
}
END_TEST
#endif

__attribute__((constructor)) static void add_tests(void)
{
    TCase *tests = bounds_case(BOUNDS_CASE);

    tcase_add_test(tests, elements_stay_elements);
    tcase_add_test(tests, any_stored_integer_is_reduced);
    tcase_add_test(tests, butterflies_keep_loose_values_loose);
#if FP_WORDS > 2
    tcase_add_test(tests, spread_factors_fit_in_any_number_of_steps);
    tcase_add_test_raise_signal(tests, an_operand_at_the_bound_is_caught, SIGABRT);
    tcase_add_test_raise_signal(tests, a_sum_that_does_not_fit_is_caught, SIGABRT);
#endif
}
