/* Merkle trees in a trial, which are checked by verifying openings on the host. */
#ifndef CLI_TRIAL_TREES_H
#define CLI_TRIAL_TREES_H

#include "trial.h"

enum { MAX_TREE_MATRICES = 11 };

/** A scheme, or else a tree of neptune's hashes. */
typedef struct tree_kind {
    zkiln_merkle_scheme scheme;
    uint32_t arity;
    uint32_t layers; /* in a column hash; 0 for none */
    uint32_t discarded_levels;
} tree_kind;

typedef struct trial_tree {
    zkiln_merkle_params params, host_params;
    const zkiln_field_info *field; /* of the matrices */
    zkiln_matrix matrices[MAX_TREE_MATRICES];
    size_t count;
} trial_tree;

/** Makes the hashers. The caller then adds the matrices, the tallest first. */
bool trial_tree_begin(trial *t, trial_tree *source, tree_kind kind);

/** Opens leaves from the first to the last, and has the host verify them against the plain root. */
bool trial_tree_check(trial *t, const trial_tree *source, const zkiln_merkle *tree,
                      const void *root);

#endif
