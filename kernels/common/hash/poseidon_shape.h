/* What the host tells a Poseidon kernel, and the layout of its table of constants.
 *
 * With t elements in the state and R partial rounds, a table starts with the hash's tag and the
 * 8t + R round constants of the optimized form. The rest depends on how the state is mixed:
 *
 *   sparse  the matrices M and P by rows, then 2t - 1 entries for each partial round
 *   scaled  a factor for each partial round, and one for the result
 */
#ifndef ZK_HASH_POSEIDON_SHAPE_H
#define ZK_HASH_POSEIDON_SHAPE_H

#include "operand.h"

enum {
    ZK_POSEIDON_MAX_WIDTH = 37,
    ZK_POSEIDON_NARROW_WIDTH = 12, /* up to here, a kernel with less private memory serves */
    ZK_POSEIDON_MAX_SCALED_WIDTH = 9
};

typedef struct {
    u32 width;
    u32 partial_rounds;
    u32 length;      /* elements in a message; 0 to permute whole states instead */
    u32 digest_lane; /* 0 or 1 */
} zk_poseidon_shape;

/* `count` messages to hash, or states to permute. */
typedef struct {
    zk_layout results_at;
    zk_layout inputs_at;
    u64 message_stride; /* bytes from the first input of one to that of the next */
    u64 count;
    zk_poseidon_shape shape;
} zk_poseidon_batch;

/* The least common multiple of the denominators of M[i][j] = 1 / (i + j + t), for the widths where
 * it makes each entry fit a word; otherwise 0. */
ZK_INLINE u64 zk_poseidon_matrix_scale(u32 width)
{
    return width == 3 ? 420 : width == 5 ? 360360 : width == 9 ? 26771144400 : 0;
}

#endif
