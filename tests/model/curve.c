#include "curve.h"

const model_point POINT_AT_INFINITY = {{{{0}}, {{0}}}, {{{0}}, {{0}}}};

bool point_equal(model_point a, model_point b)
{
    return coordinate_equal(a.x, b.x) && coordinate_equal(a.y, b.y);
}

bool point_is_infinity(model_point a)
{
    return point_equal(a, POINT_AT_INFINITY);
}

static coordinate y_squared_at(const model_group *group, coordinate x)
{
    const coordinate_field *f = &group->coordinates;

    return coordinate_add(f, coordinate_mul(f, x, coordinate_mul(f, x, x)), group->b);
}

bool point_is_on_curve(const model_group *group, model_point a)
{
    return point_is_infinity(a) || coordinate_equal(coordinate_mul(&group->coordinates, a.y, a.y),
                                                    y_squared_at(group, a.x));
}

bool point_is_in_subgroup(const model_group *group, model_point a)
{
    return point_is_infinity(point_mul(group, group->scalars->modulus, a));
}

model_point point_negate(const model_group *group, model_point a)
{
    return (model_point){a.x, coordinate_negate(&group->coordinates, a.y)};
}

/* The slope of the chord through a and b, or of the tangent where they are equal. */
static coordinate slope_through(const coordinate_field *f, model_point a, model_point b)
{
    if (point_equal(a, b))
        return coordinate_div(f, coordinate_mul(f, coordinate_of(3), coordinate_mul(f, a.x, a.x)),
                              coordinate_add(f, a.y, a.y));
    return coordinate_div(f, coordinate_sub(f, b.y, a.y), coordinate_sub(f, b.x, a.x));
}

model_point point_add(const model_group *group, model_point a, model_point b)
{
    const coordinate_field *f = &group->coordinates;

    if (point_is_infinity(a))
        return b;
    if (point_is_infinity(b))
        return a;
    if (point_equal(a, point_negate(group, b)))
        return POINT_AT_INFINITY;

    const coordinate slope = slope_through(f, a, b);
    const coordinate x =
        coordinate_sub(f, coordinate_mul(f, slope, slope), coordinate_add(f, a.x, b.x));
    const coordinate y =
        coordinate_sub(f, coordinate_mul(f, slope, coordinate_sub(f, a.x, x)), a.y);
    return (model_point){x, y};
}

model_point point_mul(const model_group *group, number scalar, model_point a)
{
    model_point result = POINT_AT_INFINITY;

    for (unsigned bit = number_bit_length(scalar); bit-- > 0;) {
        result = point_add(group, result, result);
        if (number_bit(scalar, bit))
            result = point_add(group, result, a);
    }
    return result;
}

bool point_with_x(const model_group *group, model_point *result, coordinate x)
{
    result->x = x;
    return coordinate_sqrt(&group->coordinates, &result->y, y_squared_at(group, x));
}

/* On y^2 = x^3 + 1, order 2 has x = -1 or (1 +- sqrt(-3)) / 2, and order 4 has x = -1 +- sqrt(3).
 */
static size_t even_order_points(const model_group *group, model_point *points)
{
    const model_field *fq = group->coordinates.base;
    const number one = number_of(1), one_half = field_invert(fq, number_of(2));
    const number minus_one = field_from_int(fq, -1);
    number root3 = one, root_minus3 = one;
    size_t count = 0;

    field_sqrt(fq, &root3, number_of(3));
    field_sqrt(fq, &root_minus3, field_from_int(fq, -3));

    const number xs[] = {minus_one, field_mul(fq, field_add(fq, one, root_minus3), one_half),
                         field_mul(fq, field_sub(fq, one, root_minus3), one_half),
                         field_add(fq, minus_one, root3), field_sub(fq, minus_one, root3)};
    for (size_t i = 0; i < sizeof xs / sizeof *xs; i++)
        count += point_with_x(group, &points[count], (coordinate){xs[i], number_of(0)});
    return count;
}

size_t small_order_points(const model_group *group, model_point points[MAX_SMALL_ORDER_POINTS])
{
    size_t count = point_with_x(group, &points[0], coordinate_of(0)); /* order 3 */

    if (group->id == ZKILN_BLS12_377_G1)
        count += even_order_points(group, points + count);
    for (size_t i = count; i-- > 0;)
        if (!coordinate_equal(points[i].y, coordinate_of(0)))
            points[count++] = point_negate(group, points[i]);
    return count;
}
