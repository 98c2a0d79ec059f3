/* Slow and simple modular arithmetic, for deriving the constants that the fast kind needs. */
#ifndef ZK_DERIVE_NUMBER_H
#define ZK_DERIVE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_WORDS = 12 };

/* An integer below 2^384. A modulus p is odd and below 2^383, and operands are below it. */
typedef struct {
    uint32_t word[NUMBER_WORDS];
} number;

number number_of(uint32_t value);
/* Reads lower-case hex up to a space or the end, and moves *text past it. */
number number_parse(const char **text);
uint32_t number_bits(number a);
bool number_less(number a, number b);
number number_halve(number a);

number mod_add(number a, number b, number p);
number mod_sub(number a, number b, number p);
number mod_mul(number a, number b, number p);
number mod_pow(number a, number exponent, number p);
/* a * 2^exponent, where the exponent may be negative. */
number mod_shift(number a, int exponent, number p);

#endif
