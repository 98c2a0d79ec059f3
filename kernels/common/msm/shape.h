/* How one step of an MSM cuts its scalars into digits, and where each digit's point goes.
 *
 * A scalar of `bits` bits is cut into `tables` pieces of `table_bits`. Piece k multiplies the
 * precomputed base 2^(k * table_bits) * P; with one table, that is P itself. A piece is cut into
 * `sets` digits of `window` bits, and digit s of every piece goes to bucket set s of its vector.
 * A set has a bucket for each magnitude from 1 to 2^(window - 1).
 *
 * Where the digits would have bits to spare, the lowest `narrow_sets` are one bit shorter. The
 * upper half of their buckets is never touched.
 */
#ifndef ZK_MSM_SHAPE_H
#define ZK_MSM_SHAPE_H

#include "dialect.h"

typedef struct {
    u32 count; /* scalars of each vector in this step */
    u32 vectors;
    u32 bits;
    u32 tables;
    u32 table_bits;
    u32 sets;
    u32 window;
    u32 narrow_sets;
    u32 levels; /* how often modules/msm_pairs.h halves the entries before they are accumulated */
    u32 first_base;  /* the index of scalar 0's base in table 0 */
    u32 table_pitch; /* bases from one table to the next */
} zk_msm_shape;

/* A nonzero digit: add this base to this bucket. */
typedef struct __attribute__((aligned(8))) {
    u32 bucket;
    u32 base; /* twice its index, plus one if it is to be negated */
} zk_msm_entry;

/* The start of a bucket that has no entries. */
#define ZK_MSM_NO_START (~0u)

/* The `base` of an entry that only fills its bucket up. */
#define ZK_MSM_PADDING (~0u)

/* Entry i after `level` halvings, each of which leaves its sums in an array of their own. */
ZK_FN zk_msm_entry zk_msm_entry_at(ZK_GLOBAL const zk_msm_entry *entries, u32 i, u32 level)
{
    zk_msm_entry entry = entries[i << level];
    if (level > 0)
        entry.base = 2 * i;
    return entry;
}

/* One pass of the sort. Its key is a bucket's number, less the low `shift` bits. */
typedef struct {
    u32 is_first;
    u32 later; /* passes that follow */
    u32 shift;
    u32 key_bits;                    /* in which the keys of a tile can differ */
    u32 first_counter;               /* where the keys' counters start */
    u32 first_tile, first_next_tile; /* where its list of tiles starts, and that of the next pass */
} zk_msm_pass;

/* Some entries of one bin, for any pass but the first. */
typedef struct {
    u32 begin, end;
    u32 bin;
} zk_msm_tile;

/* The sort's counters start as zeros. Each pass has one for its entries, padding included, and one
 * for its tiles; the last pass comes first. The counters of the keys follow. */
enum {
    ZK_MSM_MAX_PASSES = 3,
    ZK_MSM_ENTRY_COUNT = 0,
    ZK_MSM_TILE_COUNT = ZK_MSM_MAX_PASSES,
    ZK_MSM_FIRST_COUNTER = 32
};

enum {
    ZK_MSM_SORT_RUN = 32, /* entries that a work-item of the sort takes */
    ZK_MSM_KEY_BITS = 11, /* the most that a pass sorts by */
    ZK_MSM_PLACE_RUN = 4, /* keys that a work-item gives their ranges */
    ZK_MSM_MERGE_FAN = 4  /* pieces of a bucket that become one in a round of merging */
};

/* The groups of point additions that the registers of a compute unit hold at once. */
#define ZK_MSM_GROUPS_PER_UNIT(coordinate_bytes)                                                   \
    ((coordinate_bytes) > 48 ? 2 : (coordinate_bytes) > 32 ? 3 : 4)

/* The bits in the digits of a set, which is counted within its vector. */
ZK_FN u32 zk_msm_set_bits(zk_msm_shape shape, u32 set)
{
    return shape.window - (set < shape.narrow_sets);
}

ZK_FN u32 zk_msm_bucket_count(zk_msm_shape shape)
{
    return shape.vectors * shape.sets << (shape.window - 1);
}

#endif
