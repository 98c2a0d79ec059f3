/* Matrices for a Merkle tree, with the model's tree over them. The scope owns everything.
 *
 * Where a function takes a `variant`, that picks the places, forms and layouts of the operands.
 */
#ifndef TESTS_SUITES_TREE_PROBLEM_H
#define TESTS_SUITES_TREE_PROBLEM_H

#include "tests/model/merkle.h"
#include "values.h"

enum { MAX_MATRICES = 11 };

typedef struct tree_problem {
    zkiln_merkle_params params;
    tree_hashes hashes;
    size_t count;
    model_matrix values[MAX_MATRICES]; /* with a row for each leaf */
    size_t leaves, width;
    model_tree model;
    zkiln_matrix matrices[MAX_MATRICES];
} tree_problem;

/* With no matrices yet. `layers` is the arity of the column hash, or 0 for none. */
tree_problem scheme_problem(int scheme);
tree_problem poseidon_problem(zkiln_poseidon_preset preset, unsigned arity, unsigned layers);

/* Adds a matrix of random values, and returns them. */
number *add_matrix(tree_problem *p, size_t height, size_t width);

/* Builds the model's tree, and puts the matrices somewhere. */
void solve(tree_problem *p, size_t variant);

/* Rows [first, first + height) of one of the matrices. */
zkiln_matrix place_rows(const tree_problem *p, size_t matrix, size_t first, size_t height,
                        placement where, zkiln_form form, zkiln_major major);
void place_matrices(tree_problem *p, size_t variant);

zkiln_merkle_sizes sizes_of(const tree_problem *p);
void scope_own_tree(zkiln_merkle *tree);
zkiln_merkle *commit_to(const tree_problem *p, const zkiln_options *options);

/* NULL cells make room for an output. */
operand digests_in(placement where, const tree_problem *p, zkiln_form form, const number *cells,
                   size_t count);
const number *model_level(const tree_problem *p, size_t level);

/* A batch, and what the model says that it holds. */
typedef struct tree_openings {
    zkiln_merkle_openings views;
    operand rows, paths;
    number *known_rows, *known_paths;
} tree_openings;

/* With the indices at one place and room for the results at another. */
tree_openings openings_of(const tree_problem *p, const uint64_t *leaves, size_t count,
                          placement indices_in, placement results_in, size_t variant);
void expect_opened(const tree_problem *p, const tree_openings *batch);

/* Requires the model's levels, cap and openings, which must also verify. */
void expect_tree(const tree_problem *p, const zkiln_merkle *tree, size_t variant);

/* solve, commit_to and expect_tree. */
void expect_commitment(tree_problem *p, size_t variant);

/* tree_rules.c and large_tree.c: tests that each suite runs on its own kinds of tree. */
enum { POSEIDON_TREES, MATRIX_TREES };
void add_tree_rule_tests(TCase *tests, int kinds);
void add_large_tree_tests(TCase *tests, int kinds);

#endif
