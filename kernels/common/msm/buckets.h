/* The kernels that fill and sum the buckets of an MSM, where nearly all of its time goes.
 *
 * A module first defines its coordinates: the types msm_base and msm_sum, and the functions that
 * are used below. `sums` holds the buckets, and after them a spare point for each work-item of
 * msm_accumulate. `entries`, `starts` and `counters` come from modules/msm_sort.h.
 */
#include "msm/finish.h"
#include "msm/walk.h"

#define GROUPS_PER_UNIT ZK_MSM_GROUPS_PER_UNIT(sizeof(fq))

/* Zeroed memory is an empty bucket. */
ZK_FN msm_sum msm_zeros(void)
{
    const msm_sum zeros = {fq_zero(), fq_zero(), fq_zero(), fq_zero()};
    return zeros;
}

/* With `empty`, the bucket is known to be, and is not read. */
ZK_FN msm_sum msm_sum_load(ZK_GLOBAL const msm_sum *stored, bool empty)
{
    return msm_sum_of_stored(empty ? msm_zeros() : *stored);
}

/* Empties the buckets that are in use, and that the first step does not write to. There is a
 * work-item for each bucket. */
ZK_KERNEL void msm_clear(ZK_GLOBAL msm_sum *sums, ZK_GLOBAL const u32 *starts, zk_msm_shape shape)
{
    const u32 bucket = zk_global_id();
    const u32 set = bucket >> (shape.window - 1);
    const u32 magnitude = bucket - (set << (shape.window - 1));
    if (bucket < zk_msm_bucket_count(shape) && starts[bucket] == ZK_MSM_NO_START &&
        magnitude >> (zk_msm_set_bits(shape, set % shape.sets) - 1) == 0)
        sums[bucket] = msm_zeros();
}

/* Adds each base of the walk to its piece. The module picks msm/add_singly.h or add_relative.h. */
ZK_FN void msm_add_bases(ZK_GLOBAL msm_sum *sums, ZK_GLOBAL const msm_base *bases, msm_walk walk,
                         bool fresh);

/* Adds each entry's base to its bucket, in work-items `first` and onwards of `items`. `bases` is
 * the last of `levels` halvings, if any. `fresh` says that all buckets are empty. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void msm_accumulate(ZK_GLOBAL msm_sum *sums, ZK_GLOBAL const msm_base *bases,
                    ZK_GLOBAL const zk_msm_entry *entries, ZK_GLOBAL const u32 *starts,
                    ZK_GLOBAL const u32 *counters, u32 buckets, u32 levels, u32 fresh, u32 first,
                    u32 items)
{
    const u32 total = counters[ZK_MSM_ENTRY_COUNT] >> levels;
    const u32 share = entries_per_item(total, items);
    const u32 item = first + zk_global_id();
    msm_walk walk = {entries, levels, item * share, zk_min((item + 1) * share, total)};
    if (walk_is_over(&walk))
        return;
    walk.next = zk_msm_entry_at(entries, walk.index, levels);
    walk_enter_next_bucket(&walk);
    if (starts[walk.bucket] < walk.index)
        walk.piece = buckets + item;
    msm_add_bases(sums, bases, walk, fresh);
}

/* One round of a tree that adds up the pieces of each bucket; launched with those `items`, and
 * spans 1, ZK_MSM_MERGE_FAN, and so on. Each piece whose number is a multiple of span *
 * ZK_MSM_MERGE_FAN takes in those that follow it at multiples of span. The owner of the first of
 * those does the work. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void msm_merge(ZK_GLOBAL msm_sum *sums, ZK_GLOBAL const zk_msm_entry *entries,
               ZK_GLOBAL const u32 *starts, ZK_GLOBAL const u32 *counters, u32 buckets, u32 levels,
               u32 span)
{
    const u32 total = counters[ZK_MSM_ENTRY_COUNT] >> levels;
    const u32 share = entries_per_item(total, zk_global_size());
    u32 item = zk_global_id();
    if (item * share >= total)
        return;
    const u32 bucket = zk_msm_entry_at(entries, item * share, levels).bucket;
    const u32 piece = item - starts[bucket] / share;
    if (piece % (span * ZK_MSM_MERGE_FAN) != span)
        return;

    const u32 target = piece == span ? bucket : buckets + item - span;
    msm_sum sum = sums[target];
    ZK_ROLLED
    for (u32 k = 1; k < ZK_MSM_MERGE_FAN; k++, item += span) {
        if ((u64)item * share >= total ||
            zk_msm_entry_at(entries, item * share, levels).bucket != bucket)
            break;
        sum = msm_add(sum, sums[buckets + item]);
    }
    sums[target] = sum;
}

/* One round of turning each set's buckets B[j] into bit sums, in place; launched for `bit` from
 * window - 2 down to 0, with sets * (window - 1 - bit) * 2^bit work-items.
 *
 * In the end, B[0] is the sum of all buckets, and B[2^k] the sum of those whose j has bit k. The
 * round halves the run of 2^(bit + 1) points at 0, and the one at each higher power of two. The
 * upper half of the first stays behind as the run for this bit. All rounds together take two
 * additions for a bucket, as a running sum does, but only one addition deep each. */
