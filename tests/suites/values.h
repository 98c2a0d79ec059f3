/* The model's values as operands. NULL values make room for an output. */
#ifndef TESTS_SUITES_VALUES_H
#define TESTS_SUITES_VALUES_H

#include "operand.h"
#include "tests/model/forms.h"

enum { SCALAR_BYTES = 32, KNOWN_POINT_COUNT = 4099 };

/* Plain and Montgomery by turns. */
zkiln_form nth_element_form(size_t n);

number *random_elements(const model_field *field, size_t count);
uint8_t *encode_elements(const model_field *field, zkiln_form form, const number *values,
                         size_t count);
operand elements_in(placement where, const model_field *field, zkiln_form form,
                    const number *values, size_t count);
/* Elements given as the very integers to store, which need not be reduced. */
operand stored_elements_in(placement where, const model_field *field, zkiln_form form,
                           const number *stored, size_t count);
#define expect_elements(output, field, values)                                                     \
    expect_items(output, encode_elements(field, (output)->view.form, values, (output)->view.count))

uint8_t *encode_points(const model_group *group, zkiln_form form, const model_point *points,
                       size_t count);
/* Inputs are as untidy as their form allows. */
operand points_in(placement where, const model_group *group, zkiln_form form,
                  const model_point *points, size_t count);
#define expect_points(output, group, points)                                                       \
    expect_items(output, encode_points(group, (output)->view.form, points, (output)->view.count))

/* Plain integers of `size` bytes, where 0 leaves the view at its default of 32. */
operand scalars_in(placement where, const number *values, size_t count, size_t size);

/* Distinct points of the subgroup, with points[i] = logs[i] * generator. */
typedef struct known_points {
    number logs[KNOWN_POINT_COUNT];
    model_point points[KNOWN_POINT_COUNT];
} known_points;

const known_points *known_points_of(const model_group *group);
/* The known points, repeated as often as it takes. */
model_point *subgroup_points(const model_group *group, size_t count);

/* Outside the subgroup, except on G1 of BN254. */
model_point random_curve_point(const model_group *group);
/* With an x that no point of the curve has, so that no form can encode it. */
model_point point_off_the_curve(const model_group *group);

/* Infinity, equal, opposite and unrelated points, and points of small and of large order outside
 * the subgroup. */
model_point *special_points(const model_group *group, size_t *count);

#endif
