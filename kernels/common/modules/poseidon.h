/* Module: Poseidon over one field, with a work-item for each message or state. The kernels differ
 * only in how they mix the state, and in the room that they keep for it. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "hash/poseidon.h"

ZK_KERNEL void poseidon_scaled_3(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs,
                                 ZK_GLOBAL const fp *table, zk_poseidon_batch batch)
{
    fp state[3];
    poseidon_run(results, inputs, table, batch, zk_global_id(), state, 3);
}

ZK_KERNEL void poseidon_scaled_5(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs,
                                 ZK_GLOBAL const fp *table, zk_poseidon_batch batch)
{
    fp state[5];
    poseidon_run(results, inputs, table, batch, zk_global_id(), state, 5);
}

ZK_KERNEL void poseidon_scaled_9(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs,
                                 ZK_GLOBAL const fp *table, zk_poseidon_batch batch)
{
    fp state[9];
    poseidon_run(results, inputs, table, batch, zk_global_id(), state, 9);
}

ZK_KERNEL void poseidon_narrow(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs,
                               ZK_GLOBAL const fp *table, zk_poseidon_batch batch)
{
    fp state[2 * ZK_POSEIDON_NARROW_WIDTH];
    poseidon_run(results, inputs, table, batch, zk_global_id(), state, 0);
}

ZK_KERNEL void poseidon_wide(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs,
                             ZK_GLOBAL const fp *table, zk_poseidon_batch batch)
{
    fp state[2 * ZK_POSEIDON_MAX_WIDTH];
    poseidon_run(results, inputs, table, batch, zk_global_id(), state, 0);
}
