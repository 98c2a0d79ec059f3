/* Exhaustive tests on tiny curves. The program has the library's own host code and kernels, with
 * the curves of tests/tiny/params in place of the real ones. A point is its index in a list. */
#ifndef TESTS_TINY_TINY_H
#define TESTS_TINY_TINY_H

#include <check.h>

#include "tests/model/curve.h"
#include "tests/support/scope.h"

enum { TINY_CURVES = 2, ORDER = 13, MAX_POINTS = 624, PART_BYTES = 16, INFINITY_INDEX = 0 };

typedef uint16_t point;

typedef struct tiny_curve {
    model_group model;
    model_field base;
    size_t count;
    model_point points[MAX_POINTS];
    point sums[MAX_POINTS][MAX_POINTS]; /* from the model */
    point subgroup[ORDER];              /* the multiples of the generator */
} tiny_curve;

extern zkiln_device *device;
extern zkiln_error error;

/* Counts from 0, as Check's loops do. */
const tiny_curve *tiny_curve_at(int index);

point times(const tiny_curve *curve, unsigned scalar, point p);

/* The coordinate whose parts are the digits of `index`, in base p. */
coordinate coordinate_at(const tiny_curve *curve, size_t index);

/* Points in ZKILN_FORM_PLAIN_AFFINE, until the scope ends; room for some, if `points` is NULL. */
zkiln_view affine_view(const tiny_curve *curve, const point *points, size_t count);

/* Fails unless the call succeeded, and wrote these points. */
void expect_points(const tiny_curve *curve, zkiln_status status, zkiln_view results,
                   const point *expected);

/* `samples` receives a small part of the tests, which is quick enough for a simulated device. */
void add_formula_tests(TCase *tests, TCase *samples);
void add_msm_tests(TCase *tests, TCase *samples);

#endif
