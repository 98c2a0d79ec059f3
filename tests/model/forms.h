/* Points as bytes, in every form of the API. */
#ifndef TESTS_MODEL_FORMS_H
#define TESTS_MODEL_FORMS_H

#include "curve.h"

typedef struct model_form {
    const char *name;
    unsigned coordinates; /* 1 when compressed, more than 2 when projective */
    bool in_memory;       /* Montgomery coordinates; otherwise serialized and plain */
    bool flag_byte;
    bool big_endian;
    unsigned infinity_y; /* what is written for y at infinity, where x is 0 */
    /* The top bits of a serialized point. */
    uint8_t smaller_y_flags, larger_y_flags, infinity_flags;
} model_form;

const model_form *form_of(zkiln_form id);

/* 0 when the group's points have no such form. */
size_t form_point_bytes(const model_group *group, zkiln_form id);

/* Writes a point as the library must: normalized, with zero padding. */
void point_encode(const model_group *group, zkiln_form id, uint8_t *bytes, model_point point);

/* Writes a point as a caller may. `noise`, which is not zero, becomes the Z of a projective point,
 * the padding, and the coordinates of an infinity that is marked elsewhere. */
void point_encode_untidy(const model_group *group, zkiln_form id, uint8_t *bytes, model_point point,
                         coordinate noise);

/* Where element `index` of Fq lies in an encoded point, counting x.c0, x.c1 (on G2), y.c0, ... */
size_t form_element_offset(const model_group *group, zkiln_form id, unsigned index);

/* The byte of a serialized point that holds its flags. */
size_t form_flags_offset(const model_group *group, zkiln_form id);

#endif
