/* Prime fields and their extensions, and arithmetic on vectors of their elements.
 *
 * A view of elements has ZKILN_FORM_PLAIN or ZKILN_FORM_MONTGOMERY. Every operation of the library
 * reduces an input element that is not below the modulus, and writes reduced elements.
 *
 * An operation in an extension also takes inputs in its base field: set the view's `size` to the
 * bytes of that field's elements.
 */
#ifndef ZKILN_FIELD_H
#define ZKILN_FIELD_H

#include "options.h"
#include "view.h"

typedef enum zkiln_field {
    ZKILN_BLS12_377_FQ = 1,
    ZKILN_BLS12_377_FR = 2,
    ZKILN_BLS12_381_FQ = 3,
    ZKILN_BLS12_381_FR = 4,
    ZKILN_BN254_FQ = 5,
    ZKILN_BN254_FR = 6,
    ZKILN_KOALABEAR = 7,
    ZKILN_BABYBEAR = 8,
    ZKILN_GOLDILOCKS = 9,
    /* F[X] / (X^4 - W), with W = 3 and 11. An element is its coefficients, the constant first. */
    ZKILN_KOALABEAR_QUARTIC = 10,
    ZKILN_BABYBEAR_QUARTIC = 11
} zkiln_field;

typedef struct zkiln_field_info {
    const char *name;       /* such as "bls12-377-fq" or "koalabear" */
    uint32_t bits;          /* of the modulus */
    uint32_t bytes;         /* of an element: 4, 8, 16, 32 or 48 */
    const uint8_t *modulus; /* the prime, little-endian, `bytes` long */
    uint32_t degree;        /* elements of the base field in an element: 1 or 4 */
    uint32_t nonresidue;    /* W, in an extension; otherwise 0 */
    zkiln_field base;       /* the field itself, if its degree is 1 */
} zkiln_field_info;

/** Describes a field; NULL if there is no such field. They count up from 1. */
ZKILN_API const zkiln_field_info *zkiln_field_describe(zkiln_field field);

typedef enum zkiln_field_op {
    ZKILN_FIELD_ADD = 1,
    ZKILN_FIELD_SUB = 2,
    ZKILN_FIELD_MUL = 3,
    ZKILN_FIELD_SQUARE = 4,
    ZKILN_FIELD_INVERT = 5, /* the inverse of 0 is 0 */
    ZKILN_FIELD_CONVERT = 6 /* the same value, in the form of the results */
} zkiln_field_op;

/** Computes results[i] = a[i] op b[i]. Each view has its own form.
 *
 *  An input has as many items as the results, or one item, which then stands for all of them.
 *  SQUARE, INVERT and CONVERT ignore b. The results may be the very same items as a or b,
 *  in a buffer too.
 */
ZKILN_API zkiln_status zkiln_field_map(zkiln_device *device, zkiln_field field, zkiln_field_op op,
                                       zkiln_view results, zkiln_view a, zkiln_view b,
                                       const zkiln_options *options, zkiln_error *error);

#endif
