/* The leaves of field/dots.h on tensor cores, for elements of 8 or 12 words.
 *
 * c * x is the sum over the bytes x[k] of x[k] * (c * 256^k mod p). Those residues, cut into bytes,
 * are a constant matrix, and the values of a warp are the 32 rows of another. Their product has a
 * column sum for each byte of the result, below 2^28 after 62 terms. With its carries it is below
 * 2^20 * p, so one step of a Montgomery reduction finishes it: the residues have a factor 2^32.
 */
#ifndef ZK_FIELD_DOTS_MMA_H
#define ZK_FIELD_DOTS_MMA_H

enum {
    FP_QUADS = FP_WORDS / 4, /* also the words in a quarter of an element */
    FP_TILES = FP_WORDS / 2, /* of 8 columns */
    FP_TILE_WORDS = (FP_QUADS + 1) / 2 * 2,
    FP_EXCHANGE_PITCH = ZK_WARP_SIZE + 2, /* which keeps the quarters in different banks */
    FP_EXCHANGE_QUADS = 4 * FP_EXCHANGE_PITCH
};

/* The operands b of warp/mma.h for each lane, tile after tile. Columns are in such an order that
 * lane 4g + q gets the sums of quarter q of an element. */
typedef struct {
    zk_quad quads[FP_TILES * FP_TILE_WORDS / 4][ZK_WARP_SIZE];
} fp_coefficient;

/* The operands a, and the sums, for each half of the warp. */
typedef struct ZK_VECTOR_ALIGNED {
    u32 a[2][2 * FP_QUADS];
} fp_term;

typedef struct {
    u32 sums[2][FP_TILES][4];
} fp_dot;

typedef struct {
    ZK_LOCAL zk_quad *exchange;
    ZK_GLOBAL const fp_coefficient *inverse_radix;
} fp_warp;

/* Unrolling lets the loads run ahead, as far as the registers allow. */
#if FP_WORDS == 8
#define FP_DOT_LOOP _Pragma("unroll 4")
#else
#define FP_DOT_LOOP _Pragma("unroll 2")
#endif

#define FP_DOT_LANES ZK_WARP_SIZE
#define FP_DECLARE_WARP(name, inverse_radix)                                                       \
    ZK_SHARED zk_quad exchanges[ZK_GROUP_SIZE / ZK_WARP_SIZE][FP_EXCHANGE_QUADS];                  \
    const fp_warp name = {exchanges[zk_local_id() / ZK_WARP_SIZE], inverse_radix}

ZK_FN void fp_coefficient_set(ZK_GLOBAL fp_coefficient *coefficient, fp c)
{
    const fp word_radix = {{0, 1}};
    fp residue = fp_mul(c, word_radix);
    ZK_ROLLED
    for (u32 k = 0; k < sizeof(fp); k++) {
        residue = fp_normalize(residue);
        ZK_ROLLED
        for (u32 at = 0; at < sizeof(fp); at++) {
            const u32 lane = 8 * (at / FP_WORDS) + 4 * (at % 2) + k / 4 % 4;
            const u32 word = at % FP_WORDS / 2 * FP_TILE_WORDS + k / 16;
            ZK_GLOBAL u8 *quad = (ZK_GLOBAL u8 *)&coefficient->quads[word / 4][lane];
            quad[word % 4 * 4 + k % 4] = (u8)(residue.word[at / 4] >> (at % 4 * 8));
        }
        ZK_ROLLED
        for (u32 bit = 0; bit < 8; bit++)
            residue = fp_twice(residue);
    }
}

