/* Module: Poseidon over one field, with a work-item for each message or state. The kernels differ
 * only in how they mix the state, and in the room that they keep for it. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#include "hash/poseidon.h"

#define POSEIDON_KERNEL(name, room, scaled_width)                                                  \
    ZK_KERNEL void name(ZK_GLOBAL u8 *results, zk_layout results_at, ZK_GLOBAL const u8 *inputs,   \
                        zk_layout inputs_at, ZK_GLOBAL const fp *table, zk_poseidon_shape shape,   \
                        u32 count)                                                                 \
    {                                                                                              \
        fp state[room];                                                                            \
        if (zk_global_id() < count)                                                                \
            poseidon_run(results, results_at, inputs, inputs_at, zk_global_id(), table, shape,     \
                         state, scaled_width);                                                     \
    }

POSEIDON_KERNEL(poseidon_scaled_3, 3, 3)
POSEIDON_KERNEL(poseidon_scaled_5, 5, 5)
POSEIDON_KERNEL(poseidon_scaled_9, 9, 9)
POSEIDON_KERNEL(poseidon_narrow, 2 * ZK_POSEIDON_NARROW_WIDTH, 0)
POSEIDON_KERNEL(poseidon_wide, 2 * ZK_POSEIDON_MAX_WIDTH, 0)
