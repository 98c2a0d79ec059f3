/* Reads, checks and writes points in the forms of curve/format.h. */
#ifndef ZK_CURVE_CODEC_H
#define ZK_CURVE_CODEC_H

#include "curve/format.h"
#include "curve/xyzz.h"

enum { FQ_WORDS = sizeof(fq) / sizeof(u32) };

/* Reverses all the bytes. In Fq2 that also puts c1 first, as the big-endian forms do. */
ZK_FN fq fq_reversed(fq a)
{
    fq reversed;
    ZK_UNROLL
    for (u32 i = 0; i < FQ_WORDS; i++)
        reversed.word[i] = zk_swap_bytes(a.word[FQ_WORDS - 1 - i]);
    return reversed;
}

ZK_FN fq coordinate_load(ZK_GLOBAL const u8 *item, u32 which, zk_point_format format)
{
    fq stored;
    zk_load_words(stored.word, item + which * sizeof(fq), FQ_WORDS);
    return format.big_endian ? fq_reversed(stored) : stored;
}

ZK_FN bool fq_words_are_zero(fq stored)
{
    return fq_is_zero(stored) && fq_is_reduced(stored);
}

ZK_FN bool flags_lie_in_x(zk_point_format format)
{
    return format.big_endian || format.coordinates == 1;
}

/* Completes a projective point whose x and y are read. Returns a fault. */
ZK_OUTLINE u32 point_read_projective(xyzz *p, ZK_GLOBAL const u8 *item, zk_point_format format)
{
    const fq z = coordinate_load(item, 2, format);
    const fq last = coordinate_load(item, format.coordinates - 1u, format);
    if (fq_words_are_zero(z)) {
        *p = xyzz_infinity();
        return ZK_FAULT_NONE;
    }
    if (!fq_is_reduced(p->x) || !fq_is_reduced(p->y) || !fq_is_reduced(z) || !fq_is_reduced(last))
        return ZK_FAULT_POINT_RANGE;

    if (format.homogeneous) {
        *p = xyzz_from_homogeneous(p->x, p->y, z);
    } else {
        p->zz = format.coordinates == 4 ? z : fq_sqr(z);
        p->zzz = format.coordinates == 4 ? last : fq_mul(p->zz, z);
    }
    const fq zz_cubed = fq_mul(fq_sqr(p->zz), p->zz);
    const bool on_curve = fq_equal(fq_sqr(p->zzz), zz_cubed) &&
                          fq_equal(fq_sqr(p->y), curve_right_side(p->x, zz_cubed));
    return on_curve ? ZK_FAULT_NONE : ZK_FAULT_POINT_CURVE;
}

/* Reads a point of one or two coordinates. Returns a fault. */
ZK_FN u32 point_read_affine(affine *p, ZK_GLOBAL const u8 *item, zk_point_layout layout)
{
    const zk_point_format format = layout.format;
    const bool compressed = format.coordinates == 1;
    fq x = coordinate_load(item, 0, format);
    fq y = compressed ? fq_zero() : coordinate_load(item, 1, format);

    const u32 x_flags = flags_lie_in_x(format) ? x.word[FQ_WORDS - 1] >> 24 & format.flag_mask : 0;
    const u32 y_flags = flags_lie_in_x(format) ? 0 : y.word[FQ_WORDS - 1] >> 24 & format.flag_mask;
    const u32 flags = x_flags | y_flags;
    x.word[FQ_WORDS - 1] ^= x_flags << 24;
    y.word[FQ_WORDS - 1] ^= y_flags << 24;

    const bool all_zero = fq_words_are_zero(x) && fq_words_are_zero(y);
    *p = affine_infinity();
    switch (format.infinity) {
    case ZK_INFINITY_ALL_ZERO:
        if (all_zero)
            return ZK_FAULT_NONE;
        break;
    case ZK_INFINITY_ZERO_X:
        if (fq_words_are_zero(x))
            return ZK_FAULT_NONE;
        break;
    case ZK_INFINITY_FLAG_BYTE:
        if (item[2 * sizeof(fq)] != 0)
            return item[2 * sizeof(fq)] == 1 ? ZK_FAULT_NONE : ZK_FAULT_POINT_FLAGS;
        break;
    default:
        /* The little-endian forms ignore the coordinates of infinity, as their authors do. */
        if (flags == format.flag_infinity)
            return all_zero || !format.big_endian ? ZK_FAULT_NONE : ZK_FAULT_POINT_FLAGS;
        if (flags != format.flag_smaller && flags != format.flag_larger &&
            flags != format.flag_ignored)
            return ZK_FAULT_POINT_FLAGS;
    }
    if (!fq_is_reduced(x) || !fq_is_reduced(y))
        return ZK_FAULT_POINT_RANGE;

    x = fq_from_stored(x, layout.items.montgomery);
    const fq y_squared = curve_y_squared(x);
    if (compressed) {
        y = fq_sqrt(y_squared);
        if (fq_is_larger(y) != (flags == format.flag_larger))
            y = fq_neg(y);
    } else {
        y = fq_from_stored(y, layout.items.montgomery);
    }
    if (!fq_equal(fq_sqr(y), y_squared))
        return ZK_FAULT_POINT_CURVE;
    p->x = x;
    p->y = y;
    return ZK_FAULT_NONE;
}

