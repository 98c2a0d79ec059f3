/* The curves y^2 = x^3 + b, with the affine group law. */
#ifndef TESTS_MODEL_CURVE_H
#define TESTS_MODEL_CURVE_H

#include "coordinate.h"

enum { GROUP_COUNT = 6, MAX_SMALL_ORDER_POINTS = 9 };

/* Infinity is (0, 0), which is on none of the curves. */
typedef struct model_point {
    coordinate x, y;
} model_point;

typedef struct model_group {
    zkiln_group id;
    const char *curve;
    coordinate_field coordinates;
    const model_field *scalars;
    coordinate b;
    model_point generator;
} model_group;

extern const model_point POINT_AT_INFINITY;

const model_group *group_of(zkiln_group id);

bool point_equal(model_point a, model_point b);
bool point_is_infinity(model_point a);
bool point_is_on_curve(const model_group *group, model_point a);
bool point_is_in_subgroup(const model_group *group, model_point a);

model_point point_negate(const model_group *group, model_point a);
model_point point_add(const model_group *group, model_point a, model_point b);
/* The scalar is an integer, and is not reduced. */
model_point point_mul(const model_group *group, number scalar, model_point a);

/* Finds a point with this x. Unless the subgroup is the whole curve, it is almost surely outside.
 */
bool point_with_x(const model_group *group, model_point *result, coordinate x);

/* Lists points of order 2, 3 and 4, and returns how many. Only G1 of the BLS12 curves has any. */
size_t small_order_points(const model_group *group, model_point points[MAX_SMALL_ORDER_POINTS]);

#endif
