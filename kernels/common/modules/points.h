/* Module: reading, writing and combining the points of one group, and reading its scalars.
 *
 * Unless it says otherwise, a kernel has a work-item for each of `count` items. One that reads a
 * bad point raises a fault, and goes on with infinity.
 */
#include "instance.h"

#include "curve/codec.h"
#include "curve/recode.h"

/* The caller's points, as bases[first] and onwards. With `images`, the images of the points follow
 * them, as `count` more bases. */
ZK_INLINE void import_point(ZK_GLOBAL affine *bases, u32 first, u32 images,
                            ZK_GLOBAL const u8 *points, zk_point_layout points_at, u32 count,
                            ZK_GLOBAL u64 *fault)
{
    const u32 i = zk_global_id();
    if (i >= count)
        return;
    affine p = point_read_as_affine(point_read_or_raise(points, points_at, i, fault, 0), points_at);
    bases[first + i] = affine_as_base(p);
    if (images) {
        p.x = curve_image_x(p.x);
        bases[first + count + i] = affine_as_base(p);
    }
}

ZK_KERNEL_PACKED(CURVE_DEGREE == 2 ? 2 : 4)
void points_import(ZK_GLOBAL affine *bases, u32 first, u32 images, ZK_GLOBAL const u8 *points,
                   zk_point_layout points_at, u32 count, ZK_GLOBAL u64 *fault)
{
    import_point(bases, first, images, points, points_at, count, fault);
}

/* The same for x and y, with no test of the subgroup. Knowing that, it needs no stack. */
ZK_KERNEL_PACKED(CURVE_DEGREE == 2 ? 2 : 5)
void points_import_affine(ZK_GLOBAL affine *bases, u32 first, u32 images,
                          ZK_GLOBAL const u8 *points, zk_point_layout points_at, u32 count,
                          ZK_GLOBAL u64 *fault)
{
    zk_point_layout known = points_at;
    known.format.coordinates = 2;
    known.format.check_subgroup = false;
    import_point(bases, first, images, points, known, count, fault);
}

/* results[i] = 2^doublings * a[i]. */
ZK_KERNEL void points_shift(ZK_GLOBAL xyzz *results, ZK_GLOBAL const u8 *a, zk_point_layout a_at,
                            u32 doublings, u32 count, ZK_GLOBAL u64 *fault)
{
    const u32 i = zk_global_id();
    if (i < count)
        results[i] = xyzz_shift(point_read_or_raise(a, a_at, i, fault, 0), doublings);
}

/* sums[i] += b[i]. */
ZK_KERNEL void points_add(ZK_GLOBAL xyzz *sums, ZK_GLOBAL const u8 *b, zk_point_layout b_at,
                          u32 count, ZK_GLOBAL u64 *fault)
{
    const u32 i = zk_global_id();
    if (i >= count)
        return;
    const xyzz q = point_read_or_raise(b, b_at, i, fault, ZK_FAULT_IN_SECOND_OPERAND);
    sums[i] = b_at.format.coordinates > 2 ? xyzz_add(sums[i], q)
                                          : xyzz_add_affine(sums[i], point_read_as_affine(q, b_at));
}

/* Normalizes and writes points, in any number of work-items. Each takes every zk_global_size()-th
 * point, and shares one inversion among them. `prefixes` is scratch for `count` coordinates. */
ZK_KERNEL void points_export(ZK_GLOBAL u8 *results, zk_point_layout results_at,
                             ZK_GLOBAL const xyzz *points, ZK_GLOBAL fq *prefixes, u32 count)
{
    u32 i = zk_global_id();
    if (i >= count)
        return;
    fq product = fq_one();
    for (; i < count; i += zk_global_size()) {
        const xyzz p = points[i];
        prefixes[i] = product;
        if (!xyzz_is_infinity(p))
            product = fq_mul(product, p.zzz);
    }
    fq inverse = fq_inverse(product);
    while (i != zk_global_id()) {
        i -= zk_global_size();
        const xyzz p = points[i];
        affine q = affine_infinity();
        if (!xyzz_is_infinity(p)) {
            q = xyzz_scale_down(p, fq_mul(inverse, prefixes[i]));
            inverse = fq_mul(inverse, p.zzz);
        }
        point_write(results, results_at, i, q);
    }
}

