/* The shape of a tree and of its matrices, checked. The prover and the verifier share these. */
#ifndef ZK_MERKLE_SHAPE_H
#define ZK_MERKLE_SHAPE_H

#include "src/hash/poseidon.h"
#include "src/merkle/scheme.h"

enum { ZK_MAX_DEPTH = 40 };

typedef struct {
    /* The nodes are hashed by one of the first two, and the rows by the first or the third. */
    const zk_scheme *scheme;
    const zkiln_poseidon *hasher, *column_hasher;
    bool rows_are_leaves;

    const zk_field *row_field, *cell_field;
    uint32_t cells, digest_bytes;
    uint32_t arity;
    uint32_t log_leaf_rows;
    uint32_t lowest, top;             /* the kept levels */
    uint64_t block;                   /* the leaves under a node of the lowest */
    uint64_t nodes[ZK_MAX_DEPTH + 1]; /* in each level up to the top */
} zk_tree_shape;

/* What a tree must know of a list of matrices. */
typedef struct {
    uint64_t height;                   /* of the tallest, in leaves */
    uint64_t levels;                   /* bit l: a matrix joins at level l */
    uint32_t widths[ZK_MAX_DEPTH + 1]; /* elements of an opened row, at each level */
    uint32_t width;                    /* and in all */
} zk_outline;

bool zk_tree_shape_of(zk_outcome *outcome, zk_tree_shape *shape, const zkiln_merkle_params *params,
                      uint64_t height);

/* Checks the heights and widths of a list. */
bool zk_outline_of(zk_outcome *outcome, zk_outline *outline, uint32_t log_leaf_rows,
                   const zkiln_matrix *matrices, uint64_t count);

/* Both of those, for the matrices of a whole tree. */
bool zk_tree_shape_over(zk_outcome *outcome, zk_tree_shape *shape, zk_outline *outline,
                        const zkiln_merkle_params *params, const zkiln_matrix *matrices,
                        uint64_t count);

/* Refuses matrices that this kind of tree cannot take. */
bool zk_outline_suits(zk_outcome *outcome, const zk_outline *outline, const zk_tree_shape *shape);

/* The level at which a matrix of `height` leaves joins. */
uint32_t zk_join_level(const zk_outline *outline, uint64_t height);

/* The digests that a caller sees in a level: its nodes, and any padding. */
uint64_t zk_level_digests(const zk_tree_shape *shape, uint32_t level);

static inline uint32_t zk_path_digests(const zk_tree_shape *shape)
{
    return shape->top * (shape->arity - 1);
}

/* The operands of a batch of openings, by these numbers. */
enum { ZK_INDICES, ZK_OPENED_ROWS, ZK_PATHS, ZK_OPENING_OPERANDS };

/* Checks a batch, whose rows and paths have the given access. */
bool zk_operands_of_openings(zk_call *call, zk_operand *operands,
                             const zkiln_merkle_openings *openings, uint32_t access,
                             const zk_tree_shape *shape, const zk_outline *outline);

#endif
