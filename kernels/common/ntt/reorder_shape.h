/* A bit reversal or a transposition, as the host describes it to the kernels.
 *
 * Both exchange the two coordinates of *patches* of items, through local memory, so that
 * reads and writes both come in runs. An item is a few words that stay together.
 */
#ifndef ZK_NTT_REORDER_SHAPE_H
#define ZK_NTT_REORDER_SHAPE_H

#include "ntt/grid.h"

/* The room for a patch, for each work-item. Each of its runs is padded by an item. */
enum { ZK_PATCH_WORDS_PER_ITEM = 36 };

/* A patch as it is read, or as it is written. */
typedef struct {
    zk_grid grid;
    u32 items_log; /* in a run; as many runs make the patch on the other side */
    u32 lanes_log; /* this many work-items share a run */
} zk_reorder_side;

typedef struct {
    zk_reorder_side to, from;
    u32 height_log; /* of a reversal */
    u32 height;     /* of a transposition's input */
    u32 width;      /* in items */
    u32 words;      /* in an item */
    u32 last_words; /* in one of a reversal's last column */
    u32 columns_first;
} zk_reorder_shape;

#endif
