/* Dividing work among devices or machines, and merging their partial results.
 *
 * All of this runs on the calling thread, and takes only views of host memory. The merged result is
 * the one that a single call would have given.
 */
#ifndef ZKILN_MERGE_H
#define ZKILN_MERGE_H

#include "curve.h"
#include "merkle.h"

/** Part `part` of a range that is cut into `parts` consecutive ones, of which the first few are one
 *  longer than the others. Empty unless `part` is below `parts`. */
ZKILN_API zkiln_range zkiln_range_share(zkiln_range whole, uint64_t part, uint64_t parts);

/** Takes what the search of one part has covered off the front of the whole.
 *
 *  rest  What is left of the whole range.
 *  part  The range that the search was given.
 *  left  The range that it left.
 *
 *  Returns 1 if the part began where `rest` did: nothing before it is unsearched, so its answers
 *  are the smallest of `rest`. Otherwise it returns 0 and changes nothing, and the part is to be
 *  offered again once those before it are merged.
 */
ZKILN_API int zkiln_range_merge(zkiln_range *rest, zkiln_range part, zkiln_range left);

/** Adds the results of MSMs over parts of the bases.
 *
 *  sums    One point for each vector of a batch, in any form; infinity if there are no parts.
 *          A failed call leaves them as they were.
 *  points  sums.count results of the first part, then those of the second, and so on. They are
 *          checked as curve.h says, but not for the subgroup.
 *
 *  It allocates nothing unless the two overlap.
 */
ZKILN_API zkiln_status zkiln_point_sum(zkiln_group group, zkiln_view sums, zkiln_view points,
                                       zkiln_error *error);

/** A tree, cut at one level into subtrees. Each is a tree of its own over its rows of every matrix,
 *  with the parameters of the whole, but a `cap_height` of 0. */
typedef struct zkiln_merkle_split {
    uint64_t leaves;         /* of the whole tree */
    uint64_t subtrees;       /* their roots are the nodes of `level` */
    uint64_t subtree_leaves; /* of each; in a scheme, the last may have fewer */
    uint32_t level;
    uint32_t log_leaf_rows; /* as in the parameters */
} zkiln_merkle_split;

/** Cuts a tree into the fewest subtrees with which, by zkiln_range_share, none of `parts` workers
 *  has an eighth more leaves than its due. The cut is never below a discarded level or one where a
 *  matrix joins, so those can make the shares less even.
 *
 *  shapes  The whole matrices. Only their `height` and `width` are read.
 *
 *  Refuses mixed heights if a matrix would join above the cap, or above the last subtree's root
 *  when the cut is at the cap.
 */
ZKILN_API zkiln_status zkiln_merkle_divide(zkiln_merkle_split *split,
                                           const zkiln_merkle_params *params,
                                           const zkiln_matrix *shapes, uint64_t count,
                                           uint64_t parts, zkiln_error *error);

/** The rows that a run of subtrees takes of a matrix of `height` rows. */
ZKILN_API zkiln_range zkiln_merkle_split_rows(const zkiln_merkle_split *split, uint64_t height,
                                              zkiln_range subtrees);

/** Hashes the levels above the subtrees. A hasher with a device does that there.
 *
 *  cap       Receives the root or the cap of the whole tree.
 *  openings  NULL, or a batch with the indices and the path lengths of the whole tree. Each path
 *            starts with room for the one that the leaf's subtree gives, and receives the
 *            rest. The paths must not overlap the indices.
 *  roots     Those of all the subtrees, in order.
 */
ZKILN_API zkiln_status zkiln_merkle_join(const zkiln_merkle_params *params,
                                         const zkiln_merkle_split *split, zkiln_view cap,
                                         const zkiln_merkle_openings *openings, zkiln_view roots,
                                         zkiln_error *error);

#endif
