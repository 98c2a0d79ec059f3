/* MSMs of the sizes that provers use. A device that is no GPU runs the same code on less. */
#include "msm_problem.h"
#include "suites.h"
#include "tests/faults/msm_plans.h"

static void expect_msm_with_log(const model_group *group, zkiln_view bases, zkiln_view scalars,
                                number log, zkiln_options options)
{
    const operand result = points_in(IN_HOST, group, ZKILN_FORM_JACOBIAN, NULL, 1);
    const model_point sum = point_mul(group, log, group->generator);

    /* With a token, a long step adds its entries in several launches. */
    options.cancel = scalars.count % 2 ? &(zkiln_cancel){0} : NULL;
    describe_case("%" PRIu64 " scalars, flags %u, window %u", scalars.count, options.flags,
                  options.window);
    expect_ok(
        zkiln_msm(test_device, group->id, result.view, bases, scalars, &options, &test_error));
    expect_points(&result, group, &sum);
}

/* Distinct bases in a buffer, which the device makes from their 64-bit logarithms. */
static zkiln_view bases_with_logs(const model_group *group, const uint64_t *logs, size_t count)
{
    const zkiln_form form = ZKILN_FORM_AFFINE;
    const zkiln_view bases =
        zkiln_buffer_view(new_buffer(count * form_point_bytes(group, form)), 0, count, form);
    zkiln_view scalars = zkiln_host_view(logs, count, ZKILN_FORM_PLAIN);

    scalars.size = sizeof *logs;
    expect_ok(zkiln_fixed_base_mul(test_device, group->id, bases,
                                   points_in(IN_HOST, group, form, &group->generator, 1).view,
                                   scalars, NULL, &test_error));
    return bases;
}

static unsigned largest_log_size(const model_group *group)
{
    if (group->id == ZKILN_BLS12_377_G1)
        return is_gpu_with(4 * GIB) ? 22 : 14;
    return is_gpu_with(4 * GIB) ? 16 : 10;
}

/* Random terms. Every size is a prefix of them, so the model passes over them once. */
typedef struct terms {
    const model_group *group;
    size_t count, summed;
    uint64_t *logs;
    const uint8_t *scalars;
    zkiln_view bases;
    number log_of_sum; /* of the first `summed` */
} terms;

static terms terms_new(zkiln_group id)
{
    terms made = {group_of(id), ((size_t)1 << largest_log_size(group_of(id))) + 1,
                  .log_of_sum = number_of(0)};

    made.logs = SCOPE_ARRAY(uint64_t, made.count);
    made.scalars = random_bytes(made.count * SCALAR_BYTES);
    random_fill(made.logs, made.count * sizeof *made.logs);
    made.bases = bases_with_logs(made.group, made.logs, made.count);
    return made;
}

/* `scalars` are the first of the terms', and no fewer than the last time. */
static void expect_msm_of_prefix(terms *all, zkiln_view scalars, uint32_t flags)
{
    const model_field *fr = all->group->scalars;

    for (; all->summed < scalars.count; all->summed++) {
        const number scalar = number_load(all->scalars + all->summed * SCALAR_BYTES, SCALAR_BYTES);

        all->log_of_sum = field_add(fr, all->log_of_sum,
                                    field_mul(fr, scalar, number_of(all->logs[all->summed])));
    }
    expect_msm_with_log(all->group, all->bases, scalars, all->log_of_sum,
                        (zkiln_options){.flags = flags});
}

START_TEST(sizes_around_each_power_of_two)
{
    terms all = terms_new((zkiln_group)_i);

    for (size_t power = 1024; power < all.count; power *= 2)
        for (size_t n = power - 1; n <= power + 1; n++)
            expect_msm_of_prefix(&all, zkiln_host_view(all.scalars, n, ZKILN_FORM_PLAIN),
                                 n % 3 == 0 ? ZKILN_IN_SUBGROUP : 0);
}
END_TEST

