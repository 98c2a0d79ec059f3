#include "values.h"

zkiln_form nth_element_form(size_t n)
{
    return n % 2 == 0 ? ZKILN_FORM_PLAIN : ZKILN_FORM_MONTGOMERY;
}

number *random_elements(const model_field *field, size_t count)
{
    number *values = SCOPE_ARRAY(number, count);

    for (size_t i = 0; i < count; i++)
        values[i] = random_element(field);
    return values;
}

uint8_t *encode_elements(const model_field *field, zkiln_form form, const number *values,
                         size_t count)
{
    uint8_t *bytes = scope_alloc(count * field->bytes);

    field_encode(field, form, bytes, values, count);
    return bytes;
}

operand elements_in(placement where, const model_field *field, zkiln_form form,
                    const number *values, size_t count)
{
    return operand_new(where, form, values ? encode_elements(field, form, values, count) : NULL,
                       count, field->bytes);
}

operand stored_elements_in(placement where, const model_field *field, zkiln_form form,
                           const number *stored, size_t count)
{
    operand result = elements_in(where, field, ZKILN_FORM_PLAIN, stored, count);

    result.view.form = form;
    return result;
}

uint8_t *encode_points(const model_group *group, zkiln_form form, const model_point *points,
                       size_t count)
{
    const size_t point_bytes = form_point_bytes(group, form);
    uint8_t *bytes = scope_alloc(count * point_bytes);

    for (size_t i = 0; i < count; i++)
        point_encode(group, form, bytes + i * point_bytes, points[i]);
    return bytes;
}

operand points_in(placement where, const model_group *group, zkiln_form form,
                  const model_point *points, size_t count)
{
    const size_t point_bytes = form_point_bytes(group, form);
    uint8_t *bytes = points ? scope_alloc(count * point_bytes) : NULL;

    for (size_t i = 0; points != NULL && i < count; i++)
        point_encode_untidy(group, form, bytes + i * point_bytes, points[i],
                            random_coordinate(&group->coordinates));
    return operand_new(where, form, bytes, count, point_bytes);
}

operand scalars_in(placement where, const number *values, size_t count, size_t size)
{
    const size_t item_bytes = size != 0 ? size : SCALAR_BYTES;
    uint8_t *bytes = scope_alloc(count * item_bytes);

    for (size_t i = 0; i < count; i++)
        number_store(bytes + i * item_bytes, item_bytes, values[i]);

    operand result = operand_new(where, ZKILN_FORM_PLAIN, bytes, count, item_bytes);
    result.view.size = size;
    return result;
}

/* Each point is the sum of two earlier ones, which costs the model one addition. */
const known_points *known_points_of(const model_group *group)
{
    static known_points cache[GROUP_COUNT];
    known_points *known = &cache[group->id - 1];

    if (number_is_zero(known->logs[0])) {
        known->logs[0] = field_power(group->scalars, number_of(5), number_of(1000));
        known->points[0] = point_mul(group, known->logs[0], group->generator);
        for (size_t i = 1; i < KNOWN_POINT_COUNT; i++) {
            known->logs[i] = field_add(group->scalars, known->logs[i - 1], known->logs[i / 2]);
            known->points[i] = point_add(group, known->points[i - 1], known->points[i / 2]);
        }
    }
    return known;
}

model_point *subgroup_points(const model_group *group, size_t count)
{
    const known_points *known = known_points_of(group);
    model_point *points = SCOPE_ARRAY(model_point, count);

    for (size_t i = 0; i < count; i++)
        points[i] = known->points[i % KNOWN_POINT_COUNT];
    return points;
}

model_point random_curve_point(const model_group *group)
{
    model_point point;

    while (!point_with_x(group, &point, random_coordinate(&group->coordinates)))
        continue;
    return point;
}

model_point point_off_the_curve(const model_group *group)
{
    model_point point;

    while (point_with_x(group, &point, random_coordinate(&group->coordinates)))
        continue;
    return (model_point){point.x, coordinate_of(1)};
}

model_point *special_points(const model_group *group, size_t *count)
{
    const model_point *known = known_points_of(group)->points;
    const model_point p = known[0], outside = random_curve_point(group);
    const model_point common[] = {POINT_AT_INFINITY,           p,        point_negate(group, p),
                                  point_add(group, p, p),      known[9], outside,
                                  point_negate(group, outside)};
    model_point *points = SCOPE_ARRAY(model_point, COUNT_OF(common) + MAX_SMALL_ORDER_POINTS + 1);

    memcpy(points, common, sizeof common);
    *count = COUNT_OF(common) + small_order_points(group, points + COUNT_OF(common));
    /* It differs from p by a point of small order, where there is one. */
    points[*count] = point_add(group, p, points[*count - 1]);
    ++*count;
    return points;
}
