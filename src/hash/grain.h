/* The Grain generator of the Poseidon paper, from which round constants are drawn. */
#ifndef ZK_HASH_GRAIN_H
#define ZK_HASH_GRAIN_H

#include <stdint.h>

typedef struct {
    uint64_t older; /* bits i to i + 63 of the sequence, the oldest lowest */
    uint64_t newer; /* bits i + 64 to i + 79 */
    uint32_t draw_bits;
} zk_grain;

/* Seeds the generator for an instance with 8 full rounds. */
void zk_grain_start(zk_grain *grain, uint32_t sbox, uint32_t draw_bits, uint32_t width,
                    uint32_t partial_rounds);

/* The next draw, as `count` little-endian words. */
void zk_grain_draw(zk_grain *grain, uint32_t *words, uint32_t count);

/* The next draw that is below the modulus, which has `count` words too. */
void zk_grain_draw_below(zk_grain *grain, uint32_t *words, const uint32_t *modulus, uint32_t count);

#endif