ZK_FN fp_term fp_term_of_words(fp_warp warp, const u32 *words)
{
    const u32 lane = zk_lane();
    zk_warp_barrier();
    ZK_UNROLL
    for (u32 i = 0; i < FP_QUADS; i++) {
        const zk_quad quad = {{words[4 * i], words[4 * i + 1], words[4 * i + 2], words[4 * i + 3]}};
        warp.exchange[i * ZK_WARP_SIZE + lane] = quad;
    }
    zk_warp_barrier();
    fp_term term;
    ZK_UNROLL
    for (u32 side = 0; side < 2; side++) {
        ZK_LOCAL const zk_quad *row = warp.exchange + 16 * side + lane % 16;
        zk_mma_load_32(term.a[side], row + lane / 16 * ZK_WARP_SIZE);
#if FP_WORDS == 12
        zk_mma_load_16(term.a[side] + 4, row + 2 * ZK_WARP_SIZE);
#endif
    }
    return term;
}

ZK_FN fp_term fp_term_of(fp_warp warp, fp x)
{
    return fp_term_of_words(warp, x.word);
}

ZK_FN void fp_dot_start(fp_dot *dot)
{
    const fp_dot zero = {{{{0}}}};
    *dot = zero;
}

ZK_FN void fp_dot_add(fp_dot *dot, ZK_GLOBAL const fp_coefficient *coefficient, fp_term term)
{
    ZK_UNROLL
    for (u32 tile = 0; tile < FP_TILES; tile++) {
        const zk_quad quad = coefficient->quads[tile * FP_TILE_WORDS / 4][zk_lane()];
        const u32 *b = quad.word + tile * FP_TILE_WORDS % 4;
        ZK_UNROLL
        for (u32 side = 0; side < 2; side++) {
            zk_mma_32(dot->sums[side][tile], term.a[side], b);
#if FP_WORDS == 12
            zk_mma_16(dot->sums[side][tile], term.a[side] + 4, b + 2);
#endif
        }
    }
}

/* The quarter that this lane has of one row's sum, with a word for what it carries. Every fourth
 * column falls on a whole word, so the columns are four integers, which are shifted and added. With
 * `few` terms, two neighbouring columns fit one word, which leaves only two such integers. */
ZK_FN zk_quad fp_dot_quarter(const fp_dot *dot, u32 row, bool few)
{
    zk_quad quarter;
    __asm__("" : "=r"(quarter.word[3])); /* it may go unused, and even a zero costs a move */
    ZK_UNROLL
    for (u32 byte = 0; byte < 4; byte += few ? 2 : 1) {
        limb columns[FP_QUADS];
        limb shifted[FP_QUADS + 1];
        ZK_UNROLL
        for (u32 i = 0; i < FP_QUADS; i++) {
            const u32 *pair = &dot->sums[row / 2][2 * i + byte / 2][row % 2 * 2];
            ZK_ASSERT(!few || (pair[0] + ((u64)pair[1] << 8)) >> 32 == 0);
            columns[i] = few ? pair[0] + (pair[1] << 8) : pair[byte % 2];
        }
        ZK_UNROLL
        for (u32 i = 0; i <= FP_QUADS; i++)
            shifted[i] = limbs_shifted(columns, FP_QUADS, 8 * byte, i);
        if (byte > 0)
            limbs_add(shifted, shifted, quarter.word, FP_QUADS + 1);
        ZK_UNROLL
        for (u32 i = 0; i <= FP_QUADS; i++)
            quarter.word[i] = shifted[i];
    }
    return quarter;
}

/* Brings each lane its own row's sum, as the quarters side by side and the words they carry. */
ZK_FN void fp_dot_gather(limb *sum, limb *carried, fp_warp warp, const fp_dot *dot, u32 terms)
{
    const u32 lane = zk_lane();
    const bool few = terms * sizeof(fp) <= 256; /* 256 * 255^2 * 257 < 2^32 */
    zk_warp_barrier();
    ZK_UNROLL
    for (u32 row = 0; row < 4; row++)
        warp.exchange[lane % 4 * FP_EXCHANGE_PITCH + 8 * row + lane / 4] =
            fp_dot_quarter(dot, row, few);
    zk_warp_barrier();
    ZK_UNROLL
    for (u32 q = 0; q < 4; q++) {
        const zk_quad quarter = warp.exchange[q * FP_EXCHANGE_PITCH + lane];
        ZK_UNROLL
        for (u32 i = 0; i <= FP_QUADS; i++)
            (i < FP_QUADS ? sum : carried)[q * FP_QUADS + i] = quarter.word[i];
    }
}

