/* Opening a tree. The batch is sorted by subtree, so that each rank fills one run of it. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "tree.h"

typedef struct {
    uint64_t leaf;     /* within its subtree */
    uint64_t position; /* in the caller's batch */
} query;

typedef struct {
    zk_collective call;
    const zkiln_mpi_merkle *tree;
    const zkiln_merkle_openings *openings;
    uint64_t row_bytes, path_bytes; /* of one opening, with its path up to the cut */

    /* In the sorted order. A subtree's paths are packed, so a short one leaves a gap after them. */
    query *queries;
    uint8_t *rows, *paths;
    uint64_t *firsts;     /* of each subtree's queries, and then their number */
    int *counts, *starts; /* of each rank's */
} batch;

static uint64_t leaf_at(const zkiln_merkle_openings *openings, uint64_t position)
{
    const size_t size = openings->indices.size == 8 ? 8 : 4;
    uint64_t index = 0;

    memcpy(&index, zk_item_of(openings->indices, position, size), size);
    return index >> openings->index_shift;
}

static uint64_t path_digests_of(const zkiln_mpi_merkle *tree, uint64_t subtree)
{
    const zkiln_merkle_params params = zk_subtree_params(tree);
    const uint64_t rest = tree->split.leaves - subtree * tree->split.subtree_leaves;
    zkiln_merkle_sizes sizes = {0};

    zkiln_merkle_measure(&sizes, &params, zk_mpi_smaller(rest, tree->split.subtree_leaves), NULL);
    return sizes.path_digests;
}

static bool check_rows(batch *b)
{
    static const zkiln_view zero;
    const zkiln_view *rows = &b->openings->rows;
    const uint64_t count = b->openings->indices.count * b->tree->width;
    const uint64_t size = b->tree->element_bytes;

    if (rows->place == ZKILN_PLACE_HOST && (rows->data || count == 0) && rows->count == count &&
        (rows->stride == 0 || rows->stride >= size) && (rows->size == 0 || rows->size == size) &&
        memcmp(rows->reserved, zero.reserved, sizeof zero.reserved) == 0)
        return true;
    return zk_collective_refuse(
        &b->call, "rows: must be %" PRIu64 " elements of %" PRIu64 " bytes in host memory", count,
        size);
}

/* Fills in the paths above the subtrees, which also checks the indices and the view of paths. */
static bool complete_paths(batch *b)
{
    const zkiln_mpi_merkle *tree = b->tree;
    zk_collective *call = &b->call;
    void *cap = zk_collective_allocate(call, tree->sizes.cap_digests, tree->sizes.digest_bytes);
    const bool completed = ZK_ATTEMPT(
        call, zkiln_merkle_join(&tree->params, &tree->split,
                                zkiln_host_view(cap, tree->sizes.cap_digests, ZKILN_FORM_PLAIN),
                                b->openings, zk_roots_of(tree), &call->details));

    free(cap);
    return completed;
}

/* A counting sort. */
static void sort(batch *b)
{
    const zkiln_merkle_split *split = &b->tree->split;
    const uint64_t count = b->openings->indices.count;

    for (uint64_t i = 0; i < count; i++)
        b->firsts[leaf_at(b->openings, i) / split->subtree_leaves]++;
    for (uint64_t subtree = 1; subtree <= split->subtrees; subtree++)
        b->firsts[subtree] += b->firsts[subtree - 1];
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t leaf = leaf_at(b->openings, i);

        b->queries[--b->firsts[leaf / split->subtree_leaves]] =
            (query){leaf % split->subtree_leaves, i};
        ZK_SHARE(&b->call, leaf);
    }
    for (int rank = 0; rank < b->call.size; rank++) {
        const zkiln_range subtrees = zk_subtrees_of(b->tree, rank);

        b->starts[rank] = (int)b->firsts[subtrees.first];
        b->counts[rank] = (int)b->firsts[subtrees.first + subtrees.count] - b->starts[rank];
    }
}

