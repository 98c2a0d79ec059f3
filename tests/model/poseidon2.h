/* The Poseidon2 permutations. */
#ifndef TESTS_MODEL_POSEIDON2_H
#define TESTS_MODEL_POSEIDON2_H

#include "field.h"

enum { POSEIDON2_MAX_WIDTH = 24 };

/* In the order of zkiln_poseidon2_preset, but from 0. */
typedef enum poseidon2_preset {
    SP1_KOALABEAR_16,
    P3_KOALABEAR_16,
    P3_KOALABEAR_24,
    P3_BABYBEAR_16,
    P3_BABYBEAR_24,
    BN254_3,
    BOOJUM_GOLDILOCKS_12,
    POSEIDON2_PRESET_COUNT
} poseidon2_preset;

void poseidon2_permute(poseidon2_preset preset, number *state);

#endif
