/* Unsigned integers of 384 bits, passed by value so that no test has to free one.
 *
 * This folder is a naive model of all that the library computes. It is written from the
 * definitions, on GMP, and shares only the public enums with the library.
 */
#ifndef TESTS_MODEL_NUMBER_H
#define TESTS_MODEL_NUMBER_H

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NUMBER_BYTES = 48, NUMBER_LIMBS = NUMBER_BYTES / sizeof(mp_limb_t) };

typedef struct number {
    mp_limb_t limbs[NUMBER_LIMBS];
} number;

number number_of(uint64_t value);
number number_power_of_two(unsigned exponent);
number number_ones(unsigned bits);

/* Reads hex digits with no prefix. False for any other text, and for more than 384 bits. */
bool number_parse(number *result, const char *hex);
/* The same for a constant in the source; aborts on a typing error. */
number number_hex(const char *hex);

/* To and from little-endian bytes. Storing keeps the low bytes. */
number number_load(const void *bytes, size_t count);
void number_store(void *bytes, size_t count, number value);
void reverse_bytes(uint8_t *bytes, size_t count);

/* These wrap at 2^384. */
number number_add(number a, number b);
number number_sub(number a, number b);
number number_shift_left(number a, unsigned bits);
number number_shift_right(number a, unsigned bits);
number number_div(number a, number b);

int number_compare(number a, number b);
bool number_equal(number a, number b);
bool number_is_zero(number a);
bool number_bit(number a, unsigned index);
unsigned number_bit_length(number a);
uint64_t number_low_word(number a);

/* A read-only mpz over the limbs of `value`, which needs no clearing. */
mpz_srcptr number_as_mpz(mpz_t storage, const number *value);
/* Clears `value`, and returns it modulo 2^384. */
number number_take_mpz(mpz_t value);

#endif
