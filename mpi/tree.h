/* A Merkle tree whose subtrees lie on several ranks. */
#ifndef ZK_MPI_TREE_H
#define ZK_MPI_TREE_H

#include "collective.h"

struct zkiln_mpi_merkle {
    int rank, size;
    zkiln_merkle_params params;
    zkiln_merkle_split split;
    zkiln_merkle_sizes sizes;
    zkiln_matrix *shapes;
    uint64_t count;         /* of matrices */
    uint64_t width;         /* elements in an opened row */
    uint64_t element_bytes; /* of one of those */

    zkiln_range own; /* of the subtrees */
    zkiln_merkle **subtrees;
    uint8_t *roots; /* of all the subtrees, in Montgomery form */
};

static inline zkiln_range zk_subtrees_of(const zkiln_mpi_merkle *tree, int rank)
{
    return zkiln_range_share((zkiln_range){0, tree->split.subtrees}, (uint64_t)rank,
                             (uint64_t)tree->size);
}

static inline zkiln_merkle_params zk_subtree_params(const zkiln_mpi_merkle *tree)
{
    zkiln_merkle_params params = tree->params;

    params.cap_height = 0;
    return params;
}

static inline zkiln_view zk_roots_of(const zkiln_mpi_merkle *tree)
{
    return zkiln_host_view(tree->roots, tree->split.subtrees, ZKILN_FORM_MONTGOMERY);
}

/* Item `index` of a view in host memory, whose items have `size` bytes. */
static inline uint8_t *zk_item_of(zkiln_view view, uint64_t index, uint64_t size)
{
    return (uint8_t *)view.data + view.offset + index * (view.stride ? view.stride : size);
}

/* Refuses matrices that are not this rank's rows. Otherwise it returns room for zk_slice, for the
 * caller to free. */
zkiln_matrix *zk_slices_for(zk_collective *call, const zkiln_mpi_merkle *tree,
                            const zkiln_matrix *matrices, uint64_t count);

/* Lists the matrices of one of this rank's subtrees, and returns their number. */
uint64_t zk_slice(zkiln_matrix *slices, const zkiln_mpi_merkle *tree, const zkiln_matrix *matrices,
                  uint64_t subtree);

#endif
