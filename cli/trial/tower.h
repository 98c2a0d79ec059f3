/* Schoolbook arithmetic in any zkiln_field, extensions included. */
#ifndef CLI_TOWER_H
#define CLI_TOWER_H

#include "bigint.h"

/** The plain coefficients of an element. Those past the field's degree are zero. */
typedef struct tower_element {
    bigint c[4];
} tower_element;

tower_element tower_of(uint64_t constant);
tower_element tower_load(const zkiln_field_info *field, const uint8_t *plain);
void tower_store(const zkiln_field_info *field, zkiln_form form, uint8_t *bytes, tower_element a);

tower_element tower_add(const zkiln_field_info *field, tower_element a, tower_element b);
tower_element tower_sub(const zkiln_field_info *field, tower_element a, tower_element b);
tower_element tower_mul(const zkiln_field_info *field, tower_element a, tower_element b);
tower_element tower_power(const zkiln_field_info *field, tower_element a, bigint exponent);
tower_element tower_invert(const zkiln_field_info *field, tower_element a);

#endif
