/* Seeded inputs for the searches, and judges of one candidate that use no search kernel. */
#ifndef CLI_PUZZLE_H
#define CLI_PUZZLE_H

#include "trial.h"

/** In place of a challenger's preset: the BLAKE2s proof of work. */
#define PROOF_OF_WORK ((zkiln_challenger_preset)0)

/** A proof of work or a grind. Both ask for the smallest candidate that gives `bits` zero bits. */
typedef struct puzzle {
    zkiln_challenger_preset preset;
    uint32_t bits;
    uint8_t seed[32];             /* of a proof of work */
    zkiln_challenger_state state; /* of a grind */
} puzzle;

/** Makes puzzle `number`. A grind then has observed 16 + number % 16 elements, so consecutive
 *  numbers start from every fill of the challenger's input buffer. */
bool puzzle_make(trial *t, puzzle *made, zkiln_challenger_preset preset, uint32_t bits,
                 uint64_t number);

/** Searches on the device. The puzzle can be solved again. */
zkiln_status puzzle_solve(trial *t, const puzzle *task, zkiln_range range, uint64_t *answer);

bool puzzle_judge(trial *t, const puzzle *task, uint64_t candidate, bool *accepted);

/** Makes a scan in which one counter in 2^rarity_bits is a hit. */
zkiln_scan_work scan_make(zkiln_nonce_order order, uint32_t rarity_bits);

bool scan_judge(trial *t, const zkiln_scan_work *task, uint32_t counter, bool *hit);

#endif
