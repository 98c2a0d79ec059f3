/* A tile: the lines that a group holds in local memory, and their transform.
 *
 * An element's index in the tile is its digit, followed by the number of its line. So stage s pairs
 * the elements that differ in bit s from the top, whatever the length of the lines. Its twiddle for
 * the pairs whose higher bits are b is the root of order 2^(s + 1), to the power b reversed.
 *
 * A *round* is RADIX_LOG stages, which a work-item does in its registers.
 */
#include "ntt/butterfly.h"

#define GROUP_LOG ZK_SMALL_LOG(ZK_GROUP_SIZE)
#define TILE_BITS (GROUP_LOG + ZK_SMALL_LOG(ZK_NTT_TILE_WORDS_PER_ITEM / FP_WORDS))

/* The widest access to an element, in bytes. */
#define UNIT (FP_WORDS < 4 ? 4 * FP_WORDS : 16)

/* Elements lie at TILE_OFFSET(index). A unit of padding after each 128 bytes, and some more by the
 * index's top bits, spreads the work-items over the banks in every round and in mirrored moves.
 * The offset of a sum of indices with no bit in common is the sum of their offsets. */
#if FP_WORDS == 1
#define RADIX_LOG 5
#define TILE_SKEW(index) ((index) >> 10 << 2)
#elif FP_WORDS == 2
#define RADIX_LOG 4
#define TILE_SKEW(index) ((index) >> 8)
#else
#ifndef RADIX_LOG
#define RADIX_LOG 2
#endif
#define TILE_SKEW(index) ((index) >> 7)
#endif
#define TILE_OFFSET(index)                                                                         \
    ((index)*4 * FP_WORDS + ((index) / (32 / FP_WORDS) + TILE_SKEW(index)) * UNIT)
#define TILE_QUADS (TILE_OFFSET(1u << TILE_BITS) / 16 + 1)

/* A round of a large field is long enough for a loop, and to test for the twiddle 1 as it runs. */
#define ROUNDS_ARE_UNROLLED (ZK_PTX && FP_WORDS <= 2)

ZK_FN ZK_LOCAL fp *tile_element(ZK_LOCAL u8 *tile, u32 offset)
{
    return (ZK_LOCAL fp *)(tile + offset);
}

/* The first of the stages whose bits a round holds. The last round may share some with the one
 * before it. */
ZK_FN u32 round_top(u32 stage)
{
    return zk_min(stage - stage % RADIX_LOG, TILE_BITS - RADIX_LOG);
}

/* The table of twiddles has those of stage s from entry 2^s on. They are ordered by the bits of b
 * that the round holds, and then by the others, so that neighbours read neighbouring entries. For
 * the same reason, a large twiddle is cut into planes of 16 bytes. */
#if FP_WORDS <= 2
typedef twiddle twiddle_piece;
#else
typedef zk_quad twiddle_piece;
#endif

typedef union {
    twiddle whole;
    twiddle_piece pieces[sizeof(twiddle) / sizeof(twiddle_piece)];
} cut_twiddle;

ZK_FN twiddle twiddle_load(ZK_GLOBAL const twiddle_piece *entry)
{
    cut_twiddle cut;
    ZK_UNROLL
    for (u32 i = 0; i < sizeof cut / sizeof *entry; i++)
        cut.pieces[i] = entry[i << TILE_BITS];
    return cut.whole;
}

ZK_FN void twiddle_store(ZK_GLOBAL twiddle_piece *entry, twiddle w)
{
    const cut_twiddle cut = {w};
    ZK_UNROLL
    for (u32 i = 0; i < sizeof cut / sizeof *entry; i++)
        entry[i << TILE_BITS] = cut.pieces[i];
}

/* The power of the root of order 2^line_bits that belongs in an entry, from 1 on. */
ZK_FN u32 twiddle_exponent(u32 entry, u32 line_bits)
{
    u32 stage = 0;
    while (entry >> (stage + 1))
        stage++;
    const u32 top = round_top(stage);
    const u32 within = entry - (1u << stage);
    const u32 b = (within & ((1u << top) - 1)) << (stage - top) | within >> top;
    return zk_reverse_bits(b, stage) << (line_bits - 1 - stage);
}

/* The butterflies of the round's stage `step`. `block` is the bits above the round's. */
ZK_INLINE void run_stage(fp *values, ZK_GLOBAL const twiddle_piece *twiddles, u32 top, u32 block,
                         u32 step)
{
    const u32 span = 1u << (RADIX_LOG - 1 - step);
    ZK_UNROLL
    for (u32 i = 0; i < 1 << (RADIX_LOG - 1); i++) {
        const u32 part = i / span;
        fp *a = &values[i + part * span];
        ZK_GLOBAL const twiddle_piece *entry = twiddles + block + (((1u << step) + part) << top);
        const bool by_one = part == 0 && (ROUNDS_ARE_UNROLLED ? top : block) == 0;
        loose_cross(a, a + span,
                    by_one ? loose_settle(a[span]) : loose_mul(a[span], twiddle_load(entry)));
    }
}

/* Runs the round that starts with stage `first`, but none from `stages` on. */
ZK_INLINE void run_round(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles, u32 first,
                         u32 stages)
{
    const u32 top = round_top(first);
    const u32 below = TILE_BITS - RADIX_LOG - top;
    ZK_ROLLED
    for (u32 set = zk_local_id(); set < 1u << (TILE_BITS - RADIX_LOG); set += ZK_GROUP_SIZE) {
        const u32 block = top == 0 ? 0 : set >> below;
        const u32 index = block << (below + RADIX_LOG) | (set & ((1u << below) - 1));
        ZK_LOCAL u8 *start = tile + TILE_OFFSET(index);

        fp values[1 << RADIX_LOG];
        ZK_UNROLL
        for (u32 i = 0; i < 1 << RADIX_LOG; i++)
            values[i] = *tile_element(start, TILE_OFFSET(i << below));
        ZK_UNROLL
        for (u32 step = 0; step < RADIX_LOG; step++)
            if (top + step >= first && top + step < stages)
                run_stage(values, twiddles, top, block, step);
        ZK_UNROLL
        for (u32 i = 0; i < 1 << RADIX_LOG; i++)
            *tile_element(start, TILE_OFFSET(i << below)) = values[i];
    }
}

/* Transforms lines of 2^stages loose values, from natural to reversed order. It starts and ends
 * with a barrier. */
ZK_INLINE void transform_tile(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles,
                              u32 stages)
{
    zk_barrier();
#if ROUNDS_ARE_UNROLLED
    ZK_UNROLL
#else
    ZK_ROLLED
#endif
    for (u32 first = 0; first < TILE_BITS; first += RADIX_LOG) {
        if (first < stages)
            run_round(tile, twiddles, first, stages);
        zk_barrier();
    }
}