START_TEST(sizes_at_which_the_plan_changes)
{
    static const uint32_t flags[] = {0, ZKILN_IN_SUBGROUP};
    const terms fresh = terms_new((zkiln_group)_i);
    const uint64_t bytes = fresh.count * SCALAR_BYTES;
    zkiln_buffer *scalars = new_buffer(bytes);
    size_t changes = 0;

    expect_ok(zkiln_copy(test_device, buffer_bytes(scalars, 0, bytes),
                         host_bytes(fresh.scalars, bytes), NULL, &test_error));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        terms all = fresh;

        for (uint64_t change = 1;
             (change = next_change_of_plan(all.group->id, flags[i], change, all.count)) != 0;
             changes++)
            for (uint64_t n = change - 1; n <= change; n++)
                expect_msm_of_prefix(&all, zkiln_buffer_view(scalars, 0, n, ZKILN_FORM_PLAIN),
                                     flags[i]);
    }
    expect(changes >= COUNT_OF(flags));
}
END_TEST

/* Repeats the items in a buffer, by copies on the device. */
static zkiln_view repeat(const operand *items, uint64_t times)
{
    const uint64_t bytes = items->view.count * items->item_bytes, total = times * bytes;
    zkiln_buffer *buffer = new_buffer(total);

    expect_ok(zkiln_copy(test_device, buffer_bytes(buffer, 0, bytes),
                         host_bytes(items->view.data, bytes), NULL, &test_error));
    for (uint64_t done = bytes; done < total; done *= 2) {
        const uint64_t step = done < total - done ? done : total - done;

        expect_ok(zkiln_copy(test_device, buffer_bytes(buffer, done, step),
                             buffer_bytes(buffer, 0, step), NULL, &test_error));
    }
    return zkiln_buffer_view(buffer, 0, times * items->view.count, items->view.form);
}

/* The terms repeat with a prime period, so an index that wraps at a power of two meets another. */
static void expect_repeated_msm(scalar_pattern pattern, uint64_t least_count, zkiln_options options)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const model_field *fr = group->scalars;
    const msm_problem period = msm_problem_new(group, KNOWN_POINT_COUNT, 1, pattern);
    const operand bases = points_in(IN_HOST, group, ZKILN_FORM_FLAG01, period.bases, period.count);
    const operand scalars = scalars_in(IN_HOST, period.scalars, period.count, 0);
    const uint64_t times = least_count / period.count + 1;

    expect_msm_with_log(group, repeat(&bases, times), repeat(&scalars, times),
                        field_mul(fr, number_of(times), msm_log_of_sum(&period, period.scalars)),
                        options);
}

/* A GPU also takes them in the subgroup, with a window that is sorted in three passes. */
START_TEST(skewed_scalars)
{
    expect_repeated_msm((scalar_pattern)_i, is_gpu_with(4 * GIB) ? 1 << 20 : 1, (zkiln_options){0});
    if (is_gpu_with(16 * GIB))
        expect_repeated_msm((scalar_pattern)_i, 1 << 20,
                            (zkiln_options){.window = 20, .flags = ZKILN_IN_SUBGROUP});
}
END_TEST

static uint64_t huge_count(void)
{
    const bool fits =
        is_gpu_with(16 * GIB) && zkiln_device_describe(test_device)->max_buffer_bytes >= 5 * GIB;

    return fits ? 4 * GIB / 96 : KNOWN_POINT_COUNT;
}

START_TEST(more_than_2_to_the_32_bytes_of_bases)
{
    expect_repeated_msm(ANY_256_BITS, huge_count(), (zkiln_options){0});
}
END_TEST

/* 2^32 / 96 bases in 128 windows. */
START_TEST(more_than_2_to_the_32_pairs_of_a_point_and_a_window)
{
    expect_repeated_msm(ANY_256_BITS, huge_count(), (zkiln_options){.window = 2});
}
END_TEST

void add_large_msm_tests(TCase *tests)
{
    add_test_for_each_id(tests, sizes_around_each_power_of_two, GROUP_COUNT);
    add_test_for_each_id(tests, sizes_at_which_the_plan_changes, GROUP_COUNT);
    tcase_add_loop_test(tests, skewed_scalars, ALL_ZERO, PATTERN_COUNT);
    tcase_add_test(tests, more_than_2_to_the_32_bytes_of_bases);
    tcase_add_test(tests, more_than_2_to_the_32_pairs_of_a_point_and_a_window);
}
