/* Finding a tile's lines in the matrices, and moving them into the tile and out of it. */
#if NTT_DIRECT
#include "ntt/direct.h"
#else
#include "ntt/burst.h"
#endif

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
    if (FP_WORDS > 2 && side->scaling == ZK_NTT_BY_LISTED_TWIST) {
        found.exponent = known << pass->stages;
        found.per_value = 1;
    } else if (side->scaling == ZK_NTT_BY_INPUT_INDEX) {
        found.exponent = to_come;
        found.per_value = 1u << pass->rest;
    } else if (side->scaling == ZK_NTT_BY_OUTPUT_INDEX) {
        found.exponent = known;
        found.per_value = shifted_up(1, pass->done);
    }
    return found;
}

/* Moves the group's lines into the tile if `loading`, a constant, and otherwise out of it. Only the
 * last pass reduces its results: the twist of the next takes any integer. */
ZK_INLINE void move_lines(ZK_LOCAL u8 *tile, ZK_GLOBAL u8 *memory,
                          ZK_GLOBAL const twiddle_piece *tables, const zk_ntt_pass *pass,
                          const zk_ntt_side *side, bool loading)
{
    const u32 stages = pass->stages;
    const u32 lines_log = tile_bits_of(pass) - stages;
    const u32 first_line = zk_group_id() << lines_log;
    const u32 lines = zk_min(1u << lines_log, pass->lines - first_line);
    const u32 bursts = 1u << (stages - zk_min(stages, BURST_LOG));
    const bool value_is_reversed = loading == (side->mirrored != 0); /* from the digit in memory */

    /* The last tile may lack some lines, which the butterflies still read. */
    if (loading && lines < 1u << lines_log) {
        ZK_ROLLED
        for (u32 index = zk_local_id(); index >> tile_bits_of(pass) == 0; index += GROUP_SIZE)
            if ((index & ((1u << lines_log) - 1)) >= lines)
                *tile_element(tile, TILE_OFFSET(index)) = fp_zero();
    }

    const u32 lanes = 1u << side->lanes_log;
    ZK_ROLLED
    for (u32 number = zk_local_id() & (lanes - 1); number < lines; number += lanes) {
        const line own = find_line(pass, side, first_line + number);
        const line_factors factors = factors_of(powers_in(tables), side, own.per_value);
        ZK_ROLLED
        for (u32 burst = zk_local_id() >> side->lanes_log; burst < bursts;
             burst += GROUP_SIZE >> side->lanes_log) {
            const u32 digit = burst << (NTT_DIRECT ? side->digit_shift : 0);
            const u32 in_line = zk_reversed_if(side->mirrored, digit, stages);
            const u32 value = zk_reversed_if(value_is_reversed, digit, stages);
            ZK_GLOBAL u8 *in_memory = memory + own.offset + digit * side->pitch;
            ZK_LOCAL u8 *in_tile = tile + TILE_OFFSET(in_line << lines_log | number);
            const u32 exponent = own.exponent + own.per_value * value;
#if NTT_DIRECT
            if (loading)
                load_directly(in_tile, in_memory, tables, side, &factors, exponent);
            else
                store_directly(in_tile, in_memory, tables, side, in_line >> BURST_LOG,
                               pass->rest == 0);
#else
            const bool aligned = zk_grid_is_aligned(memory, side->grid, ZK_NTT_UNIT(FP_WORDS));
            fp values[BURST];
            if (loading && aligned)
                access_memory(values, in_memory, side, true);
            else if (loading)
                access_bytes(values, in_memory, in_tile, side, true);
            move_burst(values, in_tile, side, &factors, exponent, loading,
                       loading || pass->rest == 0);
            if (!loading && aligned)
                access_memory(values, in_memory, side, false);
            else if (!loading)
                access_bytes(values, in_memory, in_tile, side, false);
#endif
        }
    }
}
