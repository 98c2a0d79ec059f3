/* What the host tells a Poseidon kernel, and the layout of its two tables.
 *
 * A kernel runs *layers*: S-boxes, then a t by t matrix, then the next layer's constants. Each full
 * round is a layer, and so is each partial round of a matrix that has no recurrence. With one, all
 * the partial rounds are a single layer. The elements that skip the S-box are then replaced by the
 * last t - 1 values of a sequence w, newest first, and a round that starts from x computes
 *
 *   x' = b[0] x^exponent + b[1] w[1] + ... + b[t - 1] w[t - 1] + its constant
 *   w' = x' / 2^32       + a[1] w[1] + ... + a[t - 1] w[t - 1]
 *
 * The layer before has the matrix ENTRY, which leads to that form. The last partial round has the
 * matrix EXIT, which leads back.
 *
 *   addends        the tag; the t constants of the first round; then, times 2^32, the constants
 *                  that each layer and each step of the recurrence ends with
 *   coefficients   1 / R; b[0] / R; b[0]; pairs b[i], a[i]; then M, ENTRY and EXIT, by rows
 */
#ifndef ZK_HASH_POSEIDON_SHAPE_H
#define ZK_HASH_POSEIDON_SHAPE_H

#include "operand.h"

enum { ZK_POSEIDON_MAX_WIDTH = 40, ZK_POSEIDON_NARROW_WIDTH = 17 };

typedef struct {
    u32 width;
    u32 exponent;
    u32 half_rounds; /* full rounds before the partial ones, and after */
    u32 partial_rounds;
    u32 recurrent; /* whether the partial rounds run as the recurrence */
    u32 length;    /* elements in a message; 0 to permute whole states instead */
    u32 digest_lane;
    u32 addend_count;
} zk_poseidon_shape;

/* `count` messages to hash, or states to permute. */
typedef struct {
    zk_layout results_at;
    zk_layout inputs_at;
    u64 message_stride; /* bytes from the first input of one to that of the next */
    u64 count;
    zk_poseidon_shape shape;
} zk_poseidon_batch;

/* Where things start among the coefficients. */
enum { ZK_POSEIDON_INVERSE_RADIX, ZK_POSEIDON_RECURRENCE };
enum { ZK_POSEIDON_MDS, ZK_POSEIDON_ENTRY, ZK_POSEIDON_EXIT, ZK_POSEIDON_MATRICES };

ZK_FN u32 zk_poseidon_matrix_start(u32 width, u32 matrix)
{
    return ZK_POSEIDON_RECURRENCE + (2 + matrix * width) * width;
}

/* The most room that field/dots.h takes for a coefficient on a GPU. Tensor cores make one of a
 * large field a matrix of bytes, whose rows they read in blocks of 32. */
#define ZK_POSEIDON_COEFFICIENT_BYTES(bytes)                                                       \
    ((bytes) * ((bytes) < 32 ? 1 : ((bytes) + 31) / 32 * 32))

/* The coefficients follow the addends in one buffer, aligned for whole cache lines. */
ZK_FN u32 zk_poseidon_addend_bytes(zk_poseidon_shape shape, u32 element_bytes)
{
    return (shape.addend_count * element_bytes + 127) / 128 * 128;
}

#endif