ZK_KERNEL_PACKED(GROUPS_PER_UNIT)
void msm_fold(ZK_GLOBAL msm_sum *sums, zk_msm_shape shape, u32 bit)
{
    const u32 runs = shape.window - 1 - bit;
    const u32 set = (zk_global_id() >> bit) / runs;
    const u32 run = (zk_global_id() >> bit) % runs;
    if (set >= shape.vectors * shape.sets ||
        bit + run + 1 >= zk_msm_set_bits(shape, set % shape.sets))
        return;
    const u32 low = (set << (shape.window - 1)) + (run ? 1u << (bit + run) : 0) +
                    (zk_global_id() & ((1u << bit) - 1));
    sums[low] =
        msm_add(msm_sum_load(sums + low, false), msm_sum_load(sums + low + (1u << bit), false));
}

/* Packs B[0], B[1], B[2], B[4], ... of each set, with a work-item for each of these points. */
ZK_KERNEL void msm_collect(ZK_GLOBAL xyzz *bit_sums, ZK_GLOBAL const msm_sum *sums,
                           zk_msm_shape shape)
{
    const u32 set = zk_global_id() / shape.window;
    const u32 bit = zk_global_id() % shape.window;
    if (set < shape.vectors * shape.sets && bit < zk_msm_set_bits(shape, set % shape.sets))
        bit_sums[zk_global_id()] = msm_sum_to_xyzz(
            msm_sum_load(sums + (set << (shape.window - 1)) + (1u << bit) / 2, false));
}

/* Replaces the first bit sum of each bucket set of an MSM by the value of the set. */
ZK_KERNEL void msm_finish_sets(ZK_GLOBAL xyzz *bit_sums, zk_msm_shape shape)
{
    const u32 set = zk_global_id();
    ZK_GLOBAL xyzz *own = bit_sums + set * shape.window;
    if (set < shape.vectors * shape.sets)
        *own = msm_add_set(xyzz_infinity(), own, zk_msm_set_bits(shape, set % shape.sets));
}

/* Writes the result of each vector, from those values. */
ZK_KERNEL void msm_finish_vectors(ZK_GLOBAL u8 *results, zk_point_layout results_at,
                                  ZK_GLOBAL const xyzz *bit_sums, zk_msm_shape shape)
{
    const u32 vector = zk_global_id();
    if (vector >= shape.vectors)
        return;
    xyzz value = xyzz_infinity();
    ZK_ROLLED
    for (u32 set = shape.sets; set-- > 0;)
        value = xyzz_add(xyzz_shift(value, zk_msm_set_bits(shape, set)),
                         bit_sums[(vector * shape.sets + set) * shape.window]);
    point_write(results, results_at, vector, xyzz_to_affine(value));
}
