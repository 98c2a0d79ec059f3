/* Module: the passes of a transform over one field, and their tables. See ntt/shape.h. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#ifndef NTT_WIDE
#define NTT_WIDE 0
#endif
#ifndef NTT_DIRECT
#define NTT_DIRECT 0
#endif
#ifndef NTT_DENSE
#define NTT_DENSE 0
#endif

#include "early_start.h"
#include "ntt/lines.h"

/* The groups that should share a compute unit, which limits their registers. */
#define NTT_GROUPS (NTT_WIDE || NTT_DENSE ? 2 : FP_WORDS == 1 ? 4 : FP_WORDS == 2 ? 5 : 6)

ZK_FN fp element_of(zk_element given)
{
    fp a;
    ZK_UNROLL
    for (u32 i = 0; i < FP_WORDS; i++)
        a.word[i] = given.word[i];
    return a;
}

/* Fills the tables, with a work-item for each of 2^line_bits twiddles and then for each power. */
ZK_KERNEL void ntt_tables(ZK_GLOBAL twiddle_piece *tables, zk_ntt_tables shape)
{
    const u32 entry = zk_global_id();
    const bool is_twiddle = entry < 1u << shape.line_bits;
    const u32 at = entry - (1u << shape.line_bits);
    if (entry == 0 || (!is_twiddle && at >= shape.power_count))
        return;

    fp value = fp_one();
    fp base = element_of(shape.line_root);
    const u32 block = is_twiddle ? block_of_entry(entry) : 0;
    u32 exponent = is_twiddle ? zk_reverse_bits(block, shape.line_bits - 1) : 0;
    ZK_UNROLL
    for (u32 i = 0; i < 2; i++) {
        const zk_ntt_powers powers = shape.powers[i];
        if (is_twiddle || at < powers.low)
            continue;
        const bool scaled = at >= powers.scaled && powers.scaled != powers.high;
        value = scaled ? element_of(shape.scale) : fp_one();
        base = at < powers.high ? element_of(shape.bases[i][0]) : element_of(shape.bases[i][1]);
        exponent = at - (at < powers.high ? powers.low : scaled ? powers.scaled : powers.high);
    }
    ZK_ROLLED
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            value = fp_mul(value, base);
        base = fp_sqr(base);
    }
    if (!is_twiddle) {
        powers_in(tables)[at] = fp_normalize(value);
        return;
    }
    const twiddle made = twiddle_of(value);
    twiddle_store(tables + entry, made);
    if (FP_WORDS == 1 && entry >> (shape.line_bits - 1))
        twiddle_store(tables + (1 << TILE_BITS) + block, made);
}

#if FP_WORDS > 2
/* Lists the twists of the last pass, from the powers, with a work-item for each of the `count`. */
ZK_KERNEL void ntt_twists(ZK_GLOBAL twiddle_piece *tables, zk_ntt_tables shape, u32 count)
{
    const u32 entry = zk_global_id();
    const u32 known = entry >> shape.listed_stages;
    const u32 digit = entry - (known << shape.listed_stages);
    if (entry < count)
        powers_in(tables)[shape.power_count + entry] =
            look_up(powers_in(tables), shape.powers[0], shape.powers[0].scaled, known * digit);
}
#endif

/* One pass, with a group for each tile of lines. A group reads all of its elements before it writes
 * any, so the matrices may be the same if both or neither are mirrored, or if a line is a column.
 */
ZK_KERNEL_SIZED(GROUP_SIZE, NTT_GROUPS)
void ntt_pass_early(ZK_GLOBAL u8 *to, ZK_GLOBAL u8 *from, ZK_GLOBAL twiddle_piece *tables,
                    zk_ntt_pass pass, ZK_LOCAL zk_quad *room)
{
    ZK_LOCAL u8 *tile = zk_local_memory(room);
    zk_await_earlier_work();
    move_lines(tile, from, tables, &pass, &pass.from, true);
    transform_tile(tile, tables, &pass);
    move_lines(tile, to, tables, &pass, &pass.to, false);
}
