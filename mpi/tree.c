/* Building a tree: each rank its subtrees, and then all of them the levels above. */
#include "tree.h"

#include <limits.h>
#include <stdlib.h>

#include "card.h"

zkiln_status zkiln_mpi_merkle_rows(MPI_Comm comm, zkiln_range *rows,
                                   const zkiln_merkle_params *params, const zkiln_matrix *shapes,
                                   uint64_t count, zkiln_error *error)
{
    zk_collective call;

    zk_collective_begin(&call, comm, __func__, NULL);
    zkiln_mpi_merkle tree = {.size = call.size};
    if (zk_collective_require(&call, rows, "rows") &&
        ZK_ATTEMPT(&call, zkiln_merkle_divide(&tree.split, params, shapes, count,
                                              (uint64_t)call.size, &call.details)))
        for (uint64_t i = 0; i < count; i++)
            rows[i] = zkiln_merkle_split_rows(&tree.split, shapes[i].height,
                                              zk_subtrees_of(&tree, call.rank));
    return zk_collective_end(&call, error);
}

zkiln_matrix *zk_slices_for(zk_collective *call, const zkiln_mpi_merkle *tree,
                            const zkiln_matrix *matrices, uint64_t count)
{
    if (count != tree->count)
        zk_collective_refuse(call, "count: %" PRIu64 " matrices, but the tree has %" PRIu64, count,
                             tree->count);
    if (!zk_collective_require(call, matrices, "matrices"))
        return NULL;
    for (uint64_t i = 0; i < count && zk_collective_ok(call); i++) {
        const zkiln_matrix *given = &matrices[i], *shape = &tree->shapes[i];
        const uint64_t rows = zkiln_merkle_split_rows(&tree->split, shape->height, tree->own).count;

        if (given->height != rows || given->width != shape->width ||
            given->elements.count != rows * shape->width)
            zk_collective_refuse(call,
                                 "matrices[%" PRIu64 "]: this rank must hold %" PRIu64
                                 " rows of %" PRIu64 " elements; see zkiln_mpi_merkle_rows",
                                 i, rows, shape->width);
    }
    return zk_collective_allocate(call, tree->count + tree->width, sizeof(zkiln_matrix));
}

uint64_t zk_slice(zkiln_matrix *slices, const zkiln_mpi_merkle *tree, const zkiln_matrix *matrices,
                  uint64_t subtree)
{
    zkiln_matrix *slice = slices;

    for (uint64_t i = 0; i < tree->count; i++) {
        const zkiln_matrix *held = &matrices[i];
        const uint64_t height = tree->shapes[i].height;
        const zkiln_range rows =
            zkiln_merkle_split_rows(&tree->split, height, (zkiln_range){subtree, 1});
        const uint64_t skipped =
            rows.first - zkiln_merkle_split_rows(&tree->split, height, tree->own).first;
        const uint64_t stride = held->elements.stride ? held->elements.stride : tree->element_bytes;
        /* Some of the rows of a column-major matrix are not one matrix, but one for each column. */
        const bool by_columns =
            held->major == ZKILN_COLUMN_MAJOR && rows.count < held->height && held->width > 1;

        for (uint64_t column = 0; column < (by_columns ? held->width : 1); column++, slice++) {
            *slice = *held;
            slice->height = rows.count;
            slice->width = by_columns ? 1 : held->width;
            slice->elements.count = slice->height * slice->width;
            slice->elements.offset += (column * held->height + skipped * slice->width) * stride;
        }
    }
    return (uint64_t)(slice - slices);
}

static uint64_t element_bytes(const zkiln_mpi_merkle *tree)
{
    const zkiln_merkle_scheme_info *scheme = zkiln_merkle_describe(tree->params.scheme);

    if (!scheme)
        return tree->sizes.digest_bytes;
    const bool of_cells = tree->params.flags & ZKILN_MERKLE_ROWS_ARE_DIGESTS;
    return zkiln_field_describe(of_cells ? scheme->cell_field : scheme->field)->bytes;
}

static bool plan(zk_collective *call, zkiln_mpi_merkle *tree, const zkiln_merkle_params *params,
                 const zkiln_matrix *shapes, uint64_t count)
{
    if (!ZK_ATTEMPT(call, zkiln_merkle_divide(&tree->split, params, shapes, count,
                                              (uint64_t)call->size, &call->details)) ||
        !ZK_ATTEMPT(call,
                    zkiln_merkle_measure(&tree->sizes, params, tree->split.leaves, &call->details)))
        return false;
    if (tree->split.subtrees > INT_MAX)
        return zk_collective_refuse(call, "cap_height: the limit is 2^31 - 1 digests in the cap");
    tree->rank = call->rank;
    tree->size = call->size;
    tree->params = *params;
    tree->count = count;
    tree->element_bytes = element_bytes(tree);
    tree->own = zk_subtrees_of(tree, call->rank);
    tree->shapes = zk_collective_allocate(call, count, sizeof *shapes);
    tree->subtrees = zk_collective_allocate(call, tree->own.count, sizeof(zkiln_merkle *));
    tree->roots = zk_collective_allocate(call, tree->split.subtrees, tree->sizes.digest_bytes);

    ZK_SHARE(call, params->scheme);
    ZK_SHARE(call, params->flags);
    ZK_SHARE(call, tree->split);
    ZK_SHARE(call, tree->sizes);
    for (uint64_t i = 0; i < count && tree->shapes; i++) {
        tree->shapes[i] = (zkiln_matrix){.height = shapes[i].height, .width = shapes[i].width};
        tree->width += shapes[i].width << params->log_leaf_rows;
        ZK_SHARE(call, shapes[i].height);
        ZK_SHARE(call, shapes[i].width);
    }
    return zk_collective_ok(call);
}

