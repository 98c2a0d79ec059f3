/* zkiln_fixed_base_mul. */
#include "scalars.h"
#include "suites.h"
#include "values.h"

static zkiln_status multiply(const model_group *group, const operand *results, model_point base,
                             const operand *scalars, zkiln_options options)
{
    return zkiln_fixed_base_mul(test_device, group->id, results->view,
                                points_in(IN_HOST, group, ZKILN_FORM_JACOBIAN, &base, 1).view,
                                scalars->view, &options, &test_error);
}

static void expect_products(const model_group *group, model_point base, const operand *scalars,
                            const model_point *expected, zkiln_options options)
{
    const operand results = points_in(IN_HOST, group, ZKILN_FORM_FLAG01, NULL, scalars->view.count);

    expect_ok(multiply(group, &results, base, scalars, options));
    expect_points(&results, group, expected);
}

static model_point *multiples_of(const model_group *group, model_point base, const number *scalars,
                                 size_t count)
{
    model_point *multiples = SCOPE_ARRAY(model_point, count);

    for (size_t i = 0; i < count; i++)
        multiples[i] = point_mul(group, scalars[i], base);
    return multiples;
}

static void expect_hard_scalars(const model_group *group, model_point base, zkiln_options options)
{
    number values[PATTERN_COUNT];

    for (scalar_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
        values[pattern] = scalar_like(group, pattern);

    const operand scalars = scalars_in(IN_HOST, values, PATTERN_COUNT, 0);
    expect_products(group, base, &scalars, multiples_of(group, base, values, PATTERN_COUNT),
                    options);
}

START_TEST(many_multiples_of_the_generator)
{
    const model_group *group = group_of((zkiln_group)_i);
    const known_points *known = known_points_of(group);

    for (size_t turn = 0; turn < 2; turn++) {
        const operand scalars =
            elements_in(IN_HOST, group->scalars, nth_element_form(turn), known->logs, 131);

        expect_products(group, group->generator, &scalars, known->points,
                        (zkiln_options){.max_chunk = 50 * turn});
    }
}
END_TEST

START_TEST(hard_scalars_inside_and_outside_the_subgroup)
{
    const model_group *group = group_of((zkiln_group)_i);

    expect_hard_scalars(group, group->generator, (zkiln_options){.flags = ZKILN_IN_SUBGROUP});
    expect_hard_scalars(group, random_curve_point(group), (zkiln_options){0});
}
END_TEST

START_TEST(special_bases)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    size_t count;
    const model_point *bases = special_points(group, &count);

    for (size_t i = 0; i < count; i++) {
        describe_case("special point %zu", i);
        expect_hard_scalars(group, bases[i], (zkiln_options){0});
    }
}
END_TEST

START_TEST(results_do_not_depend_on_the_window)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);

    for (uint32_t window = 2; window <= 9; window++) {
        describe_case("window %u", window);
        expect_hard_scalars(group, group->generator, (zkiln_options){.window = window});
    }
}
END_TEST

START_TEST(short_scalars)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);

    for (unsigned size = 1; size <= SCALAR_BYTES; size++) {
        const number values[] = {number_ones(8 * size), random_number(8 * size), number_of(0)};
        const operand scalars = scalars_in(nth_placement(size), values, COUNT_OF(values), size);

        describe_case("%u bytes", size);
        expect_products(group, group->generator, &scalars,
                        multiples_of(group, group->generator, values, COUNT_OF(values)),
                        (zkiln_options){0});
    }
}
END_TEST

START_TEST(a_bad_base_is_refused)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const operand scalars = scalars_in(IN_HOST, known_points_of(group)->logs, 5, 0);
    const operand results = points_in(IN_HOST, group, ZKILN_FORM_AFFINE, NULL, 5);

    expect_bad_item(
        0, multiply(group, &results, point_off_the_curve(group), &scalars, (zkiln_options){0}));
    expect_bad_item(0, multiply(group, &results, random_curve_point(group), &scalars,
                                (zkiln_options){.flags = ZKILN_CHECK_SUBGROUP}));
}
END_TEST

void add_fixed_base_tests(TCase *tests)
{
    add_test_for_each_id(tests, many_multiples_of_the_generator, GROUP_COUNT);
    add_test_for_each_id(tests, hard_scalars_inside_and_outside_the_subgroup, GROUP_COUNT);
    tcase_add_test(tests, special_bases);
    tcase_add_test(tests, results_do_not_depend_on_the_window);
    tcase_add_test(tests, short_scalars);
    tcase_add_test(tests, a_bad_base_is_refused);
}
