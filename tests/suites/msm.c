/* zkiln_msm on small inputs. The groups share their code, so the long sweeps take only G1 of
 * BLS12-377, and the others get the cases that depend on the curve. */
#include "msm_problem.h"
#include "suites.h"

static msm_problem main_problem(size_t count, size_t batch, scalar_pattern pattern)
{
    return msm_problem_new(group_of(ZKILN_BLS12_377_G1), count, batch, pattern);
}

START_TEST(random_terms_by_every_plan)
{
    const msm_problem problem = msm_problem_new(group_of((zkiln_group)_i), 70, 1, ANY_256_BITS);

    expect_msm_by_every_plan(&problem, true);
}
END_TEST

/* All the bases are passed each time, so that most calls have more bases than scalars. */
START_TEST(every_size_up_to_513)
{
    msm_problem problem = main_problem(513, 1, ANY_256_BITS);
    const zkiln_view bases = msm_bases(&problem, &(msm_call){0});

    for (problem.count = 0; problem.count <= bases.count; problem.count++) {
        const msm_call call = {.options.flags = problem.count % 3 == 0 ? ZKILN_IN_SUBGROUP : 0};

        describe_case("%zu scalars", problem.count);
        expect_msm_over(bases, &problem, msm_solve(&problem), &call);
    }
}
END_TEST

