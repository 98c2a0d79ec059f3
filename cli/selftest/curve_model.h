/* The group law and the point forms, on schoolbook arithmetic. Points are finite, and in
 * ZKILN_FORM_PLAIN_AFFINE. */
#ifndef CLI_CURVE_MODEL_H
#define CLI_CURVE_MODEL_H

#include "../trial/bigint.h"

/** Whether sum = a + b, by the chord or the tangent. False when a + b is infinity. */
bool model_is_sum(zkiln_group group, const uint8_t *a, const uint8_t *b, const uint8_t *sum);

void model_negate(zkiln_group group, uint8_t *negative, const uint8_t *point);

/** Writes the x and, unless it is compressed, the y of a form. Returns their size in bytes. */
size_t model_encode(zkiln_group group, zkiln_form form, uint8_t *encoded, const uint8_t *point);

/** Gives `count` points of a projective form another Z; leaves other forms as they are. */
void model_rescale(zkiln_group group, zkiln_form form, uint8_t *points, size_t count);

#endif
