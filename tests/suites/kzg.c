/* KZG, on setups whose secret t is known: a commitment is f(t) G, and a proof q(t) G. */
#include "elements.h"
#include "suites.h"
#include "watcher.h"

enum { LOG_SIZE = 5, SIZE = 1 << LOG_SIZE };

typedef struct known_setup {
    zkiln_kzg setup;
    const model_group *group;
    tower field;
    element secret;
} known_setup;

static element point_of(const known_setup *known, size_t index)
{
    return element_of(domain_point(known->field.base, LOG_SIZE, index,
                                   known->setup.basis == ZKILN_KZG_LAGRANGE_REVERSED));
}

static element ratio(tower field, element a, element b, element c, element d)
{
    return element_mul(field, element_sub(field, a, b),
                       element_invert(field, element_sub(field, c, d)));
}

/* The polynomial of a base, at the secret. */
static element basis_at_secret(const known_setup *known, size_t index)
{
    element product = element_of(number_of(1));

    for (size_t j = 0; j < SIZE; j++) {
        if (known->setup.basis == ZKILN_KZG_MONOMIAL && j < index)
            product = element_mul(known->field, product, known->secret);
        if (known->setup.basis != ZKILN_KZG_MONOMIAL && j != index)
            product = element_mul(known->field, product,
                                  ratio(known->field, known->secret, point_of(known, j),
                                        point_of(known, index), point_of(known, j)));
    }
    return product;
}

static model_point times_generator(const known_setup *known, element factor)
{
    return point_mul(known->group, factor.c[0], known->group->generator);
}

static known_setup new_setup(zkiln_group id, zkiln_kzg_basis basis, bool prepared)
{
    const model_group *group = group_of(id);
    known_setup known = {{test_device, id, .basis = basis},
                         group,
                         tower_of(group->scalars->id),
                         element_of(random_element(group->scalars))};
    model_point points[SIZE];
    zkiln_bases *bases;

    for (size_t i = 0; i < SIZE; i++)
        points[i] = times_generator(&known, basis_at_secret(&known, i));
    known.setup.bases = points_in(IN_HOST, group, ZKILN_FORM_AFFINE, points, SIZE).view;
    if (prepared) {
        expect_ok(
            zkiln_bases_prepare(test_device, &bases, id, known.setup.bases, 0, NULL, &test_error));
        scope_own_bases(bases);
        known.setup.bases = zkiln_bases_view(bases, 0, SIZE);
    }
    return known;
}

typedef struct batch {
    operand polynomials, points, commitments, proofs, values;
    model_point *wanted_commitments, *wanted_proofs;
    element *wanted_values;
} batch;

/* Every other point is in the domain. `degree` coefficients are random, and the rest are zero. */
static batch new_batch(const known_setup *known, size_t count, size_t degree, bool one_point,
                       placement where)
{
    const tower field = known->field;
    const bool monomial = known->setup.basis == ZKILN_KZG_MONOMIAL;
    const size_t length = monomial ? degree : SIZE;
    element *given = SCOPE_ARRAY(element, count * length),
            *points = random_vector(field, count + 1);
    batch made = {.wanted_commitments = SCOPE_ARRAY(model_point, count),
                  .wanted_proofs = SCOPE_ARRAY(model_point, count),
                  .wanted_values = SCOPE_ARRAY(element, count)};

    for (size_t i = random_below(2); i < count; i += 2)
        points[i] = point_of(known, random_below(SIZE));
    for (size_t i = 0; i < count; i++) {
        const element *f = random_vector(field, degree), z = points[one_point ? 0 : i];
        const element at_secret = polynomial_at(field, f, degree, 1, known->secret);

        for (size_t j = 0; j < length; j++)
            given[i * length + j] =
                monomial ? f[j] : polynomial_at(field, f, degree, 1, point_of(known, j));
        made.wanted_values[i] = polynomial_at(field, f, degree, 1, z);
        made.wanted_commitments[i] = times_generator(known, at_secret);
        made.wanted_proofs[i] = times_generator(
            known, ratio(field, at_secret, made.wanted_values[i], known->secret, z));
    }
    made.polynomials = vector_in(where, field, nth_element_form(count), given, count * length);
    made.points = vector_in(where, field, nth_element_form(degree), points, one_point ? 1 : count);
    made.values = vector_in(where, field, nth_element_form(where), NULL, count);
    made.commitments = points_in(where, known->group, ZKILN_FORM_ARK_C, NULL, count);
    made.proofs = points_in(where, known->group, ZKILN_FORM_JACOBIAN, NULL, count);
    return made;
}

static zkiln_status open_batch(const zkiln_kzg *setup, const batch *b, const zkiln_options *options)
{
    return zkiln_kzg_open(setup, b->proofs.view, b->values.view, b->polynomials.view,
                          b->points.view, options, &test_error);
}

static void expect_batch(const known_setup *known, const batch *b, const zkiln_options *options)
{
    expect_ok(zkiln_kzg_commit(&known->setup, b->commitments.view, b->polynomials.view, options,
                               &test_error));
    expect_ok(open_batch(&known->setup, b, options));
    if (options->stream)
        expect_ok(zkiln_stream_wait(options->stream, &test_error));
    expect_points(&b->commitments, known->group, b->wanted_commitments);
    expect_points(&b->proofs, known->group, b->wanted_proofs);
    expect_vector(&b->values, known->field, b->wanted_values);
}

