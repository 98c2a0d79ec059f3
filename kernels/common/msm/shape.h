/* How one step of an MSM cuts its scalars into digits, and where each digit's point goes.
 *
 * A scalar of `bits` bits is cut into `tables` pieces of `table_bits`. Piece k multiplies the
 * precomputed base 2^(k * table_bits) * P; with one table, that is P itself. A piece is cut into
 * `sets` digits of `window` bits, and digit s of every piece goes to bucket set s of its vector.
 * A set has a bucket for each magnitude from 1 to 2^(window - 1).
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
    u32 first_base;  /* the index of scalar 0's base in table 0 */
    u32 table_pitch; /* bases from one table to the next */
} zk_msm_shape;

/* A nonzero digit: add this base to this bucket. */
typedef struct __attribute__((aligned(8))) {
    u32 bucket;
    u32 base; /* twice its index, plus one if it is to be negated */
} zk_msm_entry;

enum {
    ZK_MSM_SORT_RUN = 8,  /* digits, or buckets, that a work-item of the sort takes */
    ZK_MSM_MERGE_FAN = 4, /* pieces of a bucket that become one in a round of merging */
};

/* The groups of point additions that the registers of a compute unit hold at once. */
#define ZK_MSM_GROUPS_PER_UNIT(coordinate_bytes)                                                   \
    ((coordinate_bytes) > 48 ? 2 : (coordinate_bytes) > 32 ? 3 : 4)

ZK_FN u32 zk_msm_bucket_count(zk_msm_shape shape)
{
    return shape.vectors * shape.sets << (shape.window - 1);
}

#endif
