/* The group law, through zkiln_point_map. */
#include "suites.h"
#include "values.h"

/* An affine second operand makes a mixed addition, and a projective one a full addition. */
static const zkiln_form FORMS[] = {ZKILN_FORM_FLAG01, ZKILN_FORM_JACOBIAN, ZKILN_FORM_HOMOGENEOUS,
                                   ZKILN_FORM_XYZZ};

static void expect_sums(const model_group *group, zkiln_point_op op, const model_point *a,
                        const model_point *b, size_t count)
{
    const size_t n = COUNT_OF(FORMS), turns = op == ZKILN_POINT_ADD ? n * n : n;
    model_point *sums = SCOPE_ARRAY(model_point, count);

    for (size_t i = 0; i < count; i++)
        sums[i] = point_add(group, a[i], b[i]);
    for (size_t turn = 0; turn < turns; turn++) {
        const zkiln_form a_form = FORMS[turn % n], b_form = FORMS[turn / n];
        const operand results = points_in(IN_HOST, group, a_form, NULL, count);
        const zkiln_view left = points_in(IN_HOST, group, a_form, a, count).view;
        const zkiln_view right = op == ZKILN_POINT_ADD
                                     ? points_in(IN_HOST, group, b_form, b, count).view
                                     : (zkiln_view){0};

        describe_case("%s and %s", form_of(a_form)->name, form_of(b_form)->name);
        expect_ok(zkiln_point_map(test_device, group->id, op, results.view, left, right, NULL,
                                  &test_error));
        expect_points(&results, group, sums);
    }
}

START_TEST(adds_every_pair_of_special_points)
{
    const model_group *group = group_of((zkiln_group)_i);
    size_t n;
    const model_point *special = special_points(group, &n);
    model_point *a = SCOPE_ARRAY(model_point, n * n), *b = SCOPE_ARRAY(model_point, n * n);

    for (size_t i = 0; i < n * n; i++) {
        a[i] = special[i / n];
        b[i] = special[i % n];
    }
    expect_sums(group, ZKILN_POINT_ADD, a, b, n * n);
}
END_TEST

START_TEST(doubles_special_points)
{
    const model_group *group = group_of((zkiln_group)_i);
    size_t count;
    const model_point *special = special_points(group, &count);

    expect_sums(group, ZKILN_POINT_DOUBLE, special, special, count);
}
END_TEST

START_TEST(adds_and_doubles_ordinary_points)
{
    const model_group *group = group_of((zkiln_group)_i);
    const model_point *points = known_points_of(group)->points;

    expect_sums(group, ZKILN_POINT_ADD, points, points + 1000, 67);
    expect_sums(group, ZKILN_POINT_DOUBLE, points, points, 67);
}
END_TEST

/* The same bytes are a point of order 3 in one layout, and infinity in the other. */
START_TEST(zero_one_is_infinity_only_in_the_packed_layout)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const model_point order_3 = {coordinate_of(0), coordinate_of(1)};
    const model_point doubled[] = {point_negate(group, order_3), POINT_AT_INFINITY};
    const zkiln_form forms[] = {ZKILN_FORM_AFFINE, ZKILN_FORM_PACKED01};
    const uint8_t *bytes = encode_points(group, ZKILN_FORM_AFFINE, &order_3, 1);

    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const zkiln_view point = zkiln_host_view(bytes, 1, forms[i]);
        const operand sum = points_in(IN_HOST, group, ZKILN_FORM_FLAG01, NULL, 1);

        expect_ok(zkiln_point_map(test_device, group->id, ZKILN_POINT_ADD, sum.view, point, point,
                                  NULL, &test_error));
        expect_points(&sum, group, &doubled[i]);
    }
}
END_TEST

START_TEST(subgroup_check_tells_special_points_apart)
{
    const model_group *group = group_of((zkiln_group)_i);
    const zkiln_options options = {.flags = ZKILN_CHECK_SUBGROUP};
    const zkiln_form form = ZKILN_FORM_JACOBIAN;
    const zkiln_view results = points_in(IN_HOST, group, form, NULL, 3).view;
    model_point *points = subgroup_points(group, 3);
    const zkiln_view good = points_in(IN_HOST, group, form, points, 3).view;
    size_t count;
    const model_point *special = special_points(group, &count);

    for (size_t i = 0; i < count; i++) {
        const bool inside = point_is_in_subgroup(group, special[i]);

        describe_case("special point %zu", i);
        points[2] = special[i];

        const zkiln_view tested = points_in(IN_HOST, group, form, points, 3).view;
        expect_outcome(inside ? ZKILN_OK : ZKILN_ERR_DATA, 2,
                       zkiln_point_map(test_device, group->id, ZKILN_POINT_ADD, results,
                                       i % 2 ? tested : good, i % 2 ? good : tested, &options,
                                       &test_error));
    }
}
END_TEST

START_TEST(group_is_described)
{
    const model_group *group = group_of((zkiln_group)_i);
    const zkiln_group_info *info = zkiln_group_describe(group->id);
    const zkiln_form form = ZKILN_FORM_PLAIN_AFFINE;

    expect(info != NULL && strcmp(info->curve, group->curve) == 0);
    expect_equal(info->degree, group->coordinates.degree);
    expect_equal(info->base_field, group->coordinates.base->id);
    expect_equal(info->scalar_field, group->scalars->id);
    expect(memcmp(info->generator, encode_points(group, form, &group->generator, 1),
                  form_point_bytes(group, form)) == 0);
}
END_TEST

START_TEST(unknown_groups_and_operations_are_refused)
{
    const zkiln_view p = zkiln_host_view(scope_alloc(ZKILN_MAX_POINT_BYTES), 1, ZKILN_FORM_AFFINE);
    const zkiln_view k = zkiln_host_view(scope_alloc(SCALAR_BYTES), 1, ZKILN_FORM_PLAIN);
    const int unknown[] = {0, -1, GROUP_COUNT + 1};
    zkiln_bases *bases;

    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        const zkiln_group id = (zkiln_group)unknown[i];

        expect(zkiln_group_describe(id) == NULL);
        expect_equal(zkiln_point_bytes(id, ZKILN_FORM_AFFINE), 0);
        expect_refusal(
            zkiln_point_map(test_device, id, ZKILN_POINT_ADD, p, p, p, NULL, &test_error));
        expect_refusal(zkiln_fixed_base_mul(test_device, id, p, p, k, NULL, &test_error));
        expect_refusal(zkiln_msm(test_device, id, p, p, k, NULL, &test_error));
        expect_refusal(zkiln_bases_prepare(test_device, &bases, id, p, 0, NULL, &test_error));
        expect_refusal(zkiln_point_map(test_device, ZKILN_BN254_G1, (zkiln_point_op)unknown[i], p,
                                       p, p, NULL, &test_error));
    }
}
END_TEST

void add_point_tests(TCase *tests)
{
    add_test_for_each_id(tests, group_is_described, GROUP_COUNT);
    add_test_for_each_id(tests, adds_and_doubles_ordinary_points, GROUP_COUNT);
    add_test_for_each_id(tests, adds_every_pair_of_special_points, GROUP_COUNT);
    add_test_for_each_id(tests, doubles_special_points, GROUP_COUNT);
    add_test_for_each_id(tests, subgroup_check_tells_special_points_apart, GROUP_COUNT);
    tcase_add_test(tests, zero_one_is_infinity_only_in_the_packed_layout);
    tcase_add_test(tests, unknown_groups_and_operations_are_refused);
}
