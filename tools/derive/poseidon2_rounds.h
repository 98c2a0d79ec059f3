/* A Poseidon2 permutation, with its constants where the kernels add them. */
#ifndef ZK_DERIVE_POSEIDON2_ROUNDS_H
#define ZK_DERIVE_POSEIDON2_ROUNDS_H

#include "tools/derive/derive.h"

enum { MAX_CELLS = 24, MAX_PARTIAL_ROUNDS = 64 };
enum { MAX_CONSTANTS = 9 * MAX_CELLS + MAX_PARTIAL_ROUNDS };

/* All numbers are plain. */
typedef struct {
    field f;
    uint32_t width, exponent, partial_rounds;
    bool circulant;
    number scale, diagonal[MAX_CELLS];
    /* For each cell on entry, after each S-box of the full rounds, and then after each other. */
    number constants[MAX_CONSTANTS];
} permutation;

number inverse_in(const field *f, number a);

/* Sets the constants, from those that the definition adds before the S-boxes, in the order used. */
void move_constants_back(permutation *moved, const number *given);

#endif
