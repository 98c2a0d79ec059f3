/* A tree on a device. */
#ifndef ZK_MERKLE_TREE_H
#define ZK_MERKLE_TREE_H

#include "src/merkle/hashing.h"

struct zkiln_merkle {
    zkiln_device *device;
    zk_tree_shape shape; /* with a reference to each of its hashers */
    zk_outline outline;  /* of the matrices so far; all zero before the first */

    /* Room for k nodes of each discarded level, where they wait for their siblings between two
     * steps, and then the kept levels. NULL in an estimate. */
    zkiln_buffer *buffer;
    uint64_t made[ZK_MAX_DEPTH + 1]; /* the nodes of each level that have been enqueued */
    uint64_t first_leaf; /* of the matrices, where the tree is a piece of a larger one */
    bool broken;         /* a call failed midway */
};

/* The digests in the buffer before a level; with top + 1, all of them. */
uint64_t zk_level_start(const zk_tree_shape *shape, uint32_t level);

/* What the buffer holds of a level. */
zk_rows zk_level_of(const zkiln_merkle *tree, uint32_t level);

/* Begins a call on a tree, and refuses one that is broken, or that is not `complete` if it must be.
 */
bool zk_tree_call_begin(zk_call *call, const zkiln_merkle *tree, bool complete,
                        const zkiln_options *options);

/* Checks a matrix, as an operand whose items are leaves. */
zk_operand zk_operand_of_leaves(zk_call *call, const zk_tree_shape *shape,
                                const zkiln_matrix *matrices, uint64_t index);

/* Makes a tree with no buffer; NULL on failure. */
zkiln_merkle *zk_tree_new(zk_call *call, const zk_tree_shape *shape);

/* Gives it its buffer, or adds that to the estimate. */
bool zk_tree_allocate(zk_call *call, zkiln_merkle *tree);

/* build.c: makes a new tree's levels from `level` on. Its buffer holds those below already. */
void zk_tree_build(zk_call *call, zkiln_merkle *tree, uint32_t level, const zk_outline *outline,
                   const zkiln_matrix *matrices, uint64_t count);

/* shared.c: builds a tree on a group, from matrices on the host; NULL on failure. */
zkiln_merkle *zk_tree_share(zk_call *call, const zk_tree_shape *shape, const zk_outline *outline,
                            const zkiln_matrix *matrices, uint64_t count);

/* Ends the call that made a tree, and hands that over if all went well. */
zkiln_status zk_tree_hand_over(zk_call *call, zkiln_merkle **result, zkiln_merkle *tree,
                               zkiln_error *error);

#endif