START_TEST(every_window)
{
    const uint32_t widest = is_gpu_with(64 * GIB) ? 23 : is_gpu_with(4 * GIB) ? 18 : 13;
    msm_problem problem = main_problem(100, 1, ANY_256_BITS);

    for (scalar_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
        problem.scalars[pattern] = scalar_like(problem.group, pattern);

    const model_point *sum = msm_solve(&problem);
    for (uint32_t window = 2; window <= widest; window++) {
        describe_case("window %u", window);
        expect_msm(&problem, sum, &(msm_call){.options.window = window});
        expect_msm(&problem, sum,
                   &(msm_call){.options = {.window = window, .flags = ZKILN_IN_SUBGROUP}});
    }
}
END_TEST

/* Windows this wide are sorted in three passes. Short scalars keep their buckets few. */
START_TEST(a_wide_window_over_short_scalars)
{
    const msm_problem problem = msm_problem_new(group_of(ZKILN_BN254_G1), 1500, 1, ALL_ZERO);

    for (size_t i = 0; i < problem.count; i++)
        problem.scalars[i] = random_number(i % 2 ? 40 : 6);
    expect_msm(&problem, msm_solve(&problem), &(msm_call){.scalar_size = 5, .options.window = 20});
}
END_TEST

START_TEST(chunks_around_the_size)
{
    static const uint64_t chunks[] = {1, 2, 7, 15, 16, 17, 31, 32, 33, UINT64_MAX};
    const msm_problem problem = main_problem(32, 2, ANY_256_BITS);
    const model_point *sums = msm_solve(&problem);

    for (size_t i = 0; i < COUNT_OF(chunks); i++) {
        describe_case("chunks of %" PRIu64, chunks[i]);
        expect_msm(&problem, sums,
                   &(msm_call){.options.max_chunk = chunks[i], .results_in = nth_placement(i)});
    }
}
END_TEST

/* Enough terms that one bucket outgrows a work-group. */
START_TEST(skewed_scalars)
{
    const msm_problem problem = main_problem(is_gpu_with(0) ? 5000 : 600, 1, (scalar_pattern)_i);

    expect_msm_by_every_plan(&problem, true);
}
END_TEST

START_TEST(hard_scalars_as_one_batch)
{
    const size_t count = 5;
    const msm_problem problem =
        msm_problem_new(group_of((zkiln_group)_i), count, PATTERN_COUNT, ALL_ZERO);

    for (size_t i = 0; i < count * PATTERN_COUNT; i++)
        problem.scalars[i] = scalar_like(problem.group, (scalar_pattern)(i / count));

    const model_point *sums = msm_solve(&problem);
    expect_msm(&problem, sums, &(msm_call){0});
    expect_msm(&problem, sums, &(msm_call){.options.flags = ZKILN_IN_SUBGROUP});
}
END_TEST

typedef enum base_pattern {
    EQUAL_BASES,
    OPPOSITE_PAIRS,   /* with equal scalars, the total is infinity */
    THROUGH_INFINITY, /* P, -P, Q, R, -R, S, ... */
    EQUAL_BASES_OF_RANDOM_SIGN,
    ALL_AT_INFINITY,
    BASE_PATTERN_COUNT
} base_pattern;

static void arrange_bases(msm_problem *problem, base_pattern pattern)
{
    for (size_t i = 0; i < problem->count; i++) {
        if (pattern == ALL_AT_INFINITY)
            msm_set_base(problem, i, POINT_AT_INFINITY);
        else if (pattern == EQUAL_BASES || pattern == EQUAL_BASES_OF_RANDOM_SIGN)
            msm_copy_base(problem, i, 0, pattern != EQUAL_BASES && random_below(2) == 0);
        else if (i % (pattern == OPPOSITE_PAIRS ? 2 : 3) == 1)
            msm_copy_base(problem, i, i - 1, true);
    }
}

/* Equal scalars put related bases in one bucket, and random ones make the buckets' sums related. */
START_TEST(related_bases)
{
    const scalar_pattern scalars = _i % 2 == 0 ? ALL_EQUAL : ANY_256_BITS;
    msm_problem problem = main_problem(300, 1, scalars);

    arrange_bases(&problem, (base_pattern)(_i / 2));
    expect_msm_by_every_plan(&problem, true);
}
END_TEST

/* A small window fills the buckets, so that the bases are first added in pairs where that pays. */
START_TEST(related_bases_in_every_group)
{
    for (base_pattern pattern = 0; pattern < BASE_PATTERN_COUNT; pattern++) {
        msm_problem problem = msm_problem_new(group_of((zkiln_group)_i), 90, 1, ALL_EQUAL);

        describe_case("pattern %d", pattern);
        arrange_bases(&problem, pattern);

        const model_point *sum = msm_solve(&problem);
        expect_msm(&problem, sum, &(msm_call){0});
        expect_msm(&problem, sum, &(msm_call){.options.window = 3});
    }
}
END_TEST

/* Points of small order meet themselves, each other and infinity in such pairs. */
START_TEST(special_points_in_full_buckets)
{
    const model_group *group = group_of((zkiln_group)_i);
    size_t kinds;
    const model_point *special = special_points(group, &kinds);
    msm_problem problem = msm_problem_new(group, 24 * kinds, 1, ALL_ZERO);

    for (size_t i = 0; i < problem.count; i++) {
        msm_set_base(&problem, i, special[i < problem.count / 2 ? i / 12 : random_below(kinds)]);
        problem.scalars[i] = number_of(0x1d);
    }
    expect_msm(&problem, msm_solve(&problem), &(msm_call){.scalar_size = 1, .options.window = 3});
}
END_TEST

/* The second vector sums to infinity, so that each form writes that too. */
START_TEST(every_form_with_bases_at_infinity)
{
    msm_problem problem = msm_problem_new(group_of((zkiln_group)_i), 6, 2, ANY_256_BITS);

    for (size_t i = 0; i < problem.count; i += 2) {
        msm_set_base(&problem, i, POINT_AT_INFINITY);
        problem.scalars[problem.count + i + 1] = number_of(0);
    }

    const model_point *sums = msm_solve(&problem);
    for (zkiln_form form = ZKILN_FORM_AFFINE; form <= ZKILN_FORM_SNARKVM_U; form++) {
        const msm_call call = {.base_form = form,
                               .result_form = form,
                               .bases_in = nth_placement(form),
                               .results_in = nth_placement(form + (size_t)_i)};

        describe_case("%s", form_of(form)->name);
        if (form_point_bytes(problem.group, form) == 0)
            continue;

        const msm_call on_stream = enqueued_call(call);
        expect_msm(&problem, sums, &call);
        expect_msm(&problem, sums, &on_stream);
    }
}
END_TEST

/* Reducing a scalar, negating it modulo r or splitting it would give a wrong sum here. */
START_TEST(bases_outside_the_subgroup)
{
    const model_group *group = group_of((zkiln_group)_i);
    size_t count;
    const model_point *special = special_points(group, &count);
    msm_problem problem = msm_problem_new(group, count, 3, ANY_256_BITS);

    for (size_t i = 0; i < count; i++) {
        msm_set_base(&problem, i, special[i]);
        problem.scalars[count + i] = scalar_like(group, i % 2 ? THE_ORDER : ORDER_MINUS_ONE);
        problem.scalars[2 * count + i] = number_of(1);
    }
    expect_msm_by_every_plan(&problem, false);
}
END_TEST

/* Vector k takes the point k times in one bucket, and once more with a larger scalar. */
START_TEST(each_point_of_small_order)
{
    model_point small[MAX_SMALL_ORDER_POINTS];
    const size_t n = 6, kinds = small_order_points(group_of(ZKILN_BLS12_377_G1), small);
    msm_problem problem = main_problem(n, n, ALL_ZERO);

    for (size_t k = 0; k < n; k++)
        for (size_t i = 0; i < n; i++)
            problem.scalars[k * n + i] = number_of(i + 1 < n ? i < k : 4 * k + 3);
    for (size_t kind = 0; kind < kinds; kind++) {
        describe_case("point %zu", kind);
        for (size_t i = 0; i < n; i++)
            msm_set_base(&problem, i, small[kind]);
        expect_msm(&problem, msm_solve(&problem), &(msm_call){.options.window = 3});
    }
}
END_TEST

START_TEST(montgomery_scalars)
{
    msm_problem problem = msm_problem_new(group_of((zkiln_group)_i), 20, 2, BELOW_ORDER);

    /* Outside the subgroup, only the fully reduced value gives the right sum. */
    msm_set_base(&problem, 3, random_curve_point(problem.group));
    problem.scalars[3] = scalar_like(problem.group, ORDER_MINUS_ONE);
    expect_msm(&problem, msm_solve(&problem), &(msm_call){.montgomery_scalars = true});
}
END_TEST

START_TEST(unreduced_montgomery_scalars_are_reduced)
{
    const msm_problem problem = main_problem(20, 1, ANY_256_BITS);
    const model_field *fr = problem.group->scalars;
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;
    const operand result = points_in(IN_HOST, problem.group, ZKILN_FORM_AFFINE, NULL, 1);

    problem.scalars[0] = number_ones(256);
    expect_ok(zkiln_msm(test_device, problem.group->id, result.view,
                        msm_bases(&problem, &(msm_call){0}),
                        stored_elements_in(IN_HOST, fr, form, problem.scalars, problem.count).view,
                        NULL, &test_error));
    for (size_t i = 0; i < problem.count; i++)
        problem.scalars[i] = field_from_stored(fr, form, problem.scalars[i]);
    expect_points(&result, problem.group, msm_solve(&problem));
}
END_TEST

START_TEST(scalars_of_every_size)
{
    const msm_problem problem = main_problem(21, 2, ALL_ZERO);

    for (unsigned size = 1; size <= SCALAR_BYTES; size++) {
        const msm_call call = {
            .scalar_size = size,
            .scalars_in = nth_placement(size),
            .options = {.window = size % 2 ? 4 : 0, .flags = size % 3 ? 0 : ZKILN_IN_SUBGROUP}};

        describe_case("%u bytes", size);
        for (size_t i = 0; i < problem.count * problem.batch; i++)
            problem.scalars[i] = i % 7 == 0 ? number_ones(8 * size) : random_number(8 * size);
        expect_msm(&problem, msm_solve(&problem), &call);
    }
}
END_TEST

static const struct {
    size_t count, batch;
} BATCH_SHAPES[] = {{0, 1}, {0, 3}, {1, 9}, {33, 7}, {2, 67}};

START_TEST(batches)
{
    const msm_problem problem =
        main_problem(BATCH_SHAPES[_i].count, BATCH_SHAPES[_i].batch, ANY_256_BITS);

    expect_msm_by_every_plan(&problem, true);
}
END_TEST

static zkiln_status run(const msm_problem *problem, const operand *results, zkiln_view scalars,
                        zkiln_options options)
{
    return zkiln_msm(test_device, problem->group->id, results->view,
                     msm_bases(problem, &(msm_call){0}), scalars, &options, &test_error);
}

START_TEST(a_bad_base_is_reported_and_leaves_the_results_alone)
{
    msm_problem problem = msm_problem_new(group_of((zkiln_group)_i), 30, 2, ANY_256_BITS);
    const model_group *group = problem.group;
    const operand results = points_in(IN_HOST, group, ZKILN_FORM_JACOBIAN, NULL, 2);

    /* A base is checked even if it adds nothing. */
    problem.scalars[23] = problem.scalars[30 + 23] = number_of(0);
    problem.bases[23] = problem.bases[29] = point_off_the_curve(group);
    problem.bases[12] = random_curve_point(group);

    const zkiln_view scalars = scalars_in(IN_HOST, problem.scalars, 60, 0).view;
    expect_bad_item(23, run(&problem, &results, scalars, (zkiln_options){0}));
    expect_bad_item(23, run(&problem, &results, scalars, (zkiln_options){.max_chunk = 10}));
    expect_bad_item(
        group->id == ZKILN_BN254_G1 ? 23 : 12,
        run(&problem, &results, scalars, (zkiln_options){.flags = ZKILN_CHECK_SUBGROUP}));
    expect_untouched(&results);
}
END_TEST

START_TEST(bases_past_the_scalars_are_not_read)
{
    msm_problem problem = main_problem(40, 1, ANY_256_BITS);
    const msm_call call = {.bases_in = AT_PAGE_END, .options.flags = ZKILN_CHECK_SUBGROUP};

    problem.bases[39] = point_off_the_curve(problem.group);

    zkiln_view bases = msm_bases(&problem, &call);
    bases.count += 10; /* into the page that faults */
    problem.count = 39;
    expect_msm_over(bases, &problem, msm_solve(&problem), &call);
}
END_TEST

START_TEST(bad_windows_and_scalar_sizes_are_refused)
{
    const msm_problem problem = main_problem(4, 1, ANY_256_BITS);
    const operand result = points_in(IN_HOST, problem.group, ZKILN_FORM_JACOBIAN, NULL, 1);
    zkiln_view scalars = zkiln_host_view(problem.scalars, problem.count, ZKILN_FORM_PLAIN);

    expect_refusal(run(&problem, &result, scalars, (zkiln_options){.window = 1}));
    expect_refusal(run(&problem, &result, scalars, (zkiln_options){.window = 24}));
    scalars.size = SCALAR_BYTES + 1;
    expect_refusal(run(&problem, &result, scalars, (zkiln_options){0}));
    scalars.size = 16;
    scalars.form = ZKILN_FORM_MONTGOMERY;
    expect_refusal(run(&problem, &result, scalars, (zkiln_options){0}));
    expect_untouched(&result);
}
END_TEST

void add_msm_tests(TCase *tests)
{
    add_test_for_each_id(tests, random_terms_by_every_plan, GROUP_COUNT);
    tcase_add_test(tests, every_size_up_to_513);
    tcase_add_test(tests, every_window);
    tcase_add_test(tests, a_wide_window_over_short_scalars);
    tcase_add_test(tests, chunks_around_the_size);
    tcase_add_loop_test(tests, skewed_scalars, 0, PATTERN_COUNT);
    add_test_for_each_id(tests, hard_scalars_as_one_batch, GROUP_COUNT);
    tcase_add_loop_test(tests, related_bases, 0, 2 * BASE_PATTERN_COUNT);
    add_test_for_each_id(tests, related_bases_in_every_group, GROUP_COUNT);
    add_test_for_each_id(tests, special_points_in_full_buckets, GROUP_COUNT);
    add_test_for_each_id(tests, every_form_with_bases_at_infinity, GROUP_COUNT);
    add_test_for_each_id(tests, bases_outside_the_subgroup, GROUP_COUNT);
    tcase_add_test(tests, each_point_of_small_order);
    add_test_for_each_id(tests, montgomery_scalars, GROUP_COUNT);
    tcase_add_test(tests, unreduced_montgomery_scalars_are_reduced);
    tcase_add_test(tests, scalars_of_every_size);
    tcase_add_loop_test(tests, batches, 0, (int)COUNT_OF(BATCH_SHAPES));
    add_test_for_each_id(tests, a_bad_base_is_reported_and_leaves_the_results_alone, GROUP_COUNT);
    tcase_add_test(tests, bases_past_the_scalars_are_not_read);
    tcase_add_test(tests, bad_windows_and_scalar_sizes_are_refused);
}
