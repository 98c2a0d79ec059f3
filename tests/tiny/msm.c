/* The MSM by each of its routes, which the linker's --wrap lets a test choose. */
#include "src/msm/plan.h"
#include "tiny.h"

typedef struct route {
    int curve;
    const zk_msm_method *method;
    bool in_subgroup;
    uint32_t levels; /* of affine pairs */
} route;

/* Those for any points come first. */
static const route ROUTES[] = {{0, &zk_msm_xyzz, false, 0}, {1, &zk_msm_xyzz, false, 0},
                               {0, &zk_msm_xyzz, false, 1}, {1, &zk_msm_xyzz, false, 3},
                               {0, &zk_msm_xyzz, true, 2},  {0, &zk_msm_split, true, 0},
                               {1, &zk_msm_split, true, 1}, {0, &zk_msm_edwards, true, 0}};
enum { ROUTES_FOR_ANY_POINTS = 4, ROUTE_COUNT = COUNT_OF(ROUTES), MAX_IN_BUFFER = 256 };

static const route *chosen;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(zk_msm_choose_method) __wrap_zk_msm_choose_method;
__typeof__(zk_msm_choose_shape) __wrap_zk_msm_choose_shape, __real_zk_msm_choose_shape;

zk_msm_problem __wrap_zk_msm_choose_method(const zk_call *call, zk_msm_problem problem)
{
    (void)call;
    problem.method = chosen->method;
    if (problem.method == &zk_msm_split) {
        problem.table_bits = problem.group->split_bits / 2;
        problem.bits = 2 * problem.table_bits;
    }
    return problem;
}

