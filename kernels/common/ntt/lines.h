/* Moving a tile's lines from and to the matrices, and scaling them on the way.
 *
 * A work-item moves a *burst* at a time: the elements of one line that differ in the top BURST_LOG
 * bits of their digit, as it lies in memory. Their addresses, places in the tile and factors each
 * follow from the first one's by a step for every bit. In a line that is shorter than a burst, the
 * steps of the missing bits are zero, and elements are moved more than once.
 */
#include "ntt/tile.h"

#define BURST_LOG ZK_NTT_BURST_LOG(FP_WORDS)
#define BURST (1 << BURST_LOG)
#define TOP_BIT(i) (ZK_SMALL_LOG((i) + 1) - 1)

typedef struct {
    u64 offset;              /* of the element whose digit is 0 */
    u32 exponent, per_value; /* its factor is a power, which grows so with the digit's value */
} line;

/* Indices have up to 32 bits, so a shift may be by all of them. */
ZK_FN u32 shifted_up(u32 value, u32 count)
{
    return (u32)((u64)value << count);
}

ZK_FN line find_line(const zk_ntt_pass *pass, const zk_ntt_side *side, u32 number)
{
    const u32 whole = number >> pass->parts_log;
    const u32 outer = whole / pass->inner_count;
    const u32 inner = whole % pass->inner_count;
    u32 others = pass->first_position + (pass->columns_first ? outer : inner);
    if (pass->positions_mirrored)
        others = zk_reverse_bits(others, pass->done + pass->rest);

    const u32 to_come = others & ((1u << pass->rest) - 1);
    const u32 position = shifted_up(others - to_come, pass->stages) | to_come;
    const u32 row = side->mirrored
                        ? zk_reverse_bits(position, pass->done + pass->stages + pass->rest)
                        : position & side->row_mask;
    const u32 known = zk_reverse_bits(others >> pass->rest, pass->done);

    line found = {zk_grid_offset(side->grid, row, pass->columns_first ? inner : outer) +
                      (number - (whole << pass->parts_log)) * sizeof(fp),
                  0, known << pass->rest};
    if (side->scaling == ZK_NTT_BY_INPUT_INDEX) {
        found.exponent = to_come;
        found.per_value = 1u << pass->rest;
    } else if (side->scaling == ZK_NTT_BY_OUTPUT_INDEX) {
        found.exponent = known;
        found.per_value = shifted_up(1, pass->done);
    }
    return found;
}

/* A power below p, from the low table and from the one that starts at `high`. Small fields spend
 * a product by 1 rather than a branch. */
ZK_FN fp look_up(ZK_GLOBAL const fp *tables, zk_ntt_powers powers, u32 high, u32 exponent)
{
    const u32 low = exponent & ((1u << powers.low_bits) - 1);
    const fp power = tables[high + (exponent >> powers.low_bits)];
    return FP_WORDS > 2 && low == 0 ? power : fp_normalize(fp_mul(tables[powers.low + low], power));
}

/* Multiplies value i, which may be any integer, by `first` and by steps[b] for each bit b of i. */
ZK_INLINE void scale_burst(fp *values, fp first, const fp *steps)
{
    fp factors[BURST];
    factors[0] = first;
    ZK_UNROLL
    for (u32 i = 1; i < BURST; i++)
        factors[i] = fp_mul(steps[TOP_BIT(i)], factors[i - (1 << TOP_BIT(i))]);
    ZK_UNROLL
    for (u32 i = 0; i < BURST; i++)
        values[i] = fp_mul(factors[i], values[i]);
}

/* Where the elements of a burst lie, from its first. */
typedef struct {
    u64 in_memory[BURST_LOG + 1];
    u32 in_tile[BURST_LOG + 1];
} burst_steps;

ZK_INLINE void access_memory(fp *values, ZK_GLOBAL u8 *first, const burst_steps *steps,
                             bool aligned, bool loading)
{
    ZK_GLOBAL u8 *at[BURST];
    at[0] = first;
    ZK_UNROLL
    for (u32 i = 1; i < BURST; i++)
        at[i] = at[i - (1 << TOP_BIT(i))] + steps->in_memory[TOP_BIT(i)];
    ZK_UNROLL
    for (u32 i = 0; i < BURST; i++) {
        if (aligned && loading)
            values[i] = *(ZK_GLOBAL const fp *)at[i];
        else if (aligned)
            *(ZK_GLOBAL fp *)at[i] = values[i];
        else if (loading)
            zk_load_words(values[i].word, at[i], FP_WORDS);
        else
            zk_store_words(at[i], values[i].word, FP_WORDS);
    }
}

