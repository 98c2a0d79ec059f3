/* The prime fields. Operands may be any numbers; results are reduced plain values. */
#ifndef TESTS_MODEL_FIELD_H
#define TESTS_MODEL_FIELD_H

#include <zkiln.h>

#include "number.h"

enum { FIELD_COUNT = 9 }; /* the extensions come after them */

typedef struct model_field {
    zkiln_field id;
    const char *name;
    unsigned bits;
    unsigned bytes;
    number modulus;
    number radix; /* the Montgomery R, reduced */
    number radix_inverse;
} model_field;

const model_field *field_of(zkiln_field id);

number field_reduce(const model_field *field, number a);
number field_add(const model_field *field, number a, number b);
number field_sub(const model_field *field, number a, number b);
number field_mul(const model_field *field, number a, number b);
number field_negate(const model_field *field, number a);
number field_power(const model_field *field, number a, number exponent);
number field_invert(const model_field *field, number a); /* 0 for 0 */
number field_from_int(const model_field *field, int64_t value);
bool field_sqrt(const model_field *field, number *root, number a); /* false for a non-square */

/* Between a value and the integer that is stored for it, in the plain or the Montgomery form. */
number field_to_stored(const model_field *field, zkiln_form form, number value);
number field_from_stored(const model_field *field, zkiln_form form, number stored);

/* Writes packed elements. */
void field_encode(const model_field *field, zkiln_form form, void *bytes, const number *values,
                  size_t count);

#endif
