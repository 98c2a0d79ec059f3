/* Module: one Poseidon2 permutation, over a batch. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "hash/poseidon2_batch.h"

/* A work-item for each state. */
ZK_KERNEL void poseidon2_batch(ZK_GLOBAL u8 *results, zk_layout results_at,
                               ZK_GLOBAL const u8 *states, zk_layout states_at, u32 count)
{
    if (zk_global_id() < count)
        sponge_permute_stored(results, results_at, states, states_at, zk_global_id());
}
