/* The Poseidon2 permutation over the field `cell`. A permutation's generated header defines:
 *
 *   POSEIDON2_WIDTH, POSEIDON2_EXPONENT, POSEIDON2_PARTIAL_ROUNDS
 *   POSEIDON2_CONSTANTS        the round constants, in the order used
 *   POSEIDON2_SCALE            the internal layer maps s[i] to scale * (sum + diagonal[i] * s[i])
 *   POSEIDON2_SCALED_DIAGONAL  scale * diagonal[i]
 *
 * The last three are lists of words in Montgomery form.
 */
#ifndef ZK_HASH_POSEIDON2_H
#define ZK_HASH_POSEIDON2_H

enum { CELL_WORDS = sizeof(cell) / sizeof(u32) };

ZK_TABLE u32 poseidon2_constants[] = {POSEIDON2_CONSTANTS};

ZK_INLINE cell poseidon2_add_constant(cell x, ZK_CONSTANT const u32 *words)
{
    cell addend;
    ZK_UNROLL
    for (u32 i = 0; i < CELL_WORDS; i++)
        addend.word[i] = words[i];
    return cell_add(x, addend);
}

#if POSEIDON2_WIDTH == 3
#include "hash/poseidon2_large.h"
#else
#include "hash/poseidon2_small.h"
#endif

ZK_FN void poseidon2_permute(cell *s)
{
    ZK_CONSTANT const u32 *next = poseidon2_constants;
    poseidon2_external_layer(s);
    ZK_ROLLED
    for (u32 round = 0; round < 8; round++) {
        if (round == 4) {
            poseidon2_partial_rounds(s, next);
            next += POSEIDON2_PARTIAL_ROUNDS * CELL_WORDS;
        }
        ZK_UNROLL
        for (u32 i = 0; i < POSEIDON2_WIDTH; i++)
            s[i] = poseidon2_sbox(poseidon2_add_constant(s[i], next + i * CELL_WORDS));
        next += POSEIDON2_WIDTH * CELL_WORDS;
        poseidon2_external_layer(s);
    }
}

#endif
