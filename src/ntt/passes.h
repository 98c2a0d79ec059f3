/* One transform as the passes of ntt/shape.h: what each is told, and their launches. */
#ifndef ZK_NTT_PASSES_H
#define ZK_NTT_PASSES_H

#include "src/ntt/domain.h"

/* to[k] = scale * sum of from[j] * root^(j * k), perhaps with powers of the shift on one side. */
typedef struct {
    const zk_ntt_field *field;
    uint32_t parts_log; /* an element is this many of the prime field's */
    uint64_t width;
    zk_memory tables;

    /* They may be the same items only if both or neither are mirrored, or in a single pass. */
    zk_columns to, from;
    bool to_mirrored, from_mirrored;

    uint32_t bits;
    /* The input ends in zeros, and only its first 2^(bits - padding_bits) rows exist. Unless this
     * is 0, those are the first rows of `to`, and nothing is mirrored. */
    uint32_t padding_bits;
    zk_element root, scale, shift;
    uint32_t shifting; /* ZK_NTT_BY_INPUT_INDEX or ZK_NTT_BY_OUTPUT_INDEX */
} zk_passes;

void zk_enqueue_passes(zk_call *call, const zk_passes *passes);

#endif
