/* Repeatable inputs, from SplitMix64. A state is any number, which each function advances. */
#ifndef CLI_SEEDED_H
#define CLI_SEEDED_H

#include <stddef.h>

#include <zkiln.h>

/** No word comes twice within 2^64 steps. */
uint64_t seeded_word(uint64_t *state);

void seeded_bytes(uint64_t *state, uint8_t *bytes, size_t count);

/** Fills an array with elements that are reduced, and close to uniform. */
void seeded_elements(uint64_t *state, zkiln_field field, void *elements, uint64_t count);

#endif