typedef struct {
    const zkiln_options *options;
    uint64_t built, count; /* of this rank's subtrees */
} watcher;

static void show_progress(void *context, uint64_t done, uint64_t total)
{
    const watcher *w = context;

    w->options->progress(w->options->progress_context, w->built * total + done, w->count * total);
}

static void build(zk_collective *call, zkiln_device *device, zkiln_mpi_merkle *tree,
                  const zkiln_matrix *matrices, zkiln_matrix *slices)
{
    const zkiln_merkle_params params = zk_subtree_params(tree);
    const zkiln_options on_stream = {.stream = call->options.stream};
    watcher w = {&call->options, .count = tree->own.count};
    zkiln_options options = call->options;

    options.progress = options.progress ? show_progress : NULL;
    options.progress_context = &w;
    zk_collective_heed_cancel(call);
    for (; w.built < w.count && zk_collective_ok(call); w.built++) {
        const uint64_t subtree = tree->own.first + w.built;
        const uint8_t *root = tree->roots + subtree * tree->sizes.digest_bytes;
        zkiln_merkle **built = &tree->subtrees[w.built];

        if (ZK_ATTEMPT(call, zkiln_merkle_commit(device, built, &params, slices,
                                                 zk_slice(slices, tree, matrices, subtree),
                                                 &options, &call->details)))
            call->status = zkiln_merkle_cap(*built, zkiln_host_view(root, 1, ZKILN_FORM_MONTGOMERY),
                                            &on_stream, &call->details);
    }
}

/* Hashers cannot be compared, but the caps that they give can. */
static void join(zk_collective *call, const zkiln_mpi_merkle *tree, zkiln_view cap)
{
    const uint64_t digest_bytes = tree->sizes.digest_bytes;
    int *counts = zk_collective_allocate(call, (uint64_t)call->size, sizeof *counts);
    int *starts = zk_collective_allocate(call, (uint64_t)call->size, sizeof *starts);

    if (zk_collective_agree(call)) {
        for (int rank = 0; rank < call->size; rank++) {
            counts[rank] = (int)zk_subtrees_of(tree, rank).count;
            starts[rank] = (int)zk_subtrees_of(tree, rank).first;
        }
        zk_collective_gather(call, tree->roots, digest_bytes, counts, starts);
    }
    if (ZK_ATTEMPT(call, zkiln_merkle_join(&tree->params, &tree->split, cap, NULL,
                                           zk_roots_of(tree), &call->details)))
        for (uint64_t i = 0; i < cap.count; i++)
            zk_collective_share(call, zk_item_of(cap, i, digest_bytes), digest_bytes);
    free(counts);
    free(starts);
}

zkiln_status zkiln_mpi_merkle_commit(MPI_Comm comm, zkiln_device *device, zkiln_mpi_merkle **tree,
                                     zkiln_view cap, const zkiln_merkle_params *params,
                                     const zkiln_matrix *shapes, const zkiln_matrix *matrices,
                                     uint64_t count, const zkiln_options *options,
                                     zkiln_error *error)
{
    zk_collective call;
    zk_card card = {0};
    zkiln_matrix *slices = NULL;

    zk_collective_begin(&call, comm, __func__, options);
    zkiln_mpi_merkle *made = zk_collective_allocate(&call, 1, sizeof *made);
    if (zk_collective_require(&call, tree, "tree") &&
        zk_collective_require(&call, device, "device") && made &&
        plan(&call, made, params, shapes, count))
        slices = zk_slices_for(&call, made, matrices, count);
    if (zk_card_agree(&call, &card, device) && slices) {
        zk_card_take(&call, &card);
        build(&call, device, made, matrices, slices);
        zk_card_pass(&call, &card, false);
        join(&call, made, cap);
    }
    if (!zk_collective_agree(&call)) {
        zkiln_mpi_merkle_destroy(made);
        made = NULL;
    }
    if (tree)
        *tree = made;
    zk_card_release(&card);
    free(slices);
    return zk_collective_end(&call, error);
}

void zkiln_mpi_merkle_destroy(zkiln_mpi_merkle *tree)
{
    if (!tree)
        return;
    for (uint64_t i = 0; tree->subtrees && i < tree->own.count; i++)
        zkiln_merkle_destroy(tree->subtrees[i]);
    free(tree->subtrees);
    free(tree->shapes);
    free(tree->roots);
    free(tree);
}