ZK_INLINE void access_tile(fp *values, ZK_LOCAL u8 *first, const burst_steps *steps, bool filling)
{
    u32 offsets[BURST];
    offsets[0] = 0;
    ZK_UNROLL
    for (u32 i = 1; i < BURST; i++)
        offsets[i] = offsets[i - (1 << TOP_BIT(i))] + steps->in_tile[TOP_BIT(i)];
    ZK_UNROLL
    for (u32 i = 0; i < BURST; i++) {
        if (filling)
            *tile_element(first, offsets[i]) = values[i];
        else
            values[i] = *tile_element(first, offsets[i]);
    }
}

/* Moves the group's lines into the tile if `loading`, a constant, and otherwise out of it. */
ZK_INLINE void move_lines(ZK_LOCAL u8 *tile, ZK_GLOBAL u8 *memory, ZK_GLOBAL const fp *tables,
                          const zk_ntt_pass *pass, const zk_ntt_side *side, bool loading)
{
    const u32 stages = pass->stages;
    const u32 lines_log = TILE_BITS - stages;
    const u32 first_line = zk_group_id() << lines_log;
    const u32 lines = zk_min(1u << lines_log, pass->lines - first_line);
    const u32 bursts = 1u << (stages - zk_min(stages, BURST_LOG));
    const u64 pitch = side->grid.row_stride << (side->mirrored ? pass->done : pass->rest);
    const bool aligned = zk_grid_is_aligned(memory, side->grid, UNIT);
    const bool value_is_reversed = loading == (side->mirrored != 0); /* from the digit in memory */

    burst_steps steps;
    ZK_UNROLL
    for (u32 bit = 0; 1 << bit < BURST; bit++) {
        const u32 digit = 1u << (stages + bit) >> BURST_LOG;
        steps.in_memory[bit] = digit * pitch;
        steps.in_tile[bit] =
            TILE_OFFSET(zk_reversed_if(side->mirrored, digit, stages) << lines_log);
    }

    const u32 lanes = 1u << side->lanes_log;
    ZK_ROLLED
    for (u32 number = zk_local_id() & (lanes - 1); number < lines; number += lanes) {
        const line own = find_line(pass, side, first_line + number);
        fp factor_steps[BURST_LOG + 1];
        ZK_UNROLL
        for (u32 bit = 0; 1 << bit < BURST; bit++) {
            const u32 digit = 1u << (stages + bit) >> BURST_LOG;
            if (side->scaling != ZK_NTT_UNSCALED)
                factor_steps[bit] =
                    look_up(tables, side->powers, side->powers.high,
                            own.per_value * zk_reversed_if(value_is_reversed, digit, stages));
        }

        ZK_ROLLED
        for (u32 digit = zk_local_id() >> side->lanes_log; digit < bursts;
             digit += ZK_GROUP_SIZE >> side->lanes_log) {
            const u32 index = zk_reversed_if(side->mirrored, digit, stages) << lines_log | number;
            ZK_GLOBAL u8 *in_memory = memory + own.offset + digit * pitch;
            ZK_LOCAL u8 *in_tile = tile + TILE_OFFSET(index);
            fp values[BURST];
            if (!loading)
                access_tile(values, in_tile, &steps, false);
            else if (aligned)
                access_memory(values, in_memory, &steps, true, true);
            else
                access_memory(values, in_memory, &steps, false, true);

            if (side->scaling != ZK_NTT_UNSCALED) {
                const u32 exponent =
                    own.exponent + own.per_value * zk_reversed_if(value_is_reversed, digit, stages);
                scale_burst(values, look_up(tables, side->powers, side->powers.scaled, exponent),
                            factor_steps);
            } else if (loading || pass->rest == 0) {
                ZK_UNROLL
                for (u32 i = 0; i < BURST; i++)
                    values[i] = loading ? loose_of(values[i]) : loose_settle(values[i]);
            }
            ZK_UNROLL
            for (u32 i = 0; i < BURST; i++)
                if (!loading && pass->rest == 0)
                    values[i] = fp_normalize(values[i]);

            if (loading)
                access_tile(values, in_tile, &steps, true);
            else if (aligned)
                access_memory(values, in_memory, &steps, true, false);
            else
                access_memory(values, in_memory, &steps, false, false);
        }
    }
}