/* Reads and checks point `index` of an operand. Returns a fault, and then gives infinity. */
ZK_FN u32 point_read(xyzz *p, ZK_GLOBAL const u8 *memory, zk_point_layout layout, u64 index)
{
    ZK_GLOBAL const u8 *item = memory + zk_item_offset(layout.items, index);
    u32 fault;
    if (layout.format.coordinates > 2) {
        xyzz projective = xyzz_infinity();
        projective.x = coordinate_load(item, 0, layout.format);
        projective.y = coordinate_load(item, 1, layout.format);
        fault = point_read_projective(&projective, item, layout.format);
        *p = projective;
    } else {
        affine q;
        fault = point_read_affine(&q, item, layout);
        *p = xyzz_from_affine(q);
    }
    if (!fault && layout.format.check_subgroup && !xyzz_in_subgroup(*p))
        fault = ZK_FAULT_POINT_SUBGROUP;
    if (fault)
        *p = xyzz_infinity();
    return fault;
}

#if !ZK_HOST
/* `operand` is 0, or ZK_FAULT_IN_SECOND_OPERAND. */
ZK_FN xyzz point_read_or_raise(ZK_GLOBAL const u8 *points, zk_point_layout layout, u32 index,
                               ZK_GLOBAL u64 *fault, u32 operand)
{
    xyzz p;
    const u32 reason = point_read(&p, points, layout, index);
    if (reason)
        zk_raise(fault, layout.items.first + index, reason + operand);
    return p;
}
#endif

/* The affine form of what point_read gave. */
ZK_FN affine point_read_as_affine(xyzz p, zk_point_layout layout)
{
    const affine unscaled = {p.x, p.y};
    return layout.format.coordinates > 2 ? xyzz_to_affine(p) : unscaled;
}

ZK_OUTLINE void point_write(ZK_GLOBAL u8 *memory, zk_point_layout layout, u64 index, affine p)
{
    const zk_point_format format = layout.format;
    ZK_GLOBAL u8 *item = memory + zk_item_offset(layout.items, index);
    const bool infinite = affine_is_infinity(p);
    u32 flags = format.flag_smaller;
    if (infinite) {
        flags = format.flag_infinity;
        p.x = format.infinity_x ? fq_one() : fq_zero();
        p.y = format.infinity_y ? fq_one() : fq_zero();
    } else if (format.flag_larger != format.flag_smaller && fq_is_larger(p.y)) {
        flags = format.flag_larger;
    }

    ZK_ROLLED
    for (u32 which = 0; which < format.coordinates; which++) {
        const fq value = which == 0 ? p.x : which == 1 ? p.y : infinite ? fq_zero() : fq_one();
        fq stored = fq_to_stored(value, layout.items.montgomery);
        if (which == (flags_lie_in_x(format) ? 0 : 1))
            stored.word[FQ_WORDS - 1] |= flags << 24;
        if (format.big_endian)
            stored = fq_reversed(stored);
        zk_store_words(item + which * sizeof(fq), stored.word, FQ_WORDS);
    }
    if (format.infinity == ZK_INFINITY_FLAG_BYTE) {
        const u32 flag_and_padding[2] = {infinite, 0};
        zk_store_words(item + 2 * sizeof(fq), flag_and_padding, 2);
    }
}

#endif