/* Reads `rows` vectors of `count` scalars, which lie `row_pitch` bytes apart, with a work-item for
 * each scalar. Word w of scalar i of a row goes to words[(row * ZK_SCALAR_WORDS + w) * count + i].
 */
ZK_KERNEL void scalars_import(ZK_GLOBAL u32 *words, ZK_GLOBAL const u8 *scalars,
                              zk_layout scalars_at, u64 row_pitch, u32 rows, u32 count,
                              u32 recoding)
{
    const u32 row = zk_global_id() / count;
    const u32 i = zk_global_id() % count;
    if (row >= rows)
        return;
    ZK_GLOBAL const u8 *item = scalars + zk_item_offset(scalars_at, i) + row * row_pitch;
    fr k;
    if (scalars_at.size == sizeof(fr)) {
        zk_load_words(k.word, item, ZK_SCALAR_WORDS - 1);
    } else {
        ZK_UNROLL
        for (u32 w = 0; w < ZK_SCALAR_WORDS - 1; w++)
            k.word[w] = zk_load_padded_word(item, 4 * w, scalars_at.size);
    }
    if (scalars_at.montgomery)
        k = fr_to_plain(k);

    if (recoding != ZK_SCALARS_AS_GIVEN)
        k = recoding == ZK_SCALARS_SPLIT ? scalar_split(k) : scalar_fold(k);
    const bool negative = recoding != ZK_SCALARS_AS_GIVEN && k.word[ZK_SCALAR_WORDS - 2] >> 31;
    ZK_GLOBAL u32 *out = words + row * ZK_SCALAR_WORDS * count + i;
    ZK_UNROLL
    for (u32 w = 0; w < ZK_SCALAR_WORDS - 1; w++)
        out[w * count] = k.word[w];
    out[(ZK_SCALAR_WORDS - 1) * count] = negative ? ~0u : 0;
}

/* powers[w] = 2^(w * window) * base. */
ZK_KERNEL void fixed_base_powers(ZK_GLOBAL xyzz *powers, ZK_GLOBAL const u8 *base,
                                 zk_point_layout base_at, u32 window, u32 count,
                                 ZK_GLOBAL u64 *fault)
{
    const u32 w = zk_global_id();
    if (w < count)
        powers[w] = xyzz_shift(point_read_or_raise(base, base_at, 0, fault, 0), w * window);
}

/* table[w * 2^(window - 1) + d - 1] = d * powers[w], for each magnitude d of a digit. */
ZK_KERNEL void fixed_base_table(ZK_GLOBAL xyzz *table, ZK_GLOBAL const xyzz *powers, u32 window,
                                u32 count)
{
    const u32 i = zk_global_id();
    const u32 magnitude = (i & ((1u << (window - 1)) - 1)) + 1;
    if (i < count)
        table[i] = xyzz_times(powers[i >> (window - 1)], &magnitude, window);
}

/* results[i] = scalar i * base, from that table in affine form. A scalar has `bits` bits. */
ZK_KERNEL void fixed_base_sum(ZK_GLOBAL xyzz *results, ZK_GLOBAL const affine *table,
                              ZK_GLOBAL const u32 *scalars, u32 window, u32 bits, u32 count)
{
    const u32 i = zk_global_id();
    if (i >= count)
        return;
    xyzz sum = xyzz_infinity();
    for (u32 start = 0; start < bits; start += window, table += (1u << window) / 2) {
        const i32 digit = scalar_digit(scalars + i, count, start, zk_min(window, bits - start));
        if (digit != 0)
            sum = xyzz_add_affine(sum, affine_signed(table[digit_magnitude(digit) - 1], digit < 0));
    }
    results[i] = sum;
}
