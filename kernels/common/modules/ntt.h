/* Module: the passes of a transform over one field, and their tables. See ntt/shape.h. */
#define ZK_INLINE_PRODUCTS 1
#include "instance.h"

#ifndef NTT_WIDE
#define NTT_WIDE 0
#endif

#include "ntt/lines.h"

/* The groups that should share a compute unit, which limits their registers. */
#define NTT_GROUPS (NTT_WIDE ? 2 : FP_WORDS == 1 ? 4 : FP_WORDS == 2 ? 5 : 6)

ZK_FN fp element_of(zk_element given)
{
    fp a;
    ZK_UNROLL
    for (u32 i = 0; i < FP_WORDS; i++)
        a.word[i] = given.word[i];
    return a;
}

ZK_FN ZK_GLOBAL fp *powers_in(ZK_GLOBAL twiddle_piece *tables)
{
    return (ZK_GLOBAL fp *)((ZK_GLOBAL twiddle *)tables + (1 << TILE_BITS));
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
    u32 exponent = is_twiddle ? twiddle_exponent(entry, shape.line_bits) : 0;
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
    if (is_twiddle)
        twiddle_store(tables + entry, twiddle_of(value));
    else
        powers_in(tables)[at] = fp_normalize(value);
}

/* One pass, with a group for each tile of lines. A group reads all of its elements before it writes
 * any, so the matrices may be the same if both or neither are mirrored, or if a line is a column.
 */
ZK_KERNEL_SIZED(GROUP_SIZE, NTT_GROUPS)
void ntt_pass(ZK_GLOBAL u8 *to, ZK_GLOBAL u8 *from, ZK_GLOBAL twiddle_piece *tables,
              zk_ntt_pass pass, ZK_LOCAL zk_quad *room)
{
    ZK_LOCAL u8 *tile = zk_local_memory(room);
    move_lines(tile, from, powers_in(tables), &pass, &pass.from, true);
    transform_tile(tile, tables, &pass);
    move_lines(tile, to, powers_in(tables), &pass, &pass.to, false);
}
