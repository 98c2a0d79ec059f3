/* The Poseidon2 permutations that the challengers use. */
#ifndef TESTS_MODEL_POSEIDON2_H
#define TESTS_MODEL_POSEIDON2_H

#include "field.h"

enum { POSEIDON2_MAX_WIDTH = 16 };

typedef enum poseidon2_preset {
    SP1_KOALABEAR_16,
    P3_KOALABEAR_16,
    P3_BABYBEAR_16,
    BN254_3,
    POSEIDON2_PRESET_COUNT
} poseidon2_preset;

void poseidon2_permute(poseidon2_preset preset, number *state);

#endif
