/* Every zkiln_field as F[X] / (X^degree - W), and polynomials over it. */
#ifndef TESTS_MODEL_POLYNOMIAL_H
#define TESTS_MODEL_POLYNOMIAL_H

#include "field.h"

enum { TOWER_COUNT = FIELD_COUNT + 2, MAX_DEGREE = 4 };

/* A prime field has degree 1. */
typedef struct tower {
    zkiln_field id;
    const model_field *base;
    unsigned degree, w, bytes;
} tower;

/* The coefficients past the degree are zero. */
typedef struct element {
    number c[MAX_DEGREE];
} element;

tower tower_of(zkiln_field id);

element element_of(number constant);
element element_add(tower field, element a, element b);
element element_sub(tower field, element a, element b);
element element_mul(tower field, element a, element b);
element element_invert(tower field, element a); /* 0 for 0 */

/* The polynomial whose coefficient j is coefficients[j * step], at a point. */
element polynomial_at(tower field, const element *coefficients, size_t length, size_t step,
                      element point);

/* Point `index` of the subgroup of order 2^log_size, under the usual root. */
number domain_point(const model_field *field, unsigned log_size, size_t index, bool bit_reversed);

#endif