static bool prepare(batch *b)
{
    const zkiln_mpi_merkle *tree = b->tree;
    const uint64_t count = b->openings->indices.count;
    zk_collective *call = &b->call;

    if (tree->rank != call->rank || tree->size != call->size)
        return zk_collective_refuse(call, "comm: its ranks are not those that built the tree");
    if (count > INT_MAX)
        return zk_collective_refuse(
            call, "indices: the count is %" PRIu64 ", and the limit is 2^31 - 1", count);
    if (!check_rows(b) || !complete_paths(b))
        return false;

    zk_collective_share(call, tree->roots, tree->split.subtrees * tree->sizes.digest_bytes);
    ZK_SHARE(call, b->openings->rows.form);
    ZK_SHARE(call, b->openings->paths.form);
    b->row_bytes = tree->width * tree->element_bytes;
    b->path_bytes = path_digests_of(tree, 0) * tree->sizes.digest_bytes;
    b->queries = zk_collective_allocate(call, count, sizeof *b->queries);
    b->rows = zk_collective_allocate(call, count, b->row_bytes);
    b->paths = zk_collective_allocate(call, count, b->path_bytes);
    b->firsts = zk_collective_allocate(call, tree->split.subtrees + 1, sizeof *b->firsts);
    b->counts = zk_collective_allocate(call, (uint64_t)call->size, sizeof *b->counts);
    b->starts = zk_collective_allocate(call, (uint64_t)call->size, sizeof *b->starts);
    if (!zk_collective_ok(call))
        return false;
    sort(b);
    return true;
}

static void open_own(batch *b, const zkiln_matrix *matrices, zkiln_matrix *slices)
{
    const zkiln_mpi_merkle *tree = b->tree;
    zk_collective *call = &b->call;

    call->options.progress = NULL;
    zk_collective_heed_cancel(call);
    for (uint64_t i = 0; i < tree->own.count && zk_collective_ok(call); i++) {
        const uint64_t subtree = tree->own.first + i;
        const uint64_t first = b->firsts[subtree], count = b->firsts[subtree + 1] - first;
        zkiln_merkle_openings own = {
            .indices = zkiln_host_view(&b->queries[first], count, ZKILN_FORM_PLAIN),
            .rows = zkiln_host_view(b->rows + first * b->row_bytes, count * tree->width,
                                    b->openings->rows.form),
            .paths =
                zkiln_host_view(b->paths + first * b->path_bytes,
                                count * path_digests_of(tree, subtree), b->openings->paths.form)};

        own.indices.size = sizeof b->queries->leaf;
        own.indices.stride = sizeof *b->queries;
        if (count > 0)
            call->status = zkiln_merkle_open(tree->subtrees[i], &own, slices,
                                             zk_slice(slices, tree, matrices, subtree),
                                             &call->options, &call->details);
    }
}

/* Copies packed items into a view, and returns their end. */
static const uint8_t *store(zkiln_view to, uint64_t first, const uint8_t *items, uint64_t count,
                            uint64_t size)
{
    for (uint64_t i = 0; i < count; i++, items += size)
        memcpy(zk_item_of(to, first + i, size), items, size);
    return items;
}

static void hand_over(const batch *b)
{
    const zkiln_mpi_merkle *tree = b->tree;
    const uint8_t *row = b->rows;

    for (uint64_t subtree = 0; subtree < tree->split.subtrees; subtree++) {
        const uint64_t digests = path_digests_of(tree, subtree);
        const uint8_t *path = b->paths + b->firsts[subtree] * b->path_bytes;

        for (uint64_t i = b->firsts[subtree]; i < b->firsts[subtree + 1]; i++) {
            const uint64_t position = b->queries[i].position;

            row = store(b->openings->rows, position * tree->width, row, tree->width,
                        tree->element_bytes);
            path = store(b->openings->paths, position * tree->sizes.path_digests, path, digests,
                         tree->sizes.digest_bytes);
        }
    }
}

zkiln_status zkiln_mpi_merkle_open(MPI_Comm comm, const zkiln_mpi_merkle *tree,
                                   const zkiln_merkle_openings *openings,
                                   const zkiln_matrix *matrices, uint64_t count,
                                   const zkiln_options *options, zkiln_error *error)
{
    batch b = {.tree = tree, .openings = openings};
    zk_collective *call = &b.call;
    zkiln_matrix *slices = NULL;

    zk_collective_begin(call, comm, __func__, options);
    if (zk_collective_require(call, tree, "tree") &&
        zk_collective_require(call, openings, "openings") && prepare(&b))
        slices = zk_slices_for(call, tree, matrices, count);
    if (slices)
        open_own(&b, matrices, slices);
    if (zk_collective_agree(call) && slices &&
        zk_collective_gather(call, b.rows, b.row_bytes, b.counts, b.starts) &&
        zk_collective_gather(call, b.paths, b.path_bytes, b.counts, b.starts))
        hand_over(&b);
    free(slices);
    free(b.queries);
    free(b.rows);
    free(b.paths);
    free(b.firsts);
    free(b.counts);
    free(b.starts);
    return zk_collective_end(call, error);
}
