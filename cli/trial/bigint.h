/* Schoolbook arithmetic that shares nothing with the library, to judge its answers by. */
#ifndef CLI_BIGINT_H
#define CLI_BIGINT_H

#include "../number.h"

/* Room for the product of two elements of the widest field. */
enum { BIGINT_WORDS = 2 * NUMBER_MAX_BYTES / 8 };

typedef struct bigint {
    uint64_t words[BIGINT_WORDS]; /* least significant first */
} bigint;

bigint bigint_of(uint64_t value);
bigint bigint_load(const void *bytes, size_t count);
void bigint_store(void *bytes, size_t count, bigint value);
bigint bigint_power_of_two(size_t exponent);
bigint bigint_modulus(const zkiln_field_info *field);

/** Negative, zero or positive as a is below, equal to or above b. */
int bigint_compare(bigint a, bigint b);

/* These wrap around at the width of a bigint. */
bigint bigint_add(bigint a, bigint b);
bigint bigint_sub(bigint a, bigint b);
bigint bigint_mul(bigint a, bigint b);

bigint bigint_mod(bigint value, bigint modulus);

/* These take and give values below the field's modulus. */
bigint modular_add(const zkiln_field_info *field, bigint a, bigint b);
bigint modular_sub(const zkiln_field_info *field, bigint a, bigint b);
bigint modular_mul(const zkiln_field_info *field, bigint a, bigint b);
bigint modular_to_montgomery(const zkiln_field_info *field, bigint value);

#endif
