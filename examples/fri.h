/* A proof that the columns of a committed matrix over KoalaBear are polynomials of low degree. */
#ifndef EXAMPLES_FRI_H
#define EXAMPLES_FRI_H

#include <stdbool.h>
#include <zkiln.h>

enum { MODULUS = 0x7f000001, MAX_LOG_ROWS = 23, MAX_COLUMNS = 256, QUERIES = 100, GRIND_BITS = 16 };

#define CHALLENGER ZKILN_P3_DUPLEX_KOALABEAR
#define TREE_PARAMS (&(zkiln_merkle_params){.scheme = ZKILN_MERKLE_P3_KOALABEAR_16})

/* All elements of a proof are plain. */
typedef struct {
    uint32_t c[4];
} quartic;
typedef uint32_t digest[8];

/* A tree, with the row and the path of each query. */
typedef struct {
    digest root;
    uint32_t rows[QUERIES * MAX_COLUMNS];
    digest paths[QUERIES * (MAX_LOG_ROWS + 1)];
} opened_tree;

typedef struct {
    quartic constant; /* what the last round folds to */
    uint32_t witness;
    /* Tree 0 has the matrix, extended to twice its rows. Tree r has the pairs that round r folds.
     */
    opened_tree trees[MAX_LOG_ROWS + 1];
} fri_proof;

/* The shape of what tree r commits to. It has no elements yet. */
static inline zkiln_matrix tree_shape(uint32_t log_rows, uint32_t columns, uint32_t r)
{
    return (zkiln_matrix){.height = UINT64_C(2) << log_rows >> r,
                          .width = r == 0 ? columns : 2 * sizeof(quartic) / sizeof(uint32_t),
                          .major = ZKILN_ROW_MAJOR};
}

/* fri_verifier.c */
bool fri_verify(const fri_proof *proof, uint32_t log_rows, uint32_t columns);

#endif
