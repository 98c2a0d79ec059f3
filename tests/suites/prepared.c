/* MSMs over prepared bases. */
#include "msm_problem.h"
#include "suites.h"

/* No table, too little room for one, a few copies, and more room than a copy for each window. */
static const uint64_t TABLE_COPIES[] = {0, 1, 2, 3, 8, 1000};

/* Runs a batch over bases first to first + count - 1 of those prepared from `whole`. */
static void expect_sub_range(zkiln_view prepared, const msm_problem *whole, size_t first,
                             size_t count, size_t batch, const msm_call *call)
{
    msm_problem part = msm_problem_new(whole->group, count, batch, BELOW_ORDER);

    part.bases = whole->bases + first;
    part.logs = whole->logs + first;
    if (count > 0 && !call->montgomery_scalars)
        part.scalars[0] = number_ones(256);
    for (size_t i = 0; call->scalar_size != 0 && i < count * batch; i++)
        part.scalars[i] = random_number(8 * (unsigned)call->scalar_size);
    expect_msm_over(zkiln_bases_view(prepared.data, first, whole->count - first), &part,
                    msm_solve(&part), call);
}

START_TEST(sub_ranges_batches_and_scalar_forms)
{
    const uint32_t flags = _i % 2 ? ZKILN_IN_SUBGROUP : 0;
    msm_problem whole = msm_problem_new(group_of(ZKILN_BLS12_377_G1), 150, 0, ALL_ZERO);
    const struct {
        size_t first, count, batch;
        msm_call call;
    } uses[] = {
        {0, 150, 1, {.options.flags = flags}},
        {0, 150, 1, {.options.flags = ZKILN_IN_SUBGROUP - flags}},
        {0, 1, 1, {.options.flags = flags}},
        {0, 77, 3, {.results_in = IN_BUFFER}},
        {149, 1, 1, {.scalars_in = IN_BUFFER}},
        {150, 0, 2, {.results_in = IN_PINNED}},
        {31, 100, 2, {.options.max_chunk = 17}},
        {31, 64, 1, {.montgomery_scalars = true}},
        {5, 145, 1, {.scalar_size = 1}},
        {5, 90, 2, {.scalar_size = 17}},
        {9, 33, 1, {.options.window = 3}},
        {9, 33, 1, {.options.window = 10}},
    };

    msm_set_base(&whole, 40, POINT_AT_INFINITY);
    msm_copy_base(&whole, 50, 49, true);

    const zkiln_view prepared = msm_bases(&whole, &(msm_call){.prepared = true,
                                                              .table_copies = TABLE_COPIES[_i / 2],
                                                              .bases_in = nth_placement((size_t)_i),
                                                              .options.flags = flags});
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        describe_case("use %zu", i);
        expect_sub_range(prepared, &whole, uses[i].first, uses[i].count, uses[i].batch,
                         &uses[i].call);
    }
}
END_TEST

START_TEST(checked_bases_with_a_table_in_every_group)
{
    const msm_problem whole = msm_problem_new(group_of((zkiln_group)_i), 24, 0, ALL_ZERO);
    const msm_call call = {.base_form = ZKILN_FORM_ARK_C,
                           .prepared = true,
                           .table_copies = 5,
                           .options.flags = ZKILN_CHECK_SUBGROUP};

    expect_sub_range(msm_bases(&whole, &call), &whole, 3, 20, 2, &call);
}
END_TEST

static zkiln_status prepare(zkiln_bases **bases, zkiln_view points, uint64_t table_bytes,
                            zkiln_options options)
{
    memset(bases, 0xff, sizeof(zkiln_bases *));
    return zkiln_bases_prepare(test_device, bases, ZKILN_BLS12_377_G1, points, table_bytes,
                               &options, &test_error);
}

/* Even with a stream and pinned points, the call has finished with them when it returns. */
START_TEST(preparing_blocks_and_keeps_no_reference)
{
    const msm_problem problem = msm_problem_new(group_of(ZKILN_BLS12_377_G1), 99, 1, ANY_256_BITS);
    const zkiln_options options = {.stream = new_stream()};
    const operand points =
        points_in(IN_PINNED, problem.group, ZKILN_FORM_AFFINE, problem.bases, 99);
    zkiln_bases *bases;

    expect_ok(prepare(&bases, points.view, MIB, options));
    scope_own_bases(bases);
    memset(points.view.data, 0xff, points.total_bytes);
    expect_msm_over(zkiln_bases_view(bases, 0, 99), &problem, msm_solve(&problem), &(msm_call){0});
}
END_TEST

