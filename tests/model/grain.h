/* The Grain generator of the Poseidon paper, from which round constants are drawn. */
#ifndef TESTS_MODEL_GRAIN_H
#define TESTS_MODEL_GRAIN_H

#include "field.h"

enum { FULL_ROUNDS = 8, GRAIN_REGISTER_BITS = 80 };

typedef struct grain {
    uint8_t bits[GRAIN_REGISTER_BITS]; /* a ring */
    size_t oldest;
    unsigned draw_bits;
} grain;

grain grain_start(unsigned sbox, unsigned draw_bits, unsigned width, unsigned partial_rounds);
number grain_draw(grain *generator);
/* The next draw that is below the modulus. */
number grain_constant(grain *generator, const model_field *field);

/* Half of the full rounds come before the partial rounds, and half after. */
bool is_full_round(unsigned round, unsigned partial_rounds);

#endif
