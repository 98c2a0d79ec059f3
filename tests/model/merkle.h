/* Merkle trees, level by level. A digest is `cells` numbers. */
#ifndef TESTS_MODEL_MERKLE_H
#define TESTS_MODEL_MERKLE_H

#include "poseidon.h"

enum { SCHEME_COUNT = 8, MAX_DIGEST_CELLS = 8, MAX_TREE_LEVELS = 32 };

/* How a tree hashes. */
typedef struct tree_hashes {
    zkiln_merkle_scheme scheme;            /* or 0, and then: */
    const model_poseidon *nodes, *columns; /* without the second, the rows are the leaves */
    zkiln_poseidon_domain node_domain;
    const model_field *row_field, *cell_field;
    size_t cells, arity;
} tree_hashes;

typedef struct model_matrix {
    size_t height, width;
    number *elements; /* by rows */
} model_matrix;

typedef struct model_tree {
    size_t depth;
    /* The digests before each level, and after the root. Levels include their padding. */
    size_t starts[MAX_TREE_LEVELS + 1];
    number *nodes;
} model_tree;

const char *scheme_name(zkiln_merkle_scheme scheme);
tree_hashes scheme_hashes(zkiln_merkle_scheme scheme);
tree_hashes poseidon_hashes(const model_poseidon *nodes, const model_poseidon *columns);

void tree_hash_row(const tree_hashes *hashes, number *digest, const number *row, size_t length);
void tree_hash_children(const tree_hashes *hashes, number *digest, const number *children);

/* The level at which a matrix joins a tree over `leaves`. */
size_t tree_join_level(size_t leaves, size_t height);

/* `tree->nodes` has room for 2 * (leaves + MAX_TREE_LEVELS) digests, and `row` for one row of
 * every matrix. */
void tree_build(model_tree *tree, const tree_hashes *hashes, const model_matrix *matrices,
                size_t count, number *row);

/* Writes the siblings of a leaf in the levels below `top`. */
void tree_path(const model_tree *tree, const tree_hashes *hashes, number *path, size_t leaf,
               size_t top);

#endif
