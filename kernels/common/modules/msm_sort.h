/* Module: a radix sort that gathers the nonzero digits of an MSM by bucket.
 *
 * A pass is msm_sort_count, msm_sort_place and msm_sort_scatter. With few buckets in a set, one
 * pass does it all. Otherwise a first pass gathers the digits in bins, by the high bits of their
 * buckets, and each later one cuts every bin into smaller ones. Writes to random addresses are what
 * is slow, so a group sorts a tile in local memory first, and then writes runs.
 *
 * Every range is reserved with an atomic addition. So the order of the buckets, and the order
 * within one, depend on timing; the sums do not. All tiles are small, whatever the scalars.
 */
#include "curve/digits.h"
#include "msm/shape.h"

#define NO_BUCKET (~0u)
/* Elsewhere a group goes through the motions: PoCL 3.1 miscompiles a return before these barriers.
 */
#define SKIPS_EMPTY_TILES ZK_PTX
#define TILE_SIZE (ZK_MSM_SORT_RUN * ZK_GROUP_SIZE)

/* In the first pass, a tile is some scalars at one digit position of one vector. In any other, it
 * is some entries of one bin. Either way its keys, bins or buckets, lie close together. */
typedef struct {
    u32 begin, end;
    u32 last; /* end - 1, or 0 in an empty tile */
    u32 first_key;
    ZK_GLOBAL const u32 *scalars; /* of the vector; the rest serves only the first pass too */
    u32 first_base;
    u32 start, width; /* of the digit */
} tile;

ZK_FN tile tile_of_scalars(zk_msm_shape shape, zk_msm_pass pass, ZK_GLOBAL const u32 *scalars)
{
    /* Neighbouring groups share their scalars in the cache, and do not share their counters. */
    const u32 rows = shape.vectors * shape.sets * shape.tables;
    const u32 row = zk_group_id() % rows;
    const u32 table = row % shape.tables;
    const u32 set = row / shape.tables;
    const u32 end_bit = zk_min((table + 1) * shape.table_bits, shape.bits);
    const u32 digit = set % shape.sets;
    const u32 start =
        table * shape.table_bits + digit * shape.window - zk_min(digit, shape.narrow_sets);
    tile t;
    t.start = zk_min(start, end_bit - 1);
    t.width = zk_min(zk_msm_set_bits(shape, digit), end_bit - t.start);
    t.begin = zk_group_id() / rows * TILE_SIZE;
    t.end = start < end_bit ? zk_min(t.begin + TILE_SIZE, shape.count) : t.begin;
    t.last = t.end > t.begin ? t.end - 1 : 0;
    t.first_key = set << pass.key_bits;
    t.scalars = scalars + set / shape.sets * ZK_SCALAR_WORDS * shape.count;
    t.first_base = shape.first_base + table * shape.table_pitch;
    return t;
}

/* `source` is the scalars, or the entries of the pass before. Groups past the last tile get an
 * empty one. */
ZK_FN tile tile_of_group(zk_msm_shape shape, zk_msm_pass pass, ZK_GLOBAL const u32 *source,
                         ZK_GLOBAL const u32 *counters, ZK_GLOBAL const zk_msm_tile *tiles)
{
    if (pass.is_first)
        return tile_of_scalars(shape, pass, source);
    tile t = {0, 0, 0, 0, source, 0, 0, 0};
    if (zk_group_id() < counters[ZK_MSM_TILE_COUNT + pass.later]) {
        const zk_msm_tile listed = tiles[pass.first_tile + zk_group_id()];
        t.begin = listed.begin;
        t.end = listed.end;
        t.last = listed.end - 1;
        t.first_key = listed.bin << pass.key_bits;
    }
    return t;
}

/* Loads this work-item's entries. The bucket is NO_BUCKET past the end, and for a digit of 0. No
 * load depends on a branch, so that all are under way together. */
ZK_INLINE void tile_load(zk_msm_entry *entries, tile t, zk_msm_shape shape, zk_msm_pass pass,
                         ZK_GLOBAL const u32 *source)
{
    const u32 first = t.begin + zk_local_id();
    if (!pass.is_first) {
        ZK_UNROLL
        for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
            entries[k] =
                ((ZK_GLOBAL const zk_msm_entry *)source)[zk_min(first + k * ZK_GROUP_SIZE, t.last)];
    } else {
        ZK_UNROLL
        for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++) {
            const u32 i = zk_min(first + k * ZK_GROUP_SIZE, t.last);
            const i32 digit = scalar_digit(t.scalars + i, shape.count, t.start, t.width);
            entries[k].bucket =
                digit ? (t.first_key << pass.shift) + digit_magnitude(digit) - 1 : NO_BUCKET;
            entries[k].base = 2 * (t.first_base + i) + (digit < 0);
        }
    }
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        if (first + k * ZK_GROUP_SIZE >= t.end)
            entries[k].bucket = NO_BUCKET;
}