zk_msm_shape __wrap_zk_msm_choose_shape(const zk_call *call, const zk_msm_problem *problem,
                                        uint64_t allowance)
{
    zk_msm_shape shape = __real_zk_msm_choose_shape(call, problem, allowance);

    shape.levels = (uint32_t)zk_smaller(chosen->levels, problem->method->max_levels);
    return shape;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static const tiny_curve *choose_route(int index)
{
    chosen = &ROUTES[index];
    return tiny_curve_at(chosen->curve);
}

/* `scalars` has `length` bytes for each vector. With a table, the bases are prepared. */
static void expect_msm(const point *bases, size_t length, const uint8_t *scalars, size_t vectors,
                       uint32_t window, uint64_t table_bytes)
{
    const tiny_curve *curve = tiny_curve_at(chosen->curve);
    const zkiln_options options = {.window = window,
                                   .flags = chosen->in_subgroup ? ZKILN_IN_SUBGROUP : 0};
    const zkiln_view results = affine_view(curve, NULL, vectors);
    zkiln_view given = affine_view(curve, bases, length);
    zkiln_view bytes = zkiln_host_view(scalars, vectors * length, ZKILN_FORM_PLAIN);
    point *sums = SCOPE_ARRAY(point, vectors);

    bytes.size = 1;
    for (size_t i = 0; i < vectors * length; i++)
        sums[i / length] =
            curve->sums[sums[i / length]][times(curve, scalars[i], bases[i % length])];
    if (table_bytes) {
        zkiln_bases *prepared;
        ck_assert_int_eq(zkiln_bases_prepare(device, &prepared, curve->model.id, given, table_bytes,
                                             &options, &error),
                         ZKILN_OK);
        scope_own_bases(prepared);
        given = zkiln_bases_view(prepared, 0, length);
    }
    expect_points(curve,
                  zkiln_msm(device, curve->model.id, results, given, bytes, &options, &error),
                  results, sums);
    if (vectors > MAX_IN_BUFFER)
        return;

    /* Many results in a buffer are finished by kernels, and not by the host. */
    const uint64_t size = vectors * zkiln_point_bytes(curve->model.id, results.form);
    const zkiln_view copy = affine_view(curve, NULL, vectors);
    zkiln_buffer *buffer;
    ck_assert_int_eq(zkiln_buffer_create(device, &buffer, size, &error), ZKILN_OK);
    scope_own_buffer(buffer);
    ck_assert_int_eq(zkiln_msm(device, curve->model.id,
                               zkiln_buffer_view(buffer, 0, vectors, copy.form), given, bytes,
                               &options, &error),
                     ZKILN_OK);
    expect_points(curve,
                  zkiln_copy(device, zkiln_host_view(copy.data, size, ZKILN_FORM_BYTES),
                             zkiln_buffer_view(buffer, 0, size, ZKILN_FORM_BYTES), NULL, &error),
                  copy, sums);
}

/* Every vector of `length` scalars below `limit`. */
static void expect_all_vectors(const point *bases, size_t length, size_t limit, uint32_t window,
                               uint64_t table_bytes)
{
    size_t vectors = 1;
    for (size_t i = 0; i < length; i++)
        vectors *= limit;

    uint8_t *scalars = scope_alloc(vectors * length);
    for (size_t vector = 0; vector < vectors; vector++)
        for (size_t i = 0, rest = vector; i < length; i++, rest /= limit)
            scalars[vector * length + i] = (uint8_t)(rest % limit);
    expect_msm(bases, length, scalars, vectors, window, table_bytes);
}

/* This takes the points whose order divides 6 * ORDER: all of G2's curve, and a quarter of G1's. */
START_TEST(every_pair_meets_in_a_bucket)
{
    const tiny_curve *curve = choose_route(_i);
    point bases[1 + MAX_POINTS];
    size_t count = 0;

    for (point p = 0; p < (point)curve->count; p++)
        if (times(curve, 6 * ORDER, p) == INFINITY_INDEX)
            bases[++count] = p;
    uint8_t *scalars = scope_alloc(count * (count + 1));
    for (size_t i = 0; i < count; i++)
        scalars[i * (count + 1)] = scalars[i * (count + 1) + 1 + i] = 1;
    for (size_t i = 1; i <= count; i++) {
        bases[0] = bases[i];
        expect_msm(bases, count + 1, scalars, count, 3, 0);
    }
}
END_TEST

START_TEST(every_sum_of_two_terms_in_the_subgroup_is_right)
{
    const tiny_curve *curve = choose_route(_i);

    for (uint32_t i = 0; i < ORDER * ORDER; i++) {
        const point bases[] = {curve->subgroup[i / ORDER], curve->subgroup[i % ORDER]};
        expect_all_vectors(bases, 2, ORDER, 2 + i % 3, 0);
    }
}
END_TEST

START_TEST(every_byte_is_a_scalar_in_every_window)
{
    const tiny_curve *curve = choose_route(_i);

    for (uint32_t window = 2; window <= 6; window++) {
        expect_all_vectors(&curve->subgroup[window], 1, 256, window, 0);
        expect_all_vectors(&curve->subgroup[window], 1, 256, window, 1 << 16);
    }
}
END_TEST

/* Partial sums of these are often equal, opposite or infinity. */
static const uint8_t CROWD[] = {1, 1, 2, 11, 0, 12, 4, 4, 9, 5};

static void list_crowd(const tiny_curve *curve, point *bases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bases[i] = curve->subgroup[CROWD[i % sizeof CROWD]];
}

START_TEST(every_subset_of_a_crowd_fills_a_bucket)
{
    point bases[sizeof CROWD];

    list_crowd(choose_route(_i), bases, sizeof CROWD);
    expect_all_vectors(bases, sizeof CROWD, 2, 3, 0);
}
END_TEST

START_TEST(a_crowd_is_summed)
{
    point bases[sizeof CROWD];
    const uint8_t scalars[sizeof CROWD] = {1, 1, 1, 1, 1, 1, 255, 0, 77, 6};

    list_crowd(choose_route(_i), bases, sizeof CROWD);
    expect_msm(bases, sizeof CROWD, scalars, 1, 3, 0);
    if (_i == 0) /* this many buckets take the sort two passes */
        expect_msm(bases, sizeof CROWD, scalars, 1, ZK_MSM_KEY_BITS + 2, 0);
    _Static_assert(sizeof CROWD > ZK_MSM_MAX_HOST_FINISHES, "kernels are to finish these");
    expect_msm(bases, 1, scalars, sizeof CROWD, 3, 0);
}
END_TEST

void add_msm_tests(TCase *tests, TCase *samples)
{
    tcase_add_loop_test(tests, every_pair_meets_in_a_bucket, 0, ROUTES_FOR_ANY_POINTS);
    tcase_add_loop_test(tests, every_sum_of_two_terms_in_the_subgroup_is_right,
                        ROUTES_FOR_ANY_POINTS, ROUTE_COUNT);
    tcase_add_loop_test(tests, every_byte_is_a_scalar_in_every_window, 0, ROUTE_COUNT);
    tcase_add_loop_test(tests, every_subset_of_a_crowd_fills_a_bucket, 0, ROUTE_COUNT);
    tcase_add_loop_test(samples, a_crowd_is_summed, 0, ROUTE_COUNT);
}
