/* Integers as text. In memory they are little-endian bytes, as the library takes them. */
#ifndef CLI_NUMBER_H
#define CLI_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <zkiln.h>

__extension__ typedef unsigned __int128 uint128;

enum { NUMBER_MAX_BYTES = 48, SCALAR_BYTES = 32 };

typedef enum number_status { NUMBER_OK, NUMBER_MALFORMED, NUMBER_TOO_LARGE } number_status;

/** Parses decimal digits, or hex digits after 0x, into at most NUMBER_MAX_BYTES bytes. */
number_status number_parse(uint8_t *value, size_t bytes, const char *text, size_t length);

/** The bytes of an element of a prime field or, with NULL, of a scalar. */
static inline size_t number_bytes(const zkiln_field_info *field)
{
    return field ? field->bytes : SCALAR_BYTES;
}

/** Parses such an element or scalar. One that is not below the modulus is too large. */
number_status number_parse_element(uint8_t *value, const zkiln_field_info *field, const char *text,
                                   size_t length);

/** What is wrong with a malformed number, as the end of a sentence that starts with it. */
const char *number_flaw(const char *text, size_t length);

/** Parses a string of bytes, first byte first. False unless it has 2 * count hex digits. */
bool number_parse_bytes(uint8_t *bytes, size_t count, const char *digits);
/** The same for `length` digits, which need no terminator. */
bool number_parse_digits(uint8_t *bytes, size_t count, const char *digits, size_t length);

/** The length of the 0x or 0X that the text starts with: 2 or 0. */
size_t number_hex_prefix(const char *text, size_t length);

bool number_is_below(const uint8_t *value, const uint8_t *bound, size_t bytes);

typedef struct decimal {
    char text[40];
} decimal;

decimal number_decimal(uint128 value);

/** Prints lines of `per_line` field elements, each as 0x and full-width hex. */
void number_print_elements(const zkiln_field_info *field, const uint8_t *elements, uint64_t lines,
                           size_t per_line);

#endif
