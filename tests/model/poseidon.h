/* Poseidon in its plain form: every round adds a constant to each element and multiplies by M. */
#ifndef TESTS_MODEL_POSEIDON_H
#define TESTS_MODEL_POSEIDON_H

#include "field.h"

enum { POSEIDON_PRESET_COUNT = 6, POSEIDON_MAX_WIDTH = 40, POSEIDON_MAX_ROUNDS = 83 };

typedef struct poseidon_preset {
    const char *name;
    zkiln_field field;
    unsigned draw_bits;
} poseidon_preset;

typedef struct model_poseidon {
    zkiln_poseidon_preset preset; /* 0 for a test's own constants */
    const model_field *field;
    unsigned width;
    unsigned exponent, full_rounds, partial_rounds;
    number constants[POSEIDON_MAX_ROUNDS][POSEIDON_MAX_WIDTH];
    number matrix[POSEIDON_MAX_WIDTH][POSEIDON_MAX_WIDTH];
} model_poseidon;

const poseidon_preset *poseidon_preset_of(zkiln_poseidon_preset id);
bool poseidon_has_arity(zkiln_poseidon_preset id, unsigned arity);

void poseidon_init(model_poseidon *poseidon, zkiln_poseidon_preset id, unsigned arity);
void poseidon_permute(const model_poseidon *poseidon, number *state);
/* The same rounds by the steps of the optimized form, with ICICLE's table for the constants. */
void poseidon_permute_optimized(const model_poseidon *poseidon, const number *table, number *state);

number poseidon_merkle_tag(unsigned arity);
number poseidon_length_tag(size_t length);
/* Hashes from any tag, and gives any element of the last state. */
number poseidon_sponge(const model_poseidon *poseidon, number tag, unsigned digest_lane,
                       const number *message, size_t length);
number poseidon_hash(const model_poseidon *poseidon, zkiln_poseidon_domain domain,
                     const number *message, size_t length);

#endif
