/* A *burst*: the elements of one line that a work-item moves at once, so that their loads are under
 * way together. They differ in the top BURST_LOG bits of their digit, as it lies in memory. Their
 * addresses, places in the tile and factors each follow from the first one's by a step for every
 * bit. In a line that is shorter than a burst, the steps of the missing bits are zero, and elements
 * are moved more than once.
 */
#include "ntt/tile.h"

#define BURST (1u << BURST_LOG)
#define TOP_BIT(i) (ZK_SMALL_LOG((i) + 1) - 1)

/* Lines that are far apart take little of each row. Their neighbours in other groups soon want the
 * rest of the cache line, and memory gives it quickest in one piece. */
ZK_INLINE fp load_element(ZK_GLOBAL const u8 *address)
{
#if ZK_PTX_ARCH >= 75 && FP_WORDS == 1
    fp loaded;
    __asm__ volatile("ld.global.L2::128B.u32 %0, [%1];" : "=r"(loaded.word[0]) : "l"(address));
    return loaded;
#else
    return *(ZK_GLOBAL const fp *)address;
#endif
}

/* Here and below, `loading` is a constant. */
ZK_INLINE void access_memory(fp *values, ZK_GLOBAL u8 *first, const zk_ntt_side *side, bool loading)
{
    ZK_GLOBAL u8 *at[BURST];
    at[0] = first;
    ZK_UNROLL
    for (u32 i = 1; i < BURST; i++)
        at[i] = at[i - (1 << TOP_BIT(i))] + side->address_steps[TOP_BIT(i)];
    ZK_UNROLL
    for (u32 i = 0; i < BURST; i++) {
        if (loading)
            values[i] = load_element(at[i]);
        else
            *(ZK_GLOBAL fp *)at[i] = values[i];
    }
}

ZK_INLINE void access_tile(fp *values, ZK_LOCAL u8 *first, const zk_ntt_side *side, bool loading)
{
    ZK_LOCAL u8 *at[BURST];
    at[0] = first;
    ZK_UNROLL
    for (u32 i = 1; i < BURST; i++)
        at[i] = at[i - (1 << TOP_BIT(i))] + side->tile_steps[TOP_BIT(i)];
    ZK_UNROLL
    for (u32 i = 0; i < BURST; i++) {
        if (loading)
            *tile_element(at[i], 0) = values[i];
        else
            values[i] = *tile_element(at[i], 0);
    }
}

/* How far element i is from the first, for a loop that is not unrolled. */
typedef struct {
    u64 in_memory;
    u32 in_tile, value;
} separation;

ZK_INLINE separation separation_of(const zk_ntt_side *side, u32 i)
{
    separation sum = {0, 0, 0};
    ZK_UNROLL
    for (u32 bit = 0; bit < BURST_LOG; bit++) {
        sum.in_memory += i >> bit & 1 ? side->address_steps[bit] : 0;
        sum.in_tile += i >> bit & 1 ? side->tile_steps[bit] : 0;
        sum.value += i >> bit & 1 ? side->value_steps[bit] : 0;
    }
    return sum;
}

/* The same as access_memory at any alignment: byte by byte, through the burst's part of the tile.
 */
ZK_INLINE void access_bytes(fp *values, ZK_GLOBAL u8 *first, ZK_LOCAL u8 *in_tile,
                            const zk_ntt_side *side, bool loading)
{
    if (!loading)
        access_tile(values, in_tile, side, true);
    ZK_ROLLED
    for (u32 i = 0; i < BURST; i++) {
        const separation at = separation_of(side, i);
        ZK_ROLLED
        for (u32 byte = 0; byte < sizeof(fp); byte++) {
            if (loading)
                in_tile[at.in_tile + byte] = first[at.in_memory + byte];
            else
                first[at.in_memory + byte] = in_tile[at.in_tile + byte];
        }
    }
    if (loading)
        access_tile(values, in_tile, side, false);
}

ZK_FN ZK_GLOBAL fp *powers_in(ZK_GLOBAL const twiddle_piece *tables)
{
    return (ZK_GLOBAL fp *)((ZK_GLOBAL twiddle *)tables + ZK_NTT_TWIDDLES(FP_WORDS, TILE_BITS));
}

/* A power below p, from the low table and from the one that starts at `high`. Small fields spend
 * a product by 1 rather than a branch. */
ZK_FN fp look_up(ZK_GLOBAL const fp *tables, zk_ntt_powers powers, u32 high, u32 exponent)
{
    const u32 low = exponent & ((1u << powers.low_bits) - 1);
    const fp power = tables[high + (exponent >> powers.low_bits)];
    return FP_WORDS > 2 && low == 0 ? power : fp_normalize(fp_mul(tables[powers.low + low], power));
}

