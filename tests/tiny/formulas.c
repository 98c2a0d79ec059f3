/* The XYZZ formulas, on every point and every pair of points. */
#include <string.h>

#include "tiny.h"

enum { SCALINGS = 4, SAMPLE_POINTS = 4 };

static void write_xyzz(const tiny_curve *curve, uint8_t *bytes, point index, coordinate z)
{
    const coordinate_field *f = &curve->model.coordinates;
    const coordinate zz = coordinate_mul(f, z, z), zzz = coordinate_mul(f, zz, z);
    const model_point p = curve->points[index];
    const coordinate finite[] = {coordinate_mul(f, p.x, zz), coordinate_mul(f, p.y, zzz), zz, zzz};
    const coordinate infinite[] = {zz, zzz, coordinate_of(0), coordinate_of(0)};

    for (size_t k = 0; k < 4; k++, bytes += f->degree * PART_BYTES) {
        const coordinate c = index == INFINITY_INDEX ? infinite[k] : finite[k];
        const number parts[] = {c.c0, c.c1};
        field_encode(&curve->base, ZKILN_FORM_MONTGOMERY, bytes, parts, f->degree);
    }
}

/* Points in XYZZ form. The scale of each depends on its position, and on `salt`. */
static zkiln_view xyzz_view(const tiny_curve *curve, const point *points, size_t count, size_t salt)
{
    const size_t size = zkiln_point_bytes(curve->model.id, ZKILN_FORM_XYZZ);
    uint8_t *scaled = scope_alloc(curve->count * SCALINGS * size),
            *bytes = scope_alloc(count * size);

    for (size_t i = 0; i < curve->count * SCALINGS; i++)
        write_xyzz(curve, scaled + i * size, (point)(i / SCALINGS),
                   coordinate_at(curve, i % SCALINGS == 0 ? 1 : 1 + (i + salt) % 47));
    for (size_t i = 0; i < count; i++)
        memcpy(bytes + i * size,
               scaled + (points[i] * SCALINGS + (i + i / 5 + salt) % SCALINGS) * size, size);
    return zkiln_host_view(bytes, count, ZKILN_FORM_XYZZ);
}

static void add_pairs_of_first(const tiny_curve *curve, size_t points)
{
    const size_t count = points * points;
    point *a = SCOPE_ARRAY(point, count), *b = SCOPE_ARRAY(point, count);
    point *sums = SCOPE_ARRAY(point, count);

    for (size_t i = 0; i < count; i++) {
        a[i] = (point)(i / points);
        b[i] = (point)(i % points);
        sums[i] = curve->sums[a[i]][b[i]];
    }
    const zkiln_view first = xyzz_view(curve, a, count, 0);
    const zkiln_view seconds[] = {affine_view(curve, b, count), xyzz_view(curve, b, count, 1)};
    for (size_t k = 0; k < COUNT_OF(seconds); k++) {
        const zkiln_view results = affine_view(curve, NULL, count);
        expect_points(curve,
                      zkiln_point_map(device, curve->model.id, ZKILN_POINT_ADD, results, first,
                                      seconds[k], NULL, &error),
                      results, sums);
    }
}

START_TEST(every_pair_is_added)
{
    add_pairs_of_first(tiny_curve_at(_i), tiny_curve_at(_i)->count);
}
END_TEST

START_TEST(some_pairs_are_added)
{
    add_pairs_of_first(tiny_curve_at(_i), SAMPLE_POINTS);
}
END_TEST

START_TEST(every_point_is_doubled)
{
    const tiny_curve *curve = tiny_curve_at(_i);
    const size_t count = curve->count * SCALINGS;
    point *a = SCOPE_ARRAY(point, count), *doubles = SCOPE_ARRAY(point, count);
    const zkiln_view results = affine_view(curve, NULL, count);

    for (size_t i = 0; i < count; i++) {
        a[i] = (point)(i / SCALINGS);
        doubles[i] = times(curve, 2, a[i]);
    }
    expect_points(curve,
                  zkiln_point_map(device, curve->model.id, ZKILN_POINT_DOUBLE, results,
                                  xyzz_view(curve, a, count, 0), (zkiln_view){0}, NULL, &error),
                  results, doubles);
}
END_TEST

START_TEST(exactly_the_subgroup_passes_its_check)
{
    const tiny_curve *curve = tiny_curve_at(_i);
    const zkiln_options checked = {.flags = ZKILN_CHECK_SUBGROUP};

    for (point p = 0; p < (point)curve->count; p++) {
        const zkiln_status status = zkiln_point_map(
            device, curve->model.id, ZKILN_POINT_CONVERT, affine_view(curve, NULL, 1),
            affine_view(curve, &p, 1), (zkiln_view){0}, &checked, &error);
        ck_assert_int_eq(status,
                         times(curve, ORDER, p) == INFINITY_INDEX ? ZKILN_OK : ZKILN_ERR_DATA);
    }
}
END_TEST

static void multiply_fixed_base(const tiny_curve *curve, point base, unsigned count)
{
    const zkiln_options options = {.window = 2 + base % 3U};
    uint8_t *scalars = scope_alloc(count);
    point *products = SCOPE_ARRAY(point, count);
    const zkiln_view results = affine_view(curve, NULL, count);
    zkiln_view view = zkiln_host_view(scalars, count, ZKILN_FORM_PLAIN);

    view.size = 1;
    for (unsigned k = 0; k < count; k++) {
        scalars[k] = (uint8_t)k;
        products[k] = times(curve, k, base);
    }
    expect_points(curve,
                  zkiln_fixed_base_mul(device, curve->model.id, results,
                                       affine_view(curve, &base, 1), view, &options, &error),
                  results, products);
}

START_TEST(every_point_is_multiplied_by_every_byte)
{
    for (size_t base = 0; base < tiny_curve_at(_i)->count; base++)
        multiply_fixed_base(tiny_curve_at(_i), (point)base, 256);
}
END_TEST

START_TEST(a_point_is_multiplied)
{
    multiply_fixed_base(tiny_curve_at(_i), tiny_curve_at(_i)->subgroup[1], SAMPLE_POINTS);
}
END_TEST

void add_formula_tests(TCase *tests, TCase *samples)
{
    tcase_add_loop_test(tests, every_pair_is_added, 0, TINY_CURVES);
    tcase_add_loop_test(tests, every_point_is_doubled, 0, TINY_CURVES);
    tcase_add_loop_test(tests, exactly_the_subgroup_passes_its_check, 0, TINY_CURVES);
    tcase_add_loop_test(tests, every_point_is_multiplied_by_every_byte, 0, TINY_CURVES);
    tcase_add_loop_test(samples, some_pairs_are_added, 0, TINY_CURVES);
    tcase_add_loop_test(samples, a_point_is_multiplied, 0, TINY_CURVES);
}
