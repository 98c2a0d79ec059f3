#include "merkle.h"

#include <string.h>

#include "poseidon2.h"

static const struct scheme {
    const char *name;
    zkiln_field row_field, cell_field;
    poseidon2_preset rows, nodes;
    size_t rate, cells;
} SCHEMES[] = {
    [ZKILN_MERKLE_SP1_KOALABEAR_16] = {"sp1-koalabear-16", ZKILN_KOALABEAR, ZKILN_KOALABEAR,
                                       SP1_KOALABEAR_16, SP1_KOALABEAR_16, 8, 8},
    [ZKILN_MERKLE_SP1_KOALABEAR_BN254] = {"sp1-koalabear-bn254", ZKILN_KOALABEAR, ZKILN_BN254_FR,
                                          BN254_3, BN254_3, 2, 1},
    [ZKILN_MERKLE_P3_KOALABEAR_16] = {"p3-koalabear-16", ZKILN_KOALABEAR, ZKILN_KOALABEAR,
                                      P3_KOALABEAR_16, P3_KOALABEAR_16, 8, 8},
    [ZKILN_MERKLE_P3_BABYBEAR_16] = {"p3-babybear-16", ZKILN_BABYBEAR, ZKILN_BABYBEAR,
                                     P3_BABYBEAR_16, P3_BABYBEAR_16, 8, 8},
    [ZKILN_MERKLE_P3_KOALABEAR_24_16] = {"p3-koalabear-24-16", ZKILN_KOALABEAR, ZKILN_KOALABEAR,
                                         P3_KOALABEAR_24, P3_KOALABEAR_16, 16, 8},
    [ZKILN_MERKLE_P3_BABYBEAR_24_16] = {"p3-babybear-24-16", ZKILN_BABYBEAR, ZKILN_BABYBEAR,
                                        P3_BABYBEAR_24, P3_BABYBEAR_16, 16, 8},
    [ZKILN_MERKLE_P3_KOALABEAR_BN254] = {"p3-koalabear-bn254", ZKILN_KOALABEAR, ZKILN_BN254_FR,
                                         BN254_3, BN254_3, 2, 1},
    [ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12] = {"boojum-goldilocks-12", ZKILN_GOLDILOCKS,
                                           ZKILN_GOLDILOCKS, BOOJUM_GOLDILOCKS_12,
                                           BOOJUM_GOLDILOCKS_12, 8, 4},
};

const char *scheme_name(zkiln_merkle_scheme scheme)
{
    return SCHEMES[scheme].name;
}

tree_hashes scheme_hashes(zkiln_merkle_scheme scheme)
{
    return (tree_hashes){.scheme = scheme,
                         .row_field = field_of(SCHEMES[scheme].row_field),
                         .cell_field = field_of(SCHEMES[scheme].cell_field),
                         .cells = SCHEMES[scheme].cells,
                         .arity = 2};
}

tree_hashes poseidon_hashes(const model_poseidon *nodes, const model_poseidon *columns)
{
    return (tree_hashes){.nodes = nodes,
                         .columns = columns,
                         .row_field = nodes->field,
                         .cell_field = nodes->field,
                         .cells = 1,
                         .arity = nodes->width - 1};
}

static void sponge_hash(const tree_hashes *hashes, number *digest, const number *row, size_t length)
{
    const struct scheme *scheme = &SCHEMES[hashes->scheme];
    const size_t packing = scheme->row_field == scheme->cell_field ? 1 : 8;
    const number added = number_of(hashes->scheme == ZKILN_MERKLE_P3_KOALABEAR_BN254);
    number state[POSEIDON2_MAX_WIDTH] = {0};

    for (size_t next = 0; next < length;) {
        for (size_t i = 0; i < scheme->rate; i++) {
            if (next < length || hashes->scheme == ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12)
                state[i] = number_of(0);
            for (unsigned j = 0; j < packing && next < length; j++)
                state[i] =
                    number_add(state[i], number_shift_left(number_add(row[next++], added), 31 * j));
        }
        poseidon2_permute(scheme->rows, state);
    }
    memcpy(digest, state, hashes->cells * sizeof *digest);
}

