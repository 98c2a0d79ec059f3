/* The permutations of params/poseidon2.def, as the rest of the library sees them. */
#ifndef ZK_HASH_POSEIDON2_PRESET_H
#define ZK_HASH_POSEIDON2_PRESET_H

#include "operand.h"
#include "zkiln/poseidon2.h"

typedef struct {
    zkiln_poseidon2_info info;
    const char *instance;
    /* sponge_permute_stored, on the host. */
    void (*permute)(uint8_t *results, zk_layout results_at, const uint8_t *states,
                    zk_layout states_at, uint64_t index);
} zk_poseidon2_preset;

#define ZK_POSEIDON2(instance, ...) extern const zk_poseidon2_preset zk_poseidon2_##instance;
#include "params/poseidon2.def"
#undef ZK_POSEIDON2

#endif
