#include "trees.h"

#include <stdlib.h>

enum { OPENINGS = 4 };

static bool add_hashers(trial *t, const zkiln_poseidon **on_device, const zkiln_poseidon **on_host,
                        uint32_t arity)
{
    const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_NEPTUNE, .arity = arity};

    if (arity == 0)
        return true;
    *on_device = trial_hasher(t, t->device, &params);
    *on_host = *on_device ? trial_hasher(t, NULL, &params) : NULL;
    return *on_host != NULL;
}

bool trial_tree_begin(trial *t, trial_tree *source, tree_kind kind)
{
    const zkiln_merkle_params params = {.scheme = kind.scheme,
                                        .discarded_levels = kind.discarded_levels};
    const zkiln_field field = kind.scheme ? zkiln_merkle_describe(kind.scheme)->field
                                          : zkiln_poseidon_describe(ZKILN_POSEIDON_NEPTUNE)->field;

    *source = (trial_tree){params, params, .field = zkiln_field_describe(field)};
    return add_hashers(t, &source->params.hasher, &source->host_params.hasher, kind.arity) &&
           add_hashers(t, &source->params.column_hasher, &source->host_params.column_hasher,
                       kind.layers);
}

bool trial_tree_check(trial *t, const trial_tree *source, const zkiln_merkle *tree,
                      const void *root)
{
    const uint64_t height = source->matrices[0].height;
    uint32_t indices[OPENINGS];
    uint64_t width = 0;
    zkiln_merkle_sizes sizes;

    for (uint64_t i = 0; i < OPENINGS; i++)
        indices[i] = (uint32_t)((height - 1) * i / (OPENINGS - 1));
    for (size_t i = 0; i < source->count; i++)
        width += source->matrices[i].width;
    if (!trial_ok(t, zkiln_merkle_measure(&sizes, &source->params, height, &t->error)))
        return false;

    /* Too often for the trial to hold. */
    void *rows = calloc(OPENINGS * width + 1, source->field->bytes);
    void *paths = calloc(OPENINGS * sizes.path_digests + 1, sizes.digest_bytes);
    const zkiln_merkle_openings openings = {
        .indices = zkiln_host_view(indices, OPENINGS, ZKILN_FORM_PLAIN),
        .rows = zkiln_host_view(rows, OPENINGS * width, ZKILN_FORM_PLAIN),
        .paths = zkiln_host_view(paths, OPENINGS * sizes.path_digests, ZKILN_FORM_MONTGOMERY)};
    const bool verified =
        trial_expect(t, rows && paths, "the host has no memory for the openings") &&
        trial_ok(t, zkiln_merkle_open(tree, &openings, source->matrices, source->count, &t->options,
                                      &t->error)) &&
        trial_expect_status(
            t,
            zkiln_merkle_verify(&source->host_params, zkiln_host_view(root, 1, ZKILN_FORM_PLAIN),
                                &openings, source->matrices, source->count, &t->error),
            ZKILN_OK, "verifying its openings");
    free(rows);
    free(paths);
    return verified;
}
