#include "tiny.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/devices.h"

enum { SKIPPED = 77 };

zkiln_device *device;
zkiln_error error;

static const struct {
    unsigned modulus, degree, b[2], points;
} CURVES[TINY_CURVES] = {{577, 1, {1, 0}, 624}, {7, 2, {2, 3}, 52}};

coordinate coordinate_at(const tiny_curve *curve, size_t index)
{
    const uint64_t p = number_low_word(curve->base.modulus);

    return (coordinate){number_of(index % p), number_of(index / p % p)};
}

static point index_of(const tiny_curve *curve, model_point p)
{
    point index = 0;

    while (curve->points[index].x.c0.limbs[0] != p.x.c0.limbs[0] ||
           !point_equal(curve->points[index], p))
        if (++index == curve->count)
            ck_abort_msg("a point is not on the curve");
    return index;
}

static void list_points(tiny_curve *curve, size_t field_size)
{
    curve->count = 1;
    for (size_t x = 0; x < field_size; x++) {
        model_point p;
        if (!point_with_x(&curve->model, &p, coordinate_at(curve, x)))
            continue;
        curve->points[curve->count++] = p;
        if (!point_equal(p, point_negate(&curve->model, p)))
            curve->points[curve->count++] = point_negate(&curve->model, p);
    }
}

static void make_curve(tiny_curve *curve, int index)
{
    const unsigned p = CURVES[index].modulus, degree = CURVES[index].degree;
    model_field *base = &curve->base;

    *base = (model_field){.bytes = PART_BYTES, .modulus = number_of(p)};
    base->radix = field_reduce(base, number_power_of_two(8 * PART_BYTES));
    curve->model =
        (model_group){.id = (zkiln_group)(index + 1),
                      .coordinates = {base, degree, field_from_int(base, -1)},
                      .b = {number_of(CURVES[index].b[0]), number_of(CURVES[index].b[1])}};
    list_points(curve, degree == 2 ? p * p : p);
    ck_assert_uint_eq(curve->count, CURVES[index].points);

    for (size_t i = 0; i < curve->count; i++)
        for (size_t j = 0; j <= i; j++)
            curve->sums[i][j] = curve->sums[j][i] =
                index_of(curve, point_add(&curve->model, curve->points[i], curve->points[j]));

    point generator = 1;
    while (times(curve, ORDER, generator) != INFINITY_INDEX)
        generator++;
    for (unsigned k = 0; k < ORDER; k++)
        curve->subgroup[k] = times(curve, k, generator);
}

const tiny_curve *tiny_curve_at(int index)
{
    static tiny_curve curves[TINY_CURVES];

    if (curves[index].count == 0)
        make_curve(&curves[index], index);
    return &curves[index];
}

point times(const tiny_curve *curve, unsigned scalar, point p)
{
    point product = INFINITY_INDEX;

    while (scalar-- > 0)
        product = curve->sums[product][p];
    return product;
}

static size_t affine_bytes(const tiny_curve *curve)
{
    return (size_t)2 * curve->model.coordinates.degree * PART_BYTES;
}

zkiln_view affine_view(const tiny_curve *curve, const point *points, size_t count)
{
    uint8_t *bytes = scope_alloc(count * affine_bytes(curve)), *next = bytes;

    for (size_t i = 0; points && i < count; i++) {
        const model_point *p = &curve->points[points[i]];
        const number *parts[] = {&p->x.c0, &p->x.c1, &p->y.c0, &p->y.c1};
        for (size_t k = 0; k < 4; k += 2 / curve->model.coordinates.degree, next += PART_BYTES)
            memcpy(next, parts[k], PART_BYTES);
    }
    return zkiln_host_view(bytes, count, ZKILN_FORM_PLAIN_AFFINE);
}

void expect_points(const tiny_curve *curve, zkiln_status status, zkiln_view results,
                   const point *expected)
{
    const size_t size = affine_bytes(curve);
    const uint8_t *got = results.data, *wanted = affine_view(curve, expected, results.count).data;

    if (status != ZKILN_OK)
        ck_abort_msg("%s", error.message);
    for (size_t i = 0; i < results.count; i++)
        if (memcmp(got + i * size, wanted + i * size, size) != 0)
            ck_abort_msg("result %zu is not point %u", i, expected[i]);
}

/* The program has no CUDA modules for its curves, and its many small calls suit a CPU. */
static bool open_cpu(void)
{
    const device_specs specs = devices_to_test();

    for (size_t i = 0; i < specs.count; i++) {
        if (zkiln_device_open(&device, specs.specs[i], NULL, &error) == ZKILN_OK &&
            zkiln_device_describe(device)->kind == ZKILN_DEVICE_CPU)
            return true;
        zkiln_device_close(device);
        device = NULL;
    }
    return false;
}

static TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);

    tcase_add_checked_fixture(tests, NULL, scope_end);
    suite_add_tcase(suite, tests);
    return tests;
}

int main(void)
{
    if (!open_cpu()) {
        puts("skipped: there is no OpenCL device for the CPU");
        return SKIPPED;
    }

    Suite *suite = suite_create("tiny");
    TCase *tests = add_case(suite, "all"), *samples = add_case(suite, "samples");
    add_formula_tests(tests, samples);
    add_msm_tests(tests, samples);

    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    zkiln_device_close(device);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
