/* A tile: the lines that a group holds in local memory, and their transform.
 *
 * An element's index in the tile is its digit, followed by the number of its line. So stage s pairs
 * the elements that differ in bit s from the top, whatever the length of the lines. Its twiddle for
 * the pairs whose higher bits are b is the root of order 2^(s + 1), to the power b reversed.
 *
 * A *round* is RADIX_LOG stages, which a work-item does in its registers, on one *set* of
 * elements after another.
 */
#include "ntt/butterfly.h"

/* Few wide tiles fit on a compute unit, so they get larger groups where those surely exist. */
#define GROUP_SIZE (ZK_GROUP_SIZE << (NTT_WIDE && ZK_PTX))
#define TILE_BITS (ZK_SMALL_LOG(ZK_GROUP_SIZE) + ZK_NTT_TILE_LOG(FP_WORDS) + NTT_WIDE)
#define TILE_OFFSET(index) ZK_NTT_TILE_OFFSET(FP_WORDS, index)

/* Large fields gain more from the many work-items that few registers allow. */
#define RADIX_LOG (FP_WORDS == 1 ? 5 : FP_WORDS == 2 ? 4 : 1)
#define SETS_PER_ITEM ((1u << (TILE_BITS - RADIX_LOG)) / GROUP_SIZE)

/* On a GPU, a small field has code for each round, in which every offset and every twiddle that is
 * 1 is known. A large field has one round, with code for each of a work-item's sets instead. */
#define ROUNDS_ARE_UNROLLED (ZK_PTX && FP_WORDS <= 2)
#define SETS_ARE_UNROLLED (ZK_PTX && FP_WORDS > 2)

ZK_FN u32 tile_bits_of(const zk_ntt_pass *pass)
{
    return FP_WORDS > 2 ? pass->tile_bits : TILE_BITS;
}

ZK_FN ZK_LOCAL fp *tile_element(ZK_LOCAL u8 *tile, u32 offset)
{
    return (ZK_LOCAL fp *)(tile + offset);
}

/* The first of the stages whose bits a round holds. The last round may share some with the one
 * before it. */
ZK_FN u32 round_top(u32 stage)
{
    const u32 first = stage - stage % RADIX_LOG;
    return TILE_BITS % RADIX_LOG == 0 ? first : zk_min(first, TILE_BITS - RADIX_LOG);
}

/* The table of twiddles has those of stage s from entry 2^s on. They are ordered by the bits of b
 * that the round holds, and then by the others, so that neighbours read neighbouring entries. For
 * the same reason, a large twiddle is cut into planes of 16 bytes. */
#if FP_WORDS <= 2
typedef twiddle twiddle_piece;
#define TWIDDLE_PIECES 1
#else
typedef zk_quad twiddle_piece;
#define TWIDDLE_PIECES (sizeof(twiddle) / sizeof(zk_quad))
#endif

typedef union {
    twiddle whole;
    twiddle_piece pieces[TWIDDLE_PIECES];
} cut_twiddle;

ZK_FN twiddle twiddle_load(ZK_GLOBAL const twiddle_piece *entry)
{
    cut_twiddle cut;
    ZK_UNROLL
    for (u32 i = 0; i < TWIDDLE_PIECES; i++)
        cut.pieces[i] = entry[i << TILE_BITS];
    return cut.whole;
}

ZK_FN void twiddle_store(ZK_GLOBAL twiddle_piece *entry, twiddle w)
{
    const cut_twiddle cut = {w};
    ZK_UNROLL
    for (u32 i = 0; i < TWIDDLE_PIECES; i++)
        entry[i << TILE_BITS] = cut.pieces[i];
}

/* The power of the root of order 2^bits that belongs in an entry, from 1 on. */
ZK_FN u32 twiddle_exponent(u32 entry, u32 bits)
{
    u32 stage = 0;
    while (entry >> (stage + 1))
        stage++;
    const u32 top = round_top(stage);
    const u32 within = entry - (1u << stage);
    const u32 b = (within & ((1u << top) - 1)) << (stage - top) | within >> top;
    return zk_reverse_bits(b, stage) << (bits - 1 - stage);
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

/* Runs the round that starts with stage `first`, but no later stage from `end` on. */
ZK_INLINE void run_round(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles,
                         const zk_ntt_pass *pass, u32 first, u32 end)
{
    const u32 top = round_top(first);
    const u32 sets_log = tile_bits_of(pass) - RADIX_LOG;
    const u32 below = sets_log - top;
#if SETS_ARE_UNROLLED
    ZK_UNROLL
#else
    ZK_ROLLED
#endif
    for (u32 turn = 0; turn < SETS_PER_ITEM; turn++) {
        if (turn > 0 && turn * GROUP_SIZE >> sets_log)
            break;
        const u32 set = turn * GROUP_SIZE + zk_local_id();
        const u32 block = ROUNDS_ARE_UNROLLED && top == 0 ? 0 : set >> below;
        const u32 index = set + (set & ~0u << below) * ((1 << RADIX_LOG) - 1);
        ZK_LOCAL u8 *start = tile + TILE_OFFSET(index);

        fp values[1 << RADIX_LOG];
        ZK_UNROLL
        for (u32 i = 0; i < 1 << RADIX_LOG; i++)
            values[i] = *tile_element(start, TILE_OFFSET(i << below));
        ZK_UNROLL
        for (u32 step = 0; step < RADIX_LOG; step++)
            if (top + step == first || (top + step > first && top + step < end))
                run_stage(values, twiddles, top, block, step);
        ZK_UNROLL
        for (u32 i = 0; i < 1 << RADIX_LOG; i++)
            *tile_element(start, TILE_OFFSET(i << below)) = values[i];
    }
}

#if ROUNDS_ARE_UNROLLED
/* A whole round gets code without branches, so that its twiddles are loaded well ahead. */
ZK_INLINE void finish_round(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles,
                            const zk_ntt_pass *pass, u32 first)
{
    if (zk_min(first + RADIX_LOG, TILE_BITS) <= pass->stages)
        run_round(tile, twiddles, pass, first, TILE_BITS);
    else if (first < pass->stages)
        run_round(tile, twiddles, pass, first, pass->stages);
    zk_barrier();
}
#endif

/* Transforms lines of loose values, from natural to reversed order. It starts and ends with a
 * barrier. */
ZK_INLINE void transform_tile(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles,
                              const zk_ntt_pass *pass)
{
    zk_barrier();
#if ROUNDS_ARE_UNROLLED
    finish_round(tile, twiddles, pass, 0); /* a loop would be too long for nvcc to unroll */
    if (RADIX_LOG < TILE_BITS)
        finish_round(tile, twiddles, pass, RADIX_LOG);
    if (2 * RADIX_LOG < TILE_BITS)
        finish_round(tile, twiddles, pass, 2 * RADIX_LOG);
#else
    ZK_ROLLED
    for (u32 first = 0; first < pass->stages; first += RADIX_LOG) {
        run_round(tile, twiddles, pass, first, pass->stages);
        zk_barrier();
    }
#endif
}