START_TEST(commitments_and_openings)
{
    static const size_t degrees[] = {SIZE, 0, 1, 2, SIZE - 1};
    const zkiln_group group = _i % 2 ? ZKILN_BN254_G1 : ZKILN_BLS12_381_G1;
    const known_setup known = new_setup(group, (zkiln_kzg_basis)(_i / 2 + 1), _i % 4 != 1);
    const zkiln_options options[] = {{0}, {.stream = new_stream()}};

    for (size_t turn = 0; turn < PLACEMENT_COUNT; turn++) {
        const batch b = new_batch(&known, (turn + 1) % 4, degrees[turn % COUNT_OF(degrees)],
                                  turn % 3 == 2, nth_placement(turn));

        describe_case("turn %zu", turn);
        expect_batch(&known, &b, &options[(turn + (size_t)_i) % 2]);
    }
}
END_TEST

START_TEST(a_batch_larger_than_the_budget_is_opened_in_parts)
{
    enum { COUNT = 150, BUDGET = 400 << 10 };
    watcher observer = {0};
    const zkiln_options options = watched_by(&observer, 0);
    uint64_t estimate;

    test_device = open_another_handle(BUDGET);

    const known_setup known = new_setup(ZKILN_BN254_G1, ZKILN_KZG_MONOMIAL, true);
    const batch b = new_batch(&known, COUNT, SIZE, false, IN_HOST);
    expect_ok(open_batch(&known.setup, &b, &(zkiln_options){.estimate = &estimate}));
    expect_untouched(&b.values);
    expect_ok(open_batch(&known.setup, &b, &options));
    expect_points(&b.proofs, known.group, b.wanted_proofs);
    expect_vector(&b.values, known.field, b.wanted_values);
    expect(!observer.misreported && observer.done == (uint64_t)COUNT * SIZE);
    expect(observer.peak_memory <= zkiln_device_memory_used(test_device) + estimate);
}
END_TEST

/* Each leaves its quotients with the stream, and together they would pass the budget. */
START_TEST(enqueued_openings_reuse_their_memory)
{
    enum { COUNT = 16, BUDGET = 400 << 10, OPENINGS = 40 };

    test_device = open_another_handle(BUDGET);

    const known_setup known = new_setup(ZKILN_BN254_G1, ZKILN_KZG_MONOMIAL, true);
    const batch b = new_batch(&known, COUNT, SIZE, false, IN_BUFFER);
    const zkiln_options options = {.stream = new_stream()};
    for (int turn = 0; turn < OPENINGS; turn++)
        expect_ok(open_batch(&known.setup, &b, &options));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_points(&b.proofs, known.group, b.wanted_proofs);
}
END_TEST

START_TEST(a_refused_or_cancelled_opening_writes_nothing)
{
    const known_setup known = new_setup(ZKILN_BN254_G1, ZKILN_KZG_LAGRANGE, true);
    const batch good = new_batch(&known, 2, SIZE, false, IN_HOST);
    watcher observer = {.cancel_at_report = 1};
    const zkiln_options cancelled = watched_by(&observer, SIZE / 2);
    zkiln_kzg setups[] = {known.setup, known.setup, known.setup, known.setup,
                          known.setup, known.setup, known.setup};
    batch batches[] = {good, good, good, good};

    setups[0].device = NULL;
    setups[1].group = ZKILN_BLS12_381_G1;
    setups[2].basis = 0;
    setups[3].bases.count = SIZE / 2;
    setups[4].bases.offset = 1;
    setups[5].roots = ZKILN_ROOTS_BOOJUM;
    setups[6].reserved[0] = 1;
    batches[0].polynomials.view.count = SIZE; /* too few values for each */
    batches[1].polynomials.view.count--;
    batches[2].values.view.count = 1;
    batches[3].points.view.count = 0;
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        describe_case("setup %zu", i);
        expect_refusal(open_batch(&setups[i], &good, NULL));
        expect_refusal(zkiln_kzg_commit(&setups[i], good.commitments.view, good.polynomials.view,
                                        NULL, &test_error));
    }
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        describe_case("batch %zu", i);
        expect_refusal(open_batch(&known.setup, &batches[i], NULL));
    }
    expect_refusal(open_batch(NULL, &good, NULL));
    expect_status(ZKILN_CANCELLED, open_batch(&known.setup, &good, &cancelled));
    expect_untouched(&good.proofs);
    expect_untouched(&good.values);
}
END_TEST

void add_kzg_tests(TCase *tests)
{
    tcase_add_loop_test(tests, commitments_and_openings, 0, 2 * ZKILN_KZG_LAGRANGE_REVERSED);
    tcase_add_test(tests, a_batch_larger_than_the_budget_is_opened_in_parts);
    tcase_add_test(tests, enqueued_openings_reuse_their_memory);
    tcase_add_test(tests, a_refused_or_cancelled_opening_writes_nothing);
}
