/* The Poseidon2 permutations of SP1, Plonky3 and boojum. */
#ifndef ZKILN_POSEIDON2_H
#define ZKILN_POSEIDON2_H

#include "field.h"

typedef enum zkiln_poseidon2_preset {
    ZKILN_POSEIDON2_SP1_KOALABEAR_16 = 1,
    ZKILN_POSEIDON2_P3_KOALABEAR_16 = 2,
    ZKILN_POSEIDON2_P3_KOALABEAR_24 = 3,
    ZKILN_POSEIDON2_P3_BABYBEAR_16 = 4,
    ZKILN_POSEIDON2_P3_BABYBEAR_24 = 5,
    ZKILN_POSEIDON2_BN254_3 = 6, /* over ZKILN_BN254_FR, in both SP1 and Plonky3 */
    ZKILN_POSEIDON2_BOOJUM_GOLDILOCKS_12 = 7
} zkiln_poseidon2_preset;

typedef struct zkiln_poseidon2_info {
    const char *name; /* such as "sp1-koalabear-16" */
    zkiln_field field;
    uint32_t width; /* elements in a state */
} zkiln_poseidon2_info;

/** Describes a preset; NULL if there is no such preset. They count up from 1. */
ZKILN_API const zkiln_poseidon2_info *zkiln_poseidon2_describe(zkiln_poseidon2_preset preset);

/** Permutes a batch of states.
 *
 *  device   With NULL the call runs on the calling thread, takes only host views and ignores
 *           options, which suits a verifier.
 *  results  Receives as many elements as `states` has. The two may be the very same items, in a
 *           buffer too.
 *  states   Whole states, one after another. An item is one element.
 */
ZKILN_API zkiln_status zkiln_poseidon2_permute(zkiln_device *device, zkiln_poseidon2_preset preset,
                                               zkiln_view results, zkiln_view states,
                                               const zkiln_options *options, zkiln_error *error);

#endif