ZK_FN u32 tile_key(tile t, zk_msm_pass pass, zk_msm_entry entry)
{
    return (entry.bucket >> pass.shift) - t.first_key;
}

/* Counts the tile's entries by key in local memory, and gives each its rank within its key. */
ZK_INLINE void tile_count(ZK_LOCAL u32 *sizes, u32 *ranks, const zk_msm_entry *entries, tile t,
                          zk_msm_pass pass)
{
    for (u32 key = zk_local_id(); key < 1u << pass.key_bits; key += ZK_GROUP_SIZE)
        sizes[key] = 0;
    zk_barrier();
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        ranks[k] = entries[k].bucket != NO_BUCKET
                       ? zk_atomic_add(&sizes[tile_key(t, pass, entries[k])], 1u)
                       : 0;
    zk_barrier();
}

/* Adds the size of each key to its counter, with a group for each tile. */
ZK_KERNEL void msm_sort_count(ZK_GLOBAL u32 *counters, ZK_GLOBAL const u32 *source,
                              ZK_GLOBAL const zk_msm_tile *tiles, zk_msm_shape shape,
                              zk_msm_pass pass)
{
    ZK_SHARED u32 sizes[1 << ZK_MSM_KEY_BITS];
    const tile t = tile_of_group(shape, pass, source, counters, tiles);
    if (SKIPS_EMPTY_TILES && t.begin == t.end)
        return;
    zk_msm_entry entries[ZK_MSM_SORT_RUN];
    u32 ranks[ZK_MSM_SORT_RUN];
    tile_load(entries, t, shape, pass, source);
    tile_count(sizes, ranks, entries, t, pass);
    for (u32 key = zk_local_id(); key < 1u << pass.key_bits; key += ZK_GROUP_SIZE)
        if (sizes[key] != 0)
            zk_atomic_add(&counters[pass.first_counter + t.first_key + key], sizes[key]);
}

/* Cuts a bin into tiles of equal size for the next pass. */
ZK_FN void list_tiles(ZK_GLOBAL zk_msm_tile *tiles, ZK_GLOBAL u32 *listed_count, u32 bin, u32 begin,
                      u32 size)
{
    const u32 count = (size + TILE_SIZE - 1) / TILE_SIZE;
    const u32 share = (size + count - 1) / count;
    tiles += zk_atomic_add(listed_count, count);
    for (u32 i = 0; i < count; i++) {
        const zk_msm_tile listed = {begin + zk_min(i * share, size),
                                    begin + zk_min((i + 1) * share, size), bin};
        tiles[i] = listed;
    }
}

/* Replaces the size of each of `keys` keys by the index of its first entry, with a work-item for
 * every ZK_MSM_PLACE_RUN keys. A pass that makes bins lists their tiles. The last pads each bucket
 * to a multiple of 2^levels entries, and notes in `starts` where it starts after those levels. */
ZK_KERNEL void msm_sort_place(ZK_GLOBAL zk_msm_entry *sorted, ZK_GLOBAL u32 *counters,
                              ZK_GLOBAL u32 *starts, ZK_GLOBAL zk_msm_tile *tiles, zk_msm_pass pass,
                              u32 keys, u32 levels)
{
    const bool last = pass.later == 0;
    const u32 spare = last ? (1u << levels) - 1 : 0;
    ZK_SHARED u32 group_size;
    ZK_SHARED u32 group_start;
    if (zk_local_id() == 0)
        group_size = 0;
    zk_barrier();

    const u32 first = zk_global_id() * ZK_MSM_PLACE_RUN;
    ZK_GLOBAL u32 *own = counters + pass.first_counter + first;
    u32 sizes[ZK_MSM_PLACE_RUN];
    u32 run_size = 0;
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_PLACE_RUN; k++) {
        sizes[k] = first + k < keys ? own[k] : 0;
        run_size += (sizes[k] + spare) & ~spare;
    }
    u32 next = zk_atomic_add(&group_size, run_size);
    zk_barrier();

    if (zk_local_id() == 0)
        group_start = zk_atomic_add(&counters[ZK_MSM_ENTRY_COUNT + pass.later], group_size);
    zk_barrier();

    next += group_start;
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_PLACE_RUN; k++) {
        if (first + k < keys)
            own[k] = next;
        if (first + k < keys && last)
            starts[first + k] = sizes[k] ? next >> levels : ZK_MSM_NO_START;
        else if (sizes[k] != 0)
            list_tiles(tiles + pass.first_next_tile, counters + ZK_MSM_TILE_COUNT + pass.later - 1,
                       first + k, next, sizes[k]);
        const zk_msm_entry padding = {first + k, ZK_MSM_PADDING};
        for (next += sizes[k]; next & spare; next++)
            sorted[next] = padding;
    }
}

