/* The bounds of one group: its coordinates' products, and the sums that its formulas leave loose.
 * Those are polynomials, so their operands need not be points. */
#include "instance.h"

#if CURVE_HAS_EDWARDS
#include "curve/edwards.h"
#endif
#if CURVE_DEGREE == 1
#include "curve/relative.h"
#endif

#include "bounds.h"

enum { PART_BYTES = sizeof(fq) / CURVE_DEGREE };

#define MODEL field_of(BASE_ID)

static coordinate_field coordinates(void)
{
#if CURVE_DEGREE == 2
    return (coordinate_field){MODEL, 2, field_from_int(MODEL, -QUADRATIC_NEG_NONRESIDUE)};
#else
    return (coordinate_field){MODEL, 1, number_of(0)};
#endif
}

/* Takes an edge for each part from the digits of `choice`, in base `edges`. */
static fq take_edges(size_t *choice, size_t edges)
{
    fq a;
    for (size_t i = 0; i < CURVE_DEGREE; i++, *choice /= edges)
        number_store((u8 *)&a + i * PART_BYTES, PART_BYTES,
                     edge_below(MODEL, times_modulus(MODEL, 2), *choice % edges));
    return a;
}

/* The value of what must be an element. */
static coordinate value_of(fq a)
{
    number parts[2] = {0};
    for (size_t i = 0; i < CURVE_DEGREE; i++) {
        const number stored = number_load((u8 *)&a + i * PART_BYTES, PART_BYTES);
        if (number_compare(stored, times_modulus(MODEL, 2)) >= 0)
            ck_abort_msg("a result is not below the bound of an element");
        parts[i] = field_mul(MODEL, stored, MODEL->radix_inverse);
    }
    return (coordinate){parts[0], parts[1]};
}

static void expect_product(fq got, coordinate a, coordinate b)
{
    const coordinate_field field = coordinates();
    const coordinate product = coordinate_mul(&field, a, b);

    expect_residue(MODEL, value_of(got).c0, product.c0);
    expect_residue(MODEL, value_of(got).c1, product.c1);
}

START_TEST(products_stay_elements)
{
    const coordinate_field field = coordinates();
    const size_t edges = CURVE_DEGREE == 2 ? 4 : EDGE_COUNT;

    for (size_t i = 0, rest = 0; rest == 0; i++) {
        rest = i;
        const fq a = take_edges(&rest, edges), b = take_edges(&rest, edges);
        const coordinate x = value_of(a), y = value_of(b);
        expect_product(fq_mul(a, b), x, y);
        expect_product(fq_sqr(a), x, x);
        expect_product(fq_mul_add_mul(a, b, a, b), x, coordinate_add(&field, y, y));
        expect_product(fq_mul_add_mul(a, a, a, fq_neg_loosely(b)), x, coordinate_sub(&field, x, y));
    }
}
END_TEST

#if CURVE_DEGREE == 1
static origin origin_at(size_t edge, bool negative)
{
    fq reduced;
    number_store(&reduced, sizeof reduced, edge_below(MODEL, MODEL->modulus, edge));
    return origin_of((affine){reduced, reduced}, negative);
}

/* The largest zz is the square of the largest element. */
START_TEST(sums_of_origins_fit_their_products)
{
    const coordinate_field field = coordinates();

    for (size_t i = 0; i < EDGE_COUNT * EDGE_COUNT * EDGE_COUNT; i++) {
        size_t rest = i;
        const fq a = take_edges(&rest, EDGE_COUNT), zz = fq_sqr(a);
        const origin q = origin_at(rest % EDGE_COUNT, i % 2),
                     next = origin_at(rest / EDGE_COUNT, i % 3 == 0);
        const coordinate x = value_of(q.x);
        const coordinate thrice_x = coordinate_add(&field, coordinate_add(&field, x, x), x);
        expect_product(fq_sqr_add_mul(a, origin_minus_thrice_x(q), zz), value_of(zz),
                       coordinate_sub(&field, coordinate_of(1), thrice_x));

        const xyzz moved = relative_move((relative_sum){fq_zero(), a, fq_zero(), a, a}, q, next);
        expect_product(moved.x, value_of(a), coordinate_sub(&field, x, value_of(next.x)));
        expect_product(moved.y, value_of(a),
                       coordinate_add(&field, value_of(q.minus_y), value_of(next.minus_y)));
    }
}
END_TEST
#endif

#if CURVE_HAS_EDWARDS
START_TEST(loose_sums_fit_their_products)
{
    enum { EDGES = 4, CHOICES = EDGES * EDGES * EDGES * EDGES };
    const coordinate_field field = coordinates();

    for (size_t i = 0; i < CHOICES; i++) {
        size_t rest = i;
        fq given[4];
        for (size_t k = 0; k < COUNT_OF(given); k++)
            given[k] = take_edges(&rest, EDGES);
        const coordinate a = value_of(given[0]), b = value_of(given[1]), c = value_of(given[2]);
        const coordinate twice_z = coordinate_add(&field, value_of(given[3]), value_of(given[3]));
        const coordinate below[2] = {coordinate_add(&field, twice_z, c),
                                     coordinate_sub(&field, twice_z, c)};
        for (int negative = 0; negative < 2; negative++) {
            const edwards sum = edwards_combine(given[0], given[1], given[2], given[3], negative);
            expect_product(sum.x, coordinate_sub(&field, b, a), below[!negative]);
            expect_product(sum.y, coordinate_add(&field, b, a), below[negative]);
            expect_product(sum.z, below[0], below[1]);
            expect_product(sum.t, coordinate_sub(&field, b, a), coordinate_add(&field, b, a));
        }
    }
}
END_TEST

/* What the bound of F(mul) allows: two factors below 6p. */
START_TEST(the_loosest_factors_fit)
{
    for (size_t i = 0; i < EDGE_COUNT * EDGE_COUNT; i++) {
        const number a = edge_below(MODEL, times_modulus(MODEL, 6), i % EDGE_COUNT);
        const number b = edge_below(MODEL, times_modulus(MODEL, 6), i / EDGE_COUNT);
        fq x, y;
        number_store(&x, sizeof x, a);
        number_store(&y, sizeof y, b);
        const fq_shared shared = fq_share(y);
        const fq products[] = {fq_mul(x, y), fq_mul_shared(x, &shared)};
        for (size_t k = 0; k < COUNT_OF(products); k++)
            expect_residue(MODEL, number_in(products[k]), montgomery_product(MODEL, a, b));
    }
}
END_TEST
#endif

__attribute__((constructor)) static void add_tests(void)
{
    TCase *tests = bounds_case(BOUNDS_CASE);

    tcase_add_test(tests, products_stay_elements);
#if CURVE_DEGREE == 1
    tcase_add_test(tests, sums_of_origins_fit_their_products);
#endif
#if CURVE_HAS_EDWARDS
    tcase_add_test(tests, loose_sums_fit_their_products);
    tcase_add_test(tests, the_loosest_factors_fit);
#endif
}
