/* The descriptor of one Poseidon2 permutation, with its code as the host runs it. */
#include "instance.h"

#include "hash/poseidon2_batch.h"
#include "src/hash/poseidon2.h"
#include "src/runtime/per_instance.h"

const zk_poseidon2_preset ZK_INSTANCE_SYMBOL(zk_poseidon2_) = {
    .info = {INSTANCE_NAME, CELL_ID, sponge_WIDTH},
    .instance = ZK_STRING(INSTANCE),
    .permute = sponge_permute_stored,
};
