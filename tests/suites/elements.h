/* Vectors over any field, extensions included, as values of the model and as operands. */
#ifndef TESTS_SUITES_ELEMENTS_H
#define TESTS_SUITES_ELEMENTS_H

#include "tests/model/polynomial.h"
#include "values.h"

/* Some of the elements are 0, and some have p - 1 in every coefficient. */
element *random_vector(tower field, size_t count);

/* An operand in the field or, for an input, in its base field. NULL values make room for an output.
 * Some of an input's integers are left unreduced. */
operand vector_in(placement where, tower field, zkiln_form form, const element *values,
                  size_t count);

uint8_t *encode_vector(tower field, zkiln_form form, const element *values, size_t count);
#define expect_vector(output, field, values)                                                       \
    expect_items(output, encode_vector(field, (output)->view.form, values, (output)->view.count))

/* The field, or on some turns its base field. */
tower field_or_base(tower field, size_t turn);

#endif
