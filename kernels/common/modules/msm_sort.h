/* Module: a counting sort that gathers the digits of an MSM by bucket.
 *
 * msm_count gives each digit a rank within its bucket, msm_place gives each bucket a range of the
 * entries, and msm_scatter writes the entries. The order of the buckets, and the order within one,
 * depend on timing; the sums do not.
 *
 * A row is one digit position of one vector. A group takes a tile of ZK_MSM_SORT_RUN * group size
 * scalars of one row, and the rows of a set follow each other, which keeps its counters in cache.
 */
#include "curve/digits.h"
#include "msm/shape.h"

#define NO_BUCKET (~0u)
#define TILE_SIZE (ZK_MSM_SORT_RUN * ZK_GROUP_SIZE)
#define HOT_SLOTS (2 * ZK_GROUP_SIZE)

typedef struct {
    ZK_GLOBAL const u32 *scalars; /* of the row's vector */
    u32 first;                    /* this work-item's first scalar */
    u32 first_rank;               /* the index of the row's ranks */
    u32 first_bucket;
    u32 first_base;
    u32 start, width; /* of the digit; no width if it lies past the scalar's end */
} tile;

ZK_FN tile tile_of_group(zk_msm_shape shape, ZK_GLOBAL const u32 *scalars)
{
    const u32 tiles_in_row = (shape.count + TILE_SIZE - 1) / TILE_SIZE;
    const u32 row = zk_group_id() / tiles_in_row;
    const u32 table = row % shape.tables;
    const u32 set = row / shape.tables;
    const u32 end = zk_min((table + 1) * shape.table_bits, shape.bits);
    tile t;
    t.scalars = scalars + set / shape.sets * ZK_SCALAR_WORDS * shape.count;
    t.first = zk_group_id() % tiles_in_row * TILE_SIZE + zk_local_id();
    t.first_rank = row * shape.count;
    t.first_bucket = set << (shape.window - 1);
    t.first_base = shape.first_base + table * shape.table_pitch;
    t.start = table * shape.table_bits + set % shape.sets * shape.window;
    t.width = t.start < end ? zk_min(shape.window, end - t.start) : 0;
    return t;
}

/* The entry of scalar i; its bucket is NO_BUCKET if there is no such scalar or its digit is 0. */
ZK_FN zk_msm_entry tile_entry(tile t, zk_msm_shape shape, u32 i)
{
    const i32 digit =
        i < shape.count && t.width ? scalar_digit(t.scalars + i, shape.count, t.start, t.width) : 0;
    const zk_msm_entry entry = {digit ? t.first_bucket + digit_magnitude(digit) - 1 : NO_BUCKET,
                                2 * (t.first_base + i) + (digit < 0)};
    return entry;
}

/* Counts the digits of each bucket in `sizes`, which start as zeros.
 *
 * Atomics on one address run one after another, so skewed scalars would be slow. Therefore the
 * first bucket to claim a slot in local memory is counted there, and added once for the tile. A
 * frequent bucket nearly always gets its slot. */
ZK_KERNEL void msm_count(ZK_GLOBAL u32 *sizes, ZK_GLOBAL u32 *ranks, ZK_GLOBAL const u32 *scalars,
                         zk_msm_shape shape)
{
    ZK_SHARED u32 slot_bucket[HOT_SLOTS];
    ZK_SHARED u32 slot_count[HOT_SLOTS];
    for (u32 slot = zk_local_id(); slot < HOT_SLOTS; slot += ZK_GROUP_SIZE) {
        slot_bucket[slot] = NO_BUCKET;
        slot_count[slot] = 0;
    }
    zk_barrier();

    const tile t = tile_of_group(shape, scalars);
    u32 bucket[ZK_MSM_SORT_RUN];
    u32 rank[ZK_MSM_SORT_RUN];
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        bucket[k] = tile_entry(t, shape, t.first + k * ZK_GROUP_SIZE).bucket;
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++) {
        rank[k] = 0;
        if (bucket[k] == NO_BUCKET)
            continue;
        const u32 slot = bucket[k] % HOT_SLOTS;
        const u32 owner = zk_atomic_swap_if(&slot_bucket[slot], NO_BUCKET, bucket[k]);
        if (owner == NO_BUCKET || owner == bucket[k])
            rank[k] = zk_atomic_add(&slot_count[slot], 1u);
        else
            rank[k] = zk_atomic_add(&sizes[bucket[k]], 1u);
    }
    zk_barrier();

    for (u32 slot = zk_local_id(); slot < HOT_SLOTS; slot += ZK_GROUP_SIZE)
        if (slot_bucket[slot] != NO_BUCKET)
            slot_count[slot] = zk_atomic_add(&sizes[slot_bucket[slot]], slot_count[slot]);
    zk_barrier();

    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++) {
        const u32 slot = bucket[k] % HOT_SLOTS;
        if (bucket[k] != NO_BUCKET)
            ranks[t.first_rank + t.first + k * ZK_GROUP_SIZE] =
                rank[k] + (slot_bucket[slot] == bucket[k] ? slot_count[slot] : 0);
    }
}

/* Replaces each bucket's size by the index of its first entry, with a work-item for every
 * ZK_MSM_SORT_RUN buckets. The word after the last starts as 0, and ends as the total. */
ZK_KERNEL void msm_place(ZK_GLOBAL u32 *sizes, u32 buckets)
{
    ZK_SHARED u32 tile_size;
    ZK_SHARED u32 tile_start;
    if (zk_local_id() == 0)
        tile_size = 0;
    zk_barrier();

    const u32 first = zk_global_id() * ZK_MSM_SORT_RUN;
    u32 before[ZK_MSM_SORT_RUN];
    u32 run_size = 0;
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++) {
        before[k] = run_size;
        run_size += first + k < buckets ? sizes[first + k] : 0;
    }
    const u32 run_start = zk_atomic_add(&tile_size, run_size);
    zk_barrier();

    if (zk_local_id() == 0)
        tile_start = zk_atomic_add(&sizes[buckets], tile_size);
    zk_barrier();

    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        if (first + k < buckets)
            sizes[first + k] = tile_start + run_start + before[k];
}

/* Launched like msm_count. */
ZK_KERNEL void msm_scatter(ZK_GLOBAL zk_msm_entry *entries, ZK_GLOBAL const u32 *starts,
                           ZK_GLOBAL const u32 *ranks, ZK_GLOBAL const u32 *scalars,
                           zk_msm_shape shape)
{
    const tile t = tile_of_group(shape, scalars);
    zk_msm_entry entry[ZK_MSM_SORT_RUN];
    u32 place[ZK_MSM_SORT_RUN];
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        entry[k] = tile_entry(t, shape, t.first + k * ZK_GROUP_SIZE);
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        place[k] =
            entry[k].bucket == NO_BUCKET
                ? 0
                : starts[entry[k].bucket] + ranks[t.first_rank + t.first + k * ZK_GROUP_SIZE];
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        if (entry[k].bucket != NO_BUCKET)
            entries[place[k]] = entry[k];
}