/* A value that is not scaled becomes loose on the way in, and reduced on the way out. */
ZK_FN fp pass_on(fp value, bool loading)
{
    return loading ? loose_of(value) : fp_normalize(loose_settle(value));
}

/* Each size of field supplies:
 *
 *   line_factors, factors_of(tables, side, per_value)
 *       what scales a line, whose exponents grow by `per_value` with the value of the digit.
 *   move_burst(values, in_tile, side, factors, exponent, loading, changing)
 *       moves values into the tile if `loading`, and else out of it. If `changing`, it scales them
 *       on the way, the first by that exponent, or else passes them on.
 */
#if FP_WORDS <= 2

/* A lookup costs more than a product, so the factors of a burst are running products. */
typedef struct {
    ZK_GLOBAL const fp *tables;
    twiddle steps[BURST_LOG];
} line_factors;

ZK_INLINE line_factors factors_of(ZK_GLOBAL const fp *tables, const zk_ntt_side *side,
                                  u32 per_value)
{
    line_factors made;
    made.tables = tables;
    ZK_UNROLL
    for (u32 bit = 0; bit < BURST_LOG; bit++)
        made.steps[bit] = twiddle_of(fp_one());
    if (side->scaling != ZK_NTT_UNSCALED) { /* one branch, so that the loads overlap */
        ZK_UNROLL
        for (u32 bit = 0; bit < BURST_LOG; bit++)
            made.steps[bit] = twiddle_of(look_up(tables, side->powers, side->powers.high,
                                                 per_value * side->value_steps[bit]));
    }
    return made;
}

ZK_INLINE void change_burst(fp *values, const zk_ntt_side *side, const line_factors *own,
                            u32 exponent, bool loading, bool changing)
{
    if (side->scaling != ZK_NTT_UNSCALED && (loading || !NTT_DIRECT)) {
        fp factors[BURST];
        factors[0] = look_up(own->tables, side->powers, side->powers.scaled, exponent);
        ZK_UNROLL
        for (u32 i = 1; i < BURST; i++)
            factors[i] = loose_mul(factors[i - (1 << TOP_BIT(i))], own->steps[TOP_BIT(i)]);
        ZK_UNROLL
        for (u32 i = 0; i < BURST; i++)
            values[i] =
                loading ? loose_product(factors[i], values[i]) : fp_mul(factors[i], values[i]);
    } else if (changing) {
        ZK_UNROLL
        for (u32 i = 0; i < BURST; i++)
            values[i] = pass_on(values[i], loading);
    }
}

ZK_INLINE void move_burst(fp *values, ZK_LOCAL u8 *in_tile, const zk_ntt_side *side,
                          const line_factors *own, u32 exponent, bool loading, bool changing)
{
    if (!loading)
        access_tile(values, in_tile, side, false);
    change_burst(values, side, own, exponent, loading, changing);
    if (loading)
        access_tile(values, in_tile, side, true);
}

#else

/* Every factor is looked up. Elements are scaled while they are in the tile, where a loop can reach
 * them, since a product is too long to repeat. */
typedef struct {
    ZK_GLOBAL const fp *tables;
    u32 per_value;
} line_factors;

ZK_INLINE line_factors factors_of(ZK_GLOBAL const fp *tables, const zk_ntt_side *side,
                                  u32 per_value)
{
    (void)side;
    const line_factors made = {tables, per_value};
    return made;
}

ZK_INLINE void move_burst(fp *values, ZK_LOCAL u8 *in_tile, const zk_ntt_side *side,
                          const line_factors *own, u32 exponent, bool loading, bool changing)
{
    if (loading && side->scaling == ZK_NTT_UNSCALED) { /* the top words show nearly all as loose */
        changing = false;
        ZK_UNROLL
        for (u32 i = 0; i < BURST; i++)
            changing |= values[i].word[FP_WORDS - 1] >= fp_modulus().word[FP_WORDS - 1];
    }
    if (loading)
        access_tile(values, in_tile, side, true);
    ZK_ROLLED
    for (u32 i = 0; i < BURST && changing; i += side->repeats) {
        const separation at = separation_of(side, i);
        ZK_LOCAL fp *element = tile_element(in_tile, at.in_tile);
        if (side->scaling == ZK_NTT_UNSCALED) {
            *element = pass_on(*element, loading);
        } else {
            const fp product = fp_mul(look_up(own->tables, side->powers, side->powers.scaled,
                                              exponent + own->per_value * at.value),
                                      *element);
            *element = loading ? product : fp_normalize(product);
        }
    }
    if (!loading)
        access_tile(values, in_tile, side, false);
}

#endif