/* Writes each tile's entries to their keys' ranges. Launched like msm_sort_count. */
ZK_KERNEL_PACKED(4)
void msm_sort_scatter(ZK_GLOBAL zk_msm_entry *sorted, ZK_GLOBAL u32 *counters,
                      ZK_GLOBAL const u32 *source, ZK_GLOBAL const zk_msm_tile *tiles,
                      zk_msm_shape shape, zk_msm_pass pass)
{
    /* For each key in turn: its size; that and, in the low half, its start in `staged`; and the
     * way from there to `sorted`. */
    ZK_SHARED u32 slots[1 << ZK_MSM_KEY_BITS];
    ZK_SHARED zk_msm_entry staged[TILE_SIZE];
    ZK_SHARED u32 staged_count;
    const tile t = tile_of_group(shape, pass, source, counters, tiles);
    if (SKIPS_EMPTY_TILES && t.begin == t.end)
        return;
    if (zk_local_id() == 0)
        staged_count = 0;
    zk_msm_entry entries[ZK_MSM_SORT_RUN];
    u32 ranks[ZK_MSM_SORT_RUN];
    tile_load(entries, t, shape, pass, source);
    tile_count(slots, ranks, entries, t, pass);

    /* A work-item stages a run of neighbouring keys, so that the writes of a warp will fall on few
     * pages. It starts its run at a point that avoids the banks of the others. */
    const u32 keys = 1u << pass.key_bits;
    const u32 run = (keys + ZK_GROUP_SIZE - 1) / ZK_GROUP_SIZE;
    const u32 own = zk_local_id() * run;
    const u32 own_keys = own < keys ? run : 0;
    u32 own_size = 0;
    for (u32 k = 0; k < own_keys; k++)
        own_size += slots[own + ((own / 32 + k) & (run - 1))];
    for (u32 k = 0, next = zk_atomic_add(&staged_count, own_size); k < own_keys; k++) {
        const u32 key = own + ((own / 32 + k) & (run - 1));
        const u32 size = slots[key];
        slots[key] = size << 16 | next;
        next += size;
    }
    zk_barrier();

    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        ranks[k] += slots[tile_key(t, pass, entries[k]) % (1u << ZK_MSM_KEY_BITS)] & 0xffff;
    ZK_UNROLL
    for (u32 k = 0; k < ZK_MSM_SORT_RUN; k++)
        if (entries[k].bucket != NO_BUCKET)
            staged[ranks[k]] = entries[k];
    zk_barrier();

    /* Several keys at a time, so that their atomics are under way together. */
    ZK_GLOBAL u32 *cursors = counters + pass.first_counter + t.first_key;
    for (u32 first = zk_local_id(); first < keys; first += 4 * ZK_GROUP_SIZE) {
        u32 slot[4];
        u32 reserved[4];
        ZK_UNROLL
        for (u32 k = 0; k < 4; k++) {
            const u32 key = first + k * ZK_GROUP_SIZE;
            slot[k] = key < keys ? slots[key] : 0;
            reserved[k] = slot[k] >> 16 ? zk_atomic_add(&cursors[key], slot[k] >> 16) : 0;
        }
        ZK_UNROLL
        for (u32 k = 0; k < 4; k++)
            if (first + k * ZK_GROUP_SIZE < keys)
                slots[first + k * ZK_GROUP_SIZE] = reserved[k] - (slot[k] & 0xffff);
    }
    zk_barrier();

    for (u32 i = zk_local_id(); i < staged_count; i += ZK_GROUP_SIZE) {
        const zk_msm_entry entry = staged[i];
        sorted[i + slots[tile_key(t, pass, entry)]] = entry;
    }
}
