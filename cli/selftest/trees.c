/* Merkle trees on the device, against the host's verifier. */
#include <string.h>

#include "../trial/trees.h"
#include "selftest.h"

enum { DIGEST_BYTES = 32, MAX_ELEMENTS = 512 };

/* Adds a matrix whose elements count up from 0 as they lie in memory. */
static bool add_matrix(trial *t, trial_tree *source, uint64_t height, uint64_t width,
                       zkiln_major major)
{
    const size_t size = source->field->bytes;
    uint8_t elements[MAX_ELEMENTS * DIGEST_BYTES] = {0};

    for (uint32_t i = 0; i < height * width; i++)
        memcpy(elements + i * size, &i, sizeof i);

    zkiln_buffer *buffer = trial_buffer(t, elements, height * width * size);
    source->matrices[source->count++] =
        (zkiln_matrix){zkiln_buffer_view(buffer, 0, height * width, ZKILN_FORM_PLAIN), height,
                       width, .major = major};
    return buffer != NULL;
}

static bool check_tree(trial *t, const trial_tree *source, uint8_t *root)
{
    zkiln_merkle *tree = NULL;
    const bool right =
        trial_ok(t, zkiln_merkle_commit(t->device, &tree, &source->params, source->matrices,
                                        source->count, &t->options, &t->error)) &&
        trial_ok(t, zkiln_merkle_cap(tree, zkiln_host_view(root, 1, ZKILN_FORM_PLAIN), &t->options,
                                     &t->error)) &&
        trial_tree_check(t, source, tree, root);

    zkiln_merkle_destroy(tree);
    return right;
}

/* On a stream the commitment is a kernel's, and otherwise the host's. */
static bool check_commitment(trial *t, zkiln_merkle_scheme scheme, const uint8_t *root)
{
    uint8_t commitments[2][DIGEST_BYTES] = {{0}};
    zkiln_options options[2] = {t->options, t->options};
    bool done = trial_ok(t, zkiln_stream_create(t->device, &options[0].stream, NULL, &t->error));

    for (size_t i = 0; done && i < COUNT_OF(options); i++)
        done = trial_ok(
            t, zkiln_merkle_sp1_commitment(
                   t->device, scheme, zkiln_host_view(commitments[i], 1, ZKILN_FORM_PLAIN),
                   zkiln_host_view(root, 1, ZKILN_FORM_PLAIN), 5, 30, &options[i], &t->error));
    zkiln_stream_destroy(options[0].stream);
    return done &&
           trial_expect_items(t, "commitments", commitments[0], commitments[1], 1, DIGEST_BYTES);
}

static bool check_scheme(trial *t, zkiln_merkle_scheme scheme)
{
    const bool sp1 =
        scheme == ZKILN_MERKLE_SP1_KOALABEAR_16 || scheme == ZKILN_MERKLE_SP1_KOALABEAR_BN254;
    trial_tree source;
    uint8_t root[DIGEST_BYTES];

    return trial_tree_begin(t, &source, (tree_kind){.scheme = scheme}) &&
           add_matrix(t, &source, 21, 19, ZKILN_COLUMN_MAJOR) &&
           add_matrix(t, &source, 6, 3, ZKILN_ROW_MAJOR) &&
           add_matrix(t, &source, 21, 11, ZKILN_ROW_MAJOR) && check_tree(t, &source, root) &&
           (!sp1 || check_commitment(t, scheme, root));
}

static bool check_column_tree(trial *t)
{
    trial_tree source;
    uint8_t root[DIGEST_BYTES];

    return trial_tree_begin(t, &source,
                            (tree_kind){.arity = 8, .layers = 11, .discarded_levels = 1}) &&
           add_matrix(t, &source, 64, 4, ZKILN_COLUMN_MAJOR) &&
           add_matrix(t, &source, 64, 7, ZKILN_ROW_MAJOR) && check_tree(t, &source, root);
}

void selftest_trees(suite *checks)
{
    for (zkiln_merkle_scheme scheme = 1; zkiln_merkle_describe(scheme); scheme++)
        if (check_begin(checks, "merkle %s", zkiln_merkle_describe(scheme)->name))
            check_end(checks, check_scheme(&checks->current, scheme));
    if (check_begin(checks, "merkle neptune column tree"))
        check_end(checks, check_column_tree(&checks->current));
}
