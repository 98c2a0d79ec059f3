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

/* Where few tiles share a compute unit, they get larger groups if those surely exist. */
#define GROUP_SIZE (ZK_GROUP_SIZE << ((NTT_WIDE || NTT_DENSE) && ZK_PTX))
#define TILE_BITS (ZK_SMALL_LOG(ZK_GROUP_SIZE) + ZK_NTT_TILE_LOG(FP_WORDS) + NTT_WIDE)
#define TILE_OFFSET(index) ZK_NTT_TILE_OFFSET(FP_WORDS, index)

/* Large fields gain more from the many work-items that few registers allow. */
#define RADIX_LOG (FP_WORDS == 1 ? 5 : FP_WORDS == 2 ? 4 : 1)
#define BURST_LOG ZK_NTT_BURST_LOG(FP_WORDS)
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

/* The b whose twiddle belongs in an entry, from 1 on. */
ZK_FN u32 block_of_entry(u32 entry)
{
    u32 stage = 0;
    while (entry >> (stage + 1))
        stage++;
    const u32 top = round_top(stage);
    const u32 within = entry - (1u << stage);
    return (within & ((1u << top) - 1)) << (stage - top) | within >> top;
}

/* The butterflies of a set's stage `step`, whose twiddles lie 2^pitch_log entries apart. */
ZK_INLINE void run_stage(fp *values, u32 step, ZK_GLOBAL const twiddle_piece *twiddles,
                         u32 pitch_log, bool first_is_one)
{
    const u32 span = 1u << (RADIX_LOG - 1 - step);
    ZK_UNROLL
    for (u32 i = 0; i < 1 << (RADIX_LOG - 1); i++) {
        const u32 part = i / span;
        fp *a = &values[i + part * span];
        loose_cross(a, a + span,
                    part == 0 && first_is_one
                        ? loose_settle(a[span])
                        : loose_mul(a[span], twiddle_load(twiddles + (part << pitch_log))));
    }
}

/* In the first two stages of a large field, a work-item has the same elements, if it has four. */
ZK_FN bool starts_privately(const zk_ntt_pass *pass)
{
    return FP_WORDS > 2 && pass->tile_bits >= ZK_SMALL_LOG(GROUP_SIZE) + 2;
}

/* They are also those of its bursts, if neighbours took the lines of a full tile side by side. */
ZK_FN bool loads_own_elements(const zk_ntt_pass *pass)
{
    return starts_privately(pass) && !pass->from.mirrored && pass->stages >= BURST_LOG &&
           pass->from.lanes_log + pass->stages == pass->tile_bits &&
           pass->lines % (1u << pass->from.lanes_log) == 0;
}

/* From its third stage on, each quarter of a large field's group stays in a quarter of the tile. */
#define IS_IN_QUARTERS(stage) (FP_WORDS > 2 && GROUP_SIZE >= 4 && (stage) >= 2)

ZK_FN u32 set_of(u32 turn, u32 sets_log, u32 stage)
{
    const u32 quarter = (GROUP_SIZE + 3) / 4;
    return IS_IN_QUARTERS(stage) ? (zk_local_id() / quarter << (sets_log - 2)) + turn * quarter +
                                       zk_local_id() % quarter
                                 : turn * GROUP_SIZE + zk_local_id();
}

/* On NVIDIA's cards such a quarter is a warp, which then waits for no other. */
ZK_INLINE void end_round(bool next_in_same_quarters)
{
#if ZK_PTX && GROUP_SIZE == 128
    if (next_in_same_quarters)
        __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    else
        zk_barrier();
#else
    (void)next_in_same_quarters;
    zk_barrier();
#endif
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
        const u32 set = set_of(turn, sets_log, first);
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
                run_stage(values, step, twiddles + block + (1u << step << top), top,
                          (ROUNDS_ARE_UNROLLED ? top : block) == 0);
        ZK_UNROLL
        for (u32 i = 0; i < 1 << RADIX_LOG; i++)
            *tile_element(start, TILE_OFFSET(i << below)) = values[i];
    }
}

#if ROUNDS_ARE_UNROLLED
/* A whole round gets code without branches, so that its twiddles are loaded well ahead. A direct
 * pass has no others. */
ZK_INLINE void finish_round(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles,
                            const zk_ntt_pass *pass, u32 first, u32 end)
{
    if (first >= end)
        return;
    if (NTT_DIRECT || zk_min(first + RADIX_LOG, TILE_BITS) <= end)
        run_round(tile, twiddles, pass, first, TILE_BITS);
    else
        run_round(tile, twiddles, pass, first, end);
    zk_barrier();
}
#endif

/* Transforms lines of loose values, from natural to reversed order, but for the stages that the
 * bursts of a direct pass do. It waits for the loads that it needs, and ends with a barrier. */
ZK_INLINE void transform_tile(ZK_LOCAL u8 *tile, ZK_GLOBAL const twiddle_piece *twiddles,
                              const zk_ntt_pass *pass)
{
    const u32 end = pass->stages - (NTT_DIRECT ? pass->to.stages : 0);
    if (!loads_own_elements(pass))
        zk_barrier();
#if ROUNDS_ARE_UNROLLED
    if (!NTT_DIRECT)
        finish_round(tile, twiddles, pass, 0, end); /* nvcc would not unroll so long a loop */
    if (RADIX_LOG < TILE_BITS)
        finish_round(tile, twiddles, pass, RADIX_LOG, end);
    if (2 * RADIX_LOG < TILE_BITS)
        finish_round(tile, twiddles, pass, 2 * RADIX_LOG, end);
#else
    ZK_ROLLED
    for (u32 first = NTT_DIRECT ? RADIX_LOG : 0; first < end; first += RADIX_LOG) {
        run_round(tile, twiddles, pass, first, end);
        if (first > 0 || end == 1 || !starts_privately(pass))
            end_round(IS_IN_QUARTERS(first) && first + RADIX_LOG < end);
    }
#endif
}
