/* The field of a point's coordinates: Fq on G1, where c1 is always 0, and Fq2 on G2. */
#ifndef TESTS_MODEL_COORDINATE_H
#define TESTS_MODEL_COORDINATE_H

#include "field.h"

typedef struct coordinate {
    number c0, c1; /* c0 + c1 u */
} coordinate;

typedef struct coordinate_field {
    const model_field *base;
    unsigned degree;
    number u_squared;
} coordinate_field;

coordinate coordinate_of(uint64_t value);
bool coordinate_equal(coordinate a, coordinate b);

coordinate coordinate_add(const coordinate_field *field, coordinate a, coordinate b);
coordinate coordinate_sub(const coordinate_field *field, coordinate a, coordinate b);
coordinate coordinate_mul(const coordinate_field *field, coordinate a, coordinate b);
coordinate coordinate_div(const coordinate_field *field, coordinate a, coordinate b);
coordinate coordinate_negate(const coordinate_field *field, coordinate a);
bool coordinate_sqrt(const coordinate_field *field, coordinate *root, coordinate a);

/* Whether a > -a as integers, comparing c1 first. */
bool coordinate_is_larger(const coordinate_field *field, coordinate a);

#endif
