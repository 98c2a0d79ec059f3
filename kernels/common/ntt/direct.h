/* The bursts of a *direct* pass, which a field of one word has wherever it can.
 *
 * A burst is then a set of the first round on its way in, and may be one of the last stages on its
 * way out. That saves two visits to the tile. Such a pass also leaves out what is rare: unaligned
 * matrices, scaled output, and rounds in the tile that are not whole. So its code stays below 64
 * KiB, past which an H100 waits for its instructions after each launch.
 */
#include "ntt/burst.h"

#define FIRST_ROUND_INDEX(i) ((i) << (TILE_BITS - RADIX_LOG))

ZK_INLINE void load_directly(ZK_LOCAL u8 *in_tile, ZK_GLOBAL u8 *in_memory,
                             ZK_GLOBAL const twiddle_piece *twiddles, const zk_ntt_side *side,
                             const line_factors *own, u32 exponent)
{
    fp values[BURST];
    if (side->packed) {
        ZK_UNROLL
        for (u32 i = 0; i < BURST; i++)
            values[i] = ((ZK_GLOBAL const fp *)in_memory)[FIRST_ROUND_INDEX(i)];
    } else {
        access_memory(values, in_memory, side, true);
    }
    change_burst(values, side, own, exponent, true, true);
    ZK_UNROLL
    for (u32 step = 0; step < RADIX_LOG; step++)
        run_stage(values, step, twiddles + (1 << step), 0, true);
    ZK_UNROLL
    for (u32 i = 0; i < BURST; i++)
        *tile_element(in_tile, TILE_OFFSET(FIRST_ROUND_INDEX(i))) = values[i];
}

/* `block` is the bits of the digit above the set's. */
ZK_INLINE void store_directly(ZK_LOCAL u8 *in_tile, ZK_GLOBAL u8 *in_memory,
                              ZK_GLOBAL const twiddle_piece *twiddles, const zk_ntt_side *side,
                              u32 block, bool reducing)
{
    if (side->packed) {
        ZK_UNROLL
        for (u32 i = 0; i < BURST; i++)
            ((ZK_GLOBAL fp *)in_memory)[FIRST_ROUND_INDEX(i)] =
                loose_settle(*tile_element(in_tile, TILE_OFFSET(FIRST_ROUND_INDEX(i))));
        return;
    }
    fp values[BURST];
    access_tile(values, in_tile, side, false);
    ZK_UNROLL
    for (u32 step = 0; step < RADIX_LOG; step++)
        if (step + side->stages >= RADIX_LOG)
            run_stage(values, step, twiddles + (1 << TILE_BITS) + (block << step), 0, false);
    change_burst(values, side, 0, 0, false, reducing);
    access_memory(values, in_memory, side, false);
}
