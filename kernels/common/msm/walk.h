/* A work-item's way through its share of the sorted entries, bucket by bucket.
 *
 * The entries are shared out evenly, whatever the sizes of the buckets. A bucket that spans several
 * work-items is left in pieces: the first in the bucket, and each other in its work-item's spare
 * point. The spare points follow the buckets.
 */
#ifndef ZK_MSM_WALK_H
#define ZK_MSM_WALK_H

#include "msm/shape.h"

typedef struct {
    ZK_GLOBAL const zk_msm_entry *entries;
    u32 levels;
    u32 index, end;
    zk_msm_entry next; /* at `index` */
    u32 bucket;
    u32 piece; /* where the sum of this work-item's entries of `bucket` goes */
} msm_walk;

ZK_FN u32 entries_per_item(u32 total, u32 items)
{
    return (total + items - 1) / items;
}

ZK_FN bool walk_is_over(const msm_walk *walk)
{
    return walk->index >= walk->end;
}

ZK_FN bool walk_is_in_bucket(const msm_walk *walk)
{
    return !walk_is_over(walk) && walk->next.bucket == walk->bucket;
}

ZK_FN void walk_enter_next_bucket(msm_walk *walk)
{
    walk->piece = walk->bucket = walk->next.bucket;
}

/* The `base` of the next entry. The entry after it arrives while that is added. */
ZK_FN u32 walk_take(msm_walk *walk)
{
    const u32 base = walk->next.base;
    walk->next = zk_msm_entry_at(walk->entries, zk_min(++walk->index, walk->end - 1), walk->levels);
    return base;
}

#endif
