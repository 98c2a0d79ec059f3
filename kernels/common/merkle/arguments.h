/* What the host tells the kernels of Merkle trees.
 *
 * A tree's own digests are packed, reduced and in Montgomery form. Its levels follow each other,
 * the lowest first, and the zero digest that pads an odd level is not stored.
 */
#ifndef ZK_MERKLE_ARGUMENTS_H
#define ZK_MERKLE_ARGUMENTS_H

#include "operand.h"

/* Where the elements of a matrix lie, in bytes. Digests are a matrix too, with one in each row. */
typedef struct {
    u64 offset;
    u64 row_pitch;
    u64 column_pitch;
    u32 width;
    u32 montgomery;
} zk_grid;

ZK_FN u64 zk_grid_offset(zk_grid grid, u64 row, u32 column)
{
    return grid.offset + row * grid.row_pitch + column * grid.column_pitch;
}

/* The leaves that a batch opens. */
typedef struct {
    zk_layout indices_at;
    u64 leaves; /* in the tree */
    u32 shift;
    u32 count;
} zk_queries;

/* The leaf of a query, which may be past the last. */
ZK_FN u64 zk_queried_leaf(ZK_GLOBAL const u8 *indices, zk_queries queries, u64 query)
{
    ZK_GLOBAL const u8 *index = indices + zk_item_offset(queries.indices_at, query);
    const u64 high = zk_load_padded_word(index, 4, queries.indices_at.size);
    return (high << 32 | zk_load_padded_word(index, 0, 4)) >> queries.shift;
}

/* A copy of `rows` rows into another layout and form. With indices, each query takes the aligned
 * `block` of rows that holds row leaf / 2^level. */
typedef struct {
    zk_grid to, from;
    u64 height; /* of `from`; a row past it is read as zeros */
    zk_queries queries;
    u32 rows, block, level;
} zk_gather;

/* The siblings of each query in `levels` levels of nodes, of which the lowest has `height`. */
typedef struct {
    zk_grid to;     /* the first path */
    u64 path_pitch; /* from one path to the next */
    u64 first_node, height;
    zk_queries queries;
    /* The leaves under one node of the lowest kept level. With `in_blocks` the levels are not the
     * kept ones, but those below them, over each query's block of leaves in turn. */
    u32 block, in_blocks;
    u32 arity, levels;
} zk_paths;

/* A digest of a scheme over Poseidon2. */
typedef struct ZK_VECTOR_ALIGNED {
    u32 word[8];
} zk_digest;

/* One matrix's share of the hashes of `rows` rows. */
typedef struct {
    zk_grid matrix;
    u64 first_digest;
    u32 rows;
    u32 before; /* the elements of a row that earlier matrices gave */
    u32 ends;   /* whether no matrix follows */
} zk_absorption;

/* `levels` levels of a binary tree, over `children` nodes. */
typedef struct {
    u64 first_parent, first_child;
    u32 children;
    u32 levels;
    u32 joins; /* bit l: the nodes of the l-th new level hold hashes of rows, to be brought in */
} zk_climb;

#endif
