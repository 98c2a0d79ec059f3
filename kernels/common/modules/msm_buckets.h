/* Module: filling and summing the buckets of an MSM, where nearly all of its time goes.
 *
 * `sums` holds the buckets, and after them a spare point for each work-item of msm_accumulate.
 * `starts` and `entries` come from modules/msm_sort.h.
 */
#define ZK_INLINE_PRODUCTS
#include "instance.h"

#include "curve/xyzz.h"
#include "msm/shape.h"

#define GROUPS_PER_UNIT ZK_MSM_GROUPS_PER_UNIT(sizeof(fq))

/* The entries are shared out evenly, whatever the sizes of the buckets. */
ZK_FN u32 entries_per_item(u32 total)
{
    return (total + zk_global_size() - 1) / zk_global_size();
}

/* Adds each entry's base to its bucket, in any number of work-items. A bucket that spans several
 * is left in pieces: the first in the bucket, and each other in its work-item's spare point.
 * `fresh` says that the buckets hold infinity, so that they need not be read. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void msm_accumulate(ZK_GLOBAL xyzz *sums, ZK_GLOBAL const affine *bases,
                    ZK_GLOBAL const zk_msm_entry *entries, ZK_GLOBAL const u32 *starts, u32 buckets,
                    u32 fresh)
{
    const u32 total = starts[buckets];
    const u32 begin = zk_global_id() * entries_per_item(total);
    const u32 end = zk_min(begin + entries_per_item(total), total);
    if (begin >= end)
        return;

    zk_msm_entry entry = entries[begin];
    u32 bucket = entry.bucket;
    u32 target = starts[bucket] < begin ? buckets + zk_global_id() : bucket;
    xyzz sum = fresh || target != bucket ? xyzz_infinity() : sums[target];
    ZK_ROLLED
    for (u32 i = begin; i < end; i++) {
        const affine base = bases[entry.base / 2];
        const bool negative = entry.base % 2;
        if (entry.bucket != bucket) {
            sums[target] = sum;
            target = bucket = entry.bucket;
            sum = fresh ? xyzz_infinity() : sums[target];
        }
        entry = entries[zk_min(i + 1, end - 1)]; /* arrives during the addition */
        sum = xyzz_add_affine(sum, affine_signed(base, negative));
    }
    sums[target] = sum;
}

/* One round of a tree that adds up the pieces of each bucket; launched like msm_accumulate, with
 * spans 1, ZK_MSM_MERGE_FAN, and so on. Each piece whose number is a multiple of span *
 * ZK_MSM_MERGE_FAN takes in those that follow it at multiples of span. The owner of the first of
 * those does the work. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void msm_merge(ZK_GLOBAL xyzz *sums, ZK_GLOBAL const zk_msm_entry *entries,
               ZK_GLOBAL const u32 *starts, u32 buckets, u32 span)
{
    const u32 total = starts[buckets];
    const u32 share = entries_per_item(total);
    u32 item = zk_global_id();
    if (item * share >= total)
        return;
    const u32 bucket = entries[item * share].bucket;
    const u32 piece = item - starts[bucket] / share;
    if (piece % (span * ZK_MSM_MERGE_FAN) != span)
        return;

    const u32 target = piece == span ? bucket : buckets + item - span;
    xyzz sum = sums[target];
    ZK_ROLLED
    for (u32 k = 1; k < ZK_MSM_MERGE_FAN; k++, item += span) {
        if ((u64)item * share >= total || entries[item * share].bucket != bucket)
            break;
        sum = xyzz_add(sum, sums[buckets + item]);
    }
    sums[target] = sum;
}

/* One round of turning each set's buckets B[j] into bit sums, in place; launched for `bit` from
 * window - 2 down to 0, with `count` = sets * (window - 1 - bit) * 2^bit work-items.
 *
 * In the end, B[0] is the sum of all buckets, and B[2^k] the sum of those whose j has bit k. The
 * round halves the run of 2^(bit + 1) points at 0, and the one at each higher power of two. The
 * upper half of the first stays behind as the run for this bit. All rounds together take two
 * additions for a bucket, as a running sum does, but only one addition deep each. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void msm_fold(ZK_GLOBAL xyzz *sums, u32 window, u32 bit, u32 count)
{
    if (zk_global_id() >= count)
        return;
    const u32 runs = window - 1 - bit;
    const u32 set = (zk_global_id() >> bit) / runs;
    const u32 run = (zk_global_id() >> bit) % runs;
    const u32 low = (set << (window - 1)) + (run ? 1u << (bit + run) : 0) +
                    (zk_global_id() & ((1u << bit) - 1));
    sums[low] = xyzz_add(sums[low], sums[low + (1u << bit)]);
}

/* Packs B[0], B[1], B[2], B[4], ... of each set, with a work-item for each of these points. */
ZK_KERNEL void msm_collect(ZK_GLOBAL xyzz *bit_sums, ZK_GLOBAL const xyzz *sums, u32 window,
                           u32 count)
{
    const u32 i = zk_global_id();
    if (i < count)
        bit_sums[i] = sums[(i / window << (window - 1)) + (1u << (i % window)) / 2];
}
