/* BLAKE2s-256, and the rules of the two searches over it. */
#ifndef TESTS_MODEL_BLAKE2S_H
#define TESTS_MODEL_BLAKE2S_H

#include <zkiln.h>

#include "number.h"

enum { DIGEST_BYTES = 32, SEED_BYTES = 32 };

void blake2s(uint8_t digest[DIGEST_BYTES], const uint8_t *message, size_t length);

/* The greatest difficulty, from 0 to 64, at which the nonce is valid. */
unsigned pow_zero_bits(const uint8_t seed[SEED_BYTES], uint64_t nonce);

/* The integer that a scan compares with its target. */
number scan_digest(const zkiln_scan_work *work, uint32_t counter);
bool scan_is_hit(const zkiln_scan_work *work, uint32_t counter);

#endif