void tree_hash_row(const tree_hashes *hashes, number *digest, const number *row, size_t length)
{
    if (hashes->scheme)
        sponge_hash(hashes, digest, row, length);
    else if (hashes->columns)
        *digest = poseidon_hash(hashes->columns, ZKILN_DOMAIN_PRESET, row, length);
    else
        *digest = *row;
}

void tree_hash_children(const tree_hashes *hashes, number *digest, const number *children)
{
    number state[POSEIDON2_MAX_WIDTH] = {0};

    if (!hashes->scheme) {
        *digest = poseidon_hash(hashes->nodes, hashes->node_domain, children, hashes->arity);
        return;
    }
    memcpy(state, children, 2 * hashes->cells * sizeof *state);
    poseidon2_permute(SCHEMES[hashes->scheme].nodes, state);
    memcpy(digest, state, hashes->cells * sizeof *digest);
}

size_t tree_join_level(size_t leaves, size_t height)
{
    size_t level = 0;

    for (; leaves > height; level++)
        leaves = (leaves + 1) / 2;
    return level;
}

/* Hashes row `index` of every matrix of this height; false if there is none. */
static bool hash_rows_at(const tree_hashes *hashes, number *digest, const model_matrix *matrices,
                         size_t count, size_t height, size_t index, number *row)
{
    size_t length = 0;
    bool any = false;

    for (const model_matrix *matrix = matrices; matrix < matrices + count; matrix++) {
        any |= matrix->height == height;
        for (size_t j = 0; matrix->height == height && j < matrix->width; j++)
            row[length++] = matrix->elements[index * matrix->width + j];
    }
    if (any)
        tree_hash_row(hashes, digest, row, length);
    return any;
}

void tree_build(model_tree *tree, const tree_hashes *hashes, const model_matrix *matrices,
                size_t count, number *row)
{
    const size_t cells = hashes->cells;
    size_t size = 0;

    for (size_t i = 0; i < count; i++)
        size = matrices[i].height > size ? matrices[i].height : size;
    tree->starts[0] = 0;
    for (size_t level = 0;; level++, size = (size + hashes->arity - 1) / hashes->arity) {
        number *node = tree->nodes + tree->starts[level] * cells;
        const bool padded = hashes->scheme && size > 1 && size % 2 == 1;

        for (size_t i = 0; i < size; i++, node += cells) {
            number pair[2 * MAX_DIGEST_CELLS];

            if (level == 0) {
                hash_rows_at(hashes, node, matrices, count, size, i, row);
                continue;
            }
            tree_hash_children(hashes, node,
                               tree->nodes + (tree->starts[level - 1] + i * hashes->arity) * cells);
            memcpy(pair, node, cells * sizeof *pair);
            if (hash_rows_at(hashes, pair + cells, matrices, count, size, i, row))
                tree_hash_children(hashes, node, pair);
        }
        if (padded)
            memset(node, 0, cells * sizeof *node);
        tree->starts[level + 1] = tree->starts[level] + size + padded;
        tree->depth = level;
        if (size == 1)
            return;
    }
}

void tree_path(const model_tree *tree, const tree_hashes *hashes, number *path, size_t leaf,
               size_t top)
{
    const size_t cells = hashes->cells;

    for (size_t level = 0, node = leaf; level < top; level++, node /= hashes->arity) {
        const size_t eldest = node - node % hashes->arity;

        for (size_t sibling = eldest; sibling < eldest + hashes->arity; sibling++)
            if (sibling != node) {
                memcpy(path, tree->nodes + (tree->starts[level] + sibling) * cells,
                       cells * sizeof *path);
                path += cells;
            }
    }
}