/* sum / 2^32 + upper, which must be below R. `upper` starts in the odd lane of the accumulator,
 * where it costs no additions. */
ZK_FN fp fp_dot_divide(const limb *sum, const limb *upper)
{
    accumulator acc;
    fp_start_reduction(&acc, sum, FP_WORDS + 1, 1);
    ZK_UNROLL
    for (u32 i = 0; i < FP_WORDS; i++)
        acc.lane[1][i + 1] = upper[i];
    fp_cancel_limb(&acc, 0, true);
    fp result;
    acc_read(result.limbs, &acc, 1, FP_WORDS);
    return result;
}

ZK_FN fp fp_dot_finish(fp_warp warp, const fp_dot *dot, u32 terms, fp addend)
{
    limb sum[FP_WORDS + 1];
    limb carried[FP_WORDS + 1] = {0};
    fp_dot_gather(sum, carried, warp, dot, terms);
    sum[FP_WORDS] = limbs_add(sum, sum, addend.limbs, FP_WORDS);
    return fp_dot_divide(sum, carried + 1);
}

ZK_FN void fp_dot_add_product(fp_warp warp, fp_dot *dot,
                              ZK_GLOBAL const fp_coefficient *coefficients, fp a, fp b)
{
    limb product[2 * FP_WORDS];
    limbs_mul(product, a.limbs, b.limbs, FP_WORDS);
    fp_dot_add(dot, coefficients, fp_term_of_words(warp, product));
    fp_dot_add(dot, coefficients + 1, fp_term_of_words(warp, product + FP_WORDS));
}

/* product / R: its upper half, plus its lower half times the constant 1 / R. */
ZK_FN fp fp_loose_reduce(fp_warp warp, const limb *product)
{
    fp_dot dot;
    fp_dot_start(&dot);
    fp_dot_add(&dot, warp.inverse_radix, fp_term_of_words(warp, product));
    limb sum[FP_WORDS + 1] = {0};
    limb carried[FP_WORDS + 1] = {0};
    fp_dot_gather(sum, carried, warp, &dot, 1);
    limbs_add(sum + FP_QUADS, sum + FP_QUADS, carried + FP_QUADS, FP_WORDS + 1 - FP_QUADS);
    return fp_dot_divide(sum, product + FP_WORDS);
}

ZK_FN fp fp_loose_mul(fp_warp warp, fp a, fp b)
{
    limb product[2 * FP_WORDS];
    limbs_mul(product, a.limbs, b.limbs, FP_WORDS);
    return fp_loose_reduce(warp, product);
}

/* Twice the cross products, and then the squares of the limbs. */
ZK_FN fp fp_loose_sqr(fp_warp warp, fp a)
{
    accumulator acc;
    acc_start(&acc, a.limbs, 0);
    ZK_UNROLL
    for (u32 i = 0; i + 1 < FP_WORDS; i++)
        acc_add_row(&acc, i, a.limbs, i + 1, FP_WORDS, a.limbs[i], true);
    limb cross[2 * FP_WORDS] = {0, acc.lane[1][1]};
    acc_read(cross + 2, &acc, 2, 2 * FP_WORDS - 2);

    limb square[2 * FP_WORDS];
    ZK_UNROLL
    for (u32 i = 0; i < 2 * FP_WORDS; i++)
        square[i] = limbs_shifted(cross, 2 * FP_WORDS, 1, i);
    ZK_UNROLL
    for (u32 i = 0; i < FP_WORDS; i++)
        pair_add_product(square + 2 * i, a.limbs[i], a.limbs[i], i == 0);
    return fp_loose_reduce(warp, square);
}

ZK_FN fp fp_tighten(fp sum)
{
    ZK_ASSERT(fp_is_below(sum, 2));
    return fp_sub_if_possible(sum, fp_modulus());
}

#endif
