/* The bounds of Poseidon's dots and loose products over one field. With the model of PTX, a field
 * of many words takes the form for tensor cores. */
#include "instance.h"

#if defined(ZK_MODEL_OF_PTX) && FP_BITS > 64
#include "warp_model.h"
#endif
#include "hash/poseidon.h"

#include "elements.h"

enum { MOST_TERMS = 62 };

/* The coefficient 1 / R, and those that fp_dot_add_product takes: c / R and c. */
static fp_coefficient inverse_radix, coefficients[2];
static number c;

/* The edge that the work-item takes. */
#if ZK_MMA
#define own_edge() (zk_lane() % EDGE_COUNT)
#else
static size_t edge;
#define own_edge() edge

static void run_warp(void (*function)(void))
{
    for (edge = 0; edge < EDGE_COUNT; edge++)
        function();
}
#endif

static void set_coefficients(void)
{
    c = edge_below(MODEL, MODEL->modulus, 0);
    fp_coefficient_set(&inverse_radix, fp_of(number_of(1)));
    fp_coefficient_set(&coefficients[0], fp_of(montgomery_product(MODEL, c, number_of(1))));
    fp_coefficient_set(&coefficients[1], fp_of(c));
}

/* Tensor cores take any integer. */
static number own_value(void)
{
    return ZK_MMA ? stored_edge(own_edge()) : element_edge(own_edge());
}

static number over_word(number a)
{
    return field_mul(MODEL, a, field_invert(MODEL, number_power_of_two(32)));
}

static fp repeat_term(fp_warp warp, fp_dot *dot, fp x, u32 count, u32 terms)
{
    const fp_term term = fp_term_of(warp, x);

    for (u32 i = 0; i < count; i++)
        fp_dot_add(dot, &coefficients[1], term);
    return fp_dot_finish(warp, dot, terms, x);
}

/* 1.001p, which a finished dot is below. */
static number finished_bound(void)
{
    return number_add(MODEL->modulus, number_div(MODEL->modulus, number_of(1000)));
}

static void take_longest_dot(void)
{
    FP_DECLARE_WARP(warp, &inverse_radix);
    const number x = own_value(), product = montgomery_product(MODEL, c, x);
    fp_dot dot;

    fp_dot_start(&dot);
    fp_dot_add_product(warp, &dot, coefficients, fp_of(x), fp_of(x));
    const fp sum = repeat_term(warp, &dot, fp_of(x), MOST_TERMS - 2, MOST_TERMS);
    ck_assert(number_compare(number_in(sum), finished_bound()) < 0);
    expect_element(fp_tighten(sum),
                   field_add(MODEL,
                             field_add(MODEL, over_word(x), montgomery_product(MODEL, product, x)),
                             field_mul(MODEL, number_of(MOST_TERMS - 2), product)));
}

START_TEST(the_longest_dots_fit)
{
    set_coefficients();
    run_warp(take_longest_dot);
}
END_TEST

static void take_fifth_power(void)
{
    FP_DECLARE_WARP(warp, &inverse_radix);
    const number x = edge_below(MODEL, ZK_MMA ? finished_bound() : MODEL->modulus, own_edge());
    const number square = montgomery_product(MODEL, x, x);
    const fp power = fp_loose_mul(warp, poseidon_even_power(warp, fp_of(x), 5), fp_of(x));

    ck_assert(number_compare(number_in(power), times_modulus(MODEL, 2)) < 0);
    expect_residue(MODEL, number_in(power),
                   montgomery_product(MODEL, montgomery_product(MODEL, square, square), x));
}

START_TEST(loose_powers_stay_below_2p)
{
    set_coefficients();
    run_warp(take_fifth_power);
}
END_TEST

#if ZK_MMA
static void fill_columns(void)
{
    FP_DECLARE_WARP(warp, &inverse_radix);
    const u32 counts[] = {256 / sizeof(fp), 256 / sizeof(fp) + 1, MOST_TERMS};
    const number x = own_value();
    const fp bytes = fp_of(x);
    uint64_t byte_sum = 0;

    for (size_t k = 0; k < sizeof(fp); k++)
        byte_sum += ((const u8 *)&bytes)[k];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        fp_dot dot;
        fp_dot_start(&dot);
        const number sum = field_mul(MODEL, number_of(counts[i] * byte_sum), stored_edge(0));
        expect_element(fp_tighten(repeat_term(warp, &dot, bytes, counts[i], counts[i])),
                       over_word(field_add(MODEL, sum, x)));
    }
}

/* No real coefficient has all ones for each of its residues, but one may come near. */
START_TEST(the_fullest_columns_fit)
{
    memset(&coefficients[1], 0xff, sizeof coefficients[1]);
    run_warp(fill_columns);
}
END_TEST
#endif

__attribute__((constructor)) static void add_tests(void)
{
    TCase *tests = bounds_case(BOUNDS_CASE);

    tcase_add_test(tests, the_longest_dots_fit);
    tcase_add_test(tests, loose_powers_stay_below_2p);
#if ZK_MMA
    tcase_add_test(tests, the_fullest_columns_fit);
#endif
}