START_TEST(a_table_stays_within_its_allowance_and_its_estimate)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const size_t count = 256;
    const operand points =
        points_in(IN_HOST, group, ZKILN_FORM_AFFINE, subgroup_points(group, count), count);
    const uint64_t copy_bytes = count * points.item_bytes;
    const uint64_t allowances[] = {0, copy_bytes / 2, 4 * copy_bytes};
    uint64_t used[COUNT_OF(allowances)];

    for (size_t i = 0; i < COUNT_OF(allowances); i++) {
        uint64_t estimate = 0;
        zkiln_bases *bases;

        expect_ok(
            prepare(&bases, points.view, allowances[i], (zkiln_options){.estimate = &estimate}));
        expect(bases == NULL);
        expect_ok(prepare(&bases, points.view, allowances[i], (zkiln_options){0}));
        used[i] = zkiln_device_memory_used(test_device);
        zkiln_bases_destroy(bases);
        expect(used[i] >= copy_bytes && used[i] <= estimate);
    }
    expect_equal(used[1], used[0]);
    expect(used[2] > used[0] && used[2] <= used[0] + allowances[2]);
}
END_TEST

START_TEST(bad_points_are_not_prepared)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    model_point *points = subgroup_points(group, 50);
    zkiln_bases *bases;

    points[17] = random_curve_point(group);
    points[41] = point_off_the_curve(group);

    const zkiln_view view = points_in(IN_HOST, group, ZKILN_FORM_SNARKVM_U, points, 50).view;
    expect_bad_item(41, prepare(&bases, view, MIB, (zkiln_options){.max_chunk = 16}));
    expect(bases == NULL);
    expect_bad_item(17, prepare(&bases, view, 0, (zkiln_options){.flags = ZKILN_CHECK_SUBGROUP}));
    expect(bases == NULL);
    expect_refusal(prepare(&bases, host_bytes(points, 50), 0, (zkiln_options){0}));
    expect(bases == NULL);
}
END_TEST

/* A check that was not made when the bases were prepared is not silently left out. */
START_TEST(an_msm_refuses_to_check_the_subgroup_of_prepared_bases)
{
    msm_problem problem = msm_problem_new(group_of(ZKILN_BLS12_377_G1), 20, 1, ANY_256_BITS);
    const zkiln_options options = {.flags = ZKILN_CHECK_SUBGROUP};
    const operand result = points_in(IN_HOST, problem.group, ZKILN_FORM_AFFINE, NULL, 1);

    problem.bases[13] = random_curve_point(problem.group);
    expect_refusal(zkiln_msm(test_device, problem.group->id, result.view,
                             msm_bases(&problem, &(msm_call){.prepared = true}),
                             scalars_in(IN_HOST, problem.scalars, 20, 0).view, &options,
                             &test_error));
}
END_TEST

START_TEST(bases_serve_only_their_own_range_group_and_device)
{
    const zkiln_group id = ZKILN_BLS12_377_G1;
    const msm_problem problem = msm_problem_new(group_of(id), 10, 1, ANY_256_BITS);
    const zkiln_view all = msm_bases(&problem, &(msm_call){.prepared = true});
    const zkiln_view scalars = scalars_in(IN_HOST, problem.scalars, 10, 0).view;
    const operand result = points_in(IN_HOST, problem.group, ZKILN_FORM_AFFINE, NULL, 1);
    const zkiln_view bad_views[] = {
        zkiln_bases_view(all.data, 1, 10), zkiln_bases_view(all.data, 0, 9),
        zkiln_bases_view(all.data, UINT64_MAX, 10), zkiln_bases_view(NULL, 0, 10)};

    for (size_t i = 0; i < COUNT_OF(bad_views); i++)
        expect_refusal(
            zkiln_msm(test_device, id, result.view, bad_views[i], scalars, NULL, &test_error));
    expect_refusal(
        zkiln_msm(test_device, ZKILN_BLS12_381_G1, result.view, all, scalars, NULL, &test_error));
    expect_refusal(
        zkiln_msm(open_another_handle(0), id, result.view, all, scalars, NULL, &test_error));
    expect_refusal(zkiln_point_map(test_device, id, ZKILN_POINT_CONVERT, result.view,
                                   zkiln_bases_view(all.data, 0, 1), all, NULL, &test_error));
    expect_untouched(&result);
}
END_TEST

void add_prepared_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sub_ranges_batches_and_scalar_forms, 0,
                        2 * (int)COUNT_OF(TABLE_COPIES));
    add_test_for_each_id(tests, checked_bases_with_a_table_in_every_group, GROUP_COUNT);
    tcase_add_test(tests, preparing_blocks_and_keeps_no_reference);
    tcase_add_test(tests, a_table_stays_within_its_allowance_and_its_estimate);
    tcase_add_test(tests, bad_points_are_not_prepared);
    tcase_add_test(tests, an_msm_refuses_to_check_the_subgroup_of_prepared_bases);
    tcase_add_test(tests, bases_serve_only_their_own_range_group_and_device);
}
