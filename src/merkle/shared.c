/* A tree on a group. The members build the lower levels over pieces of the rows, and the host
 * collects those. One member then takes them and makes the few levels above. So the tree is an
 * ordinary one of that member, which needs no other to be read or opened. */
#include "src/merkle/tree.h"
#include "src/runtime/share.h"

/* The pieces are made of whole subtrees, of which each member should be able to have this many. */
enum { SUBTREES_PER_MEMBER = 64 };

typedef struct {
    zk_shared shared;
    const zk_tree_shape *shape;
    const zk_outline *outline;
    const zkiln_matrix *matrices;
    uint64_t count;
    uint32_t level; /* of the subtrees' roots */
    uint8_t *image; /* of the tree's buffer up to there; NULL if one member builds it all */
    zkiln_merkle *tree;
} shared_tree;

static zk_host_items host_digests(const shared_tree *t, uint64_t first, uint64_t count)
{
    const uint64_t size = t->shape->digest_bytes;
    return (zk_host_items){t->image ? t->image + first * size : NULL, size, count, size, .rows = 1};
}

static uint64_t step_of(const zk_call *part, zk_shared *shared)
{
    const shared_tree *t = (const shared_tree *)shared;
    return zk_rows_in_step(part->device, t->shape, t->outline->widths[0], true);
}

/* Builds the subtrees of a piece as one tree that ends at their roots, and copies out its levels.
 */
static void run_piece(zk_call *part, const zk_shared *shared, zk_piece *piece)
{
    const shared_tree *t = (const shared_tree *)shared;
    zk_tree_shape shape = *t->shape;
    shape.top = t->level;
    shape.nodes[0] = piece->count;
    for (uint32_t level = 0; level < shape.top; level++)
        shape.nodes[level + 1] = zk_divide_up(shape.nodes[level], shape.arity);
    zkiln_merkle *forest = zk_tree_new(part, &shape);
    if (!forest)
        return;
    forest->first_leaf = piece->first;
    zk_tree_build(part, forest, 0, t->outline, t->matrices, t->count);

    uint64_t first = piece->first / shape.block;
    for (uint32_t level = shape.lowest; level <= shape.top && zk_call_ok(part); level++) {
        zk_call_transfer(
            part, ZK_TO_HOST, forest->buffer->memory,
            zk_level_start(&shape, level) * shape.digest_bytes,
            host_digests(t, zk_level_start(t->shape, level) + first, shape.nodes[level]));
        first /= shape.arity;
    }
    zk_call_wait(part);
    zkiln_merkle_destroy(forest);
}

static void finish_tree(zk_call *part, void *context)
{
    shared_tree *t = context;
    zkiln_merkle *tree = zk_tree_new(part, t->shape);
    if (tree && t->image && zk_tree_allocate(part, tree) && zk_call_take_stream(part, NULL)) {
        const uint64_t first = zk_level_start(t->shape, t->shape->lowest);
        part->options.progress = NULL;
        zk_call_transfer(part, ZK_FROM_HOST, tree->buffer->memory, first * t->shape->digest_bytes,
                         host_digests(t, first, zk_level_start(t->shape, t->level + 1) - first));
    }
    if (tree)
        zk_tree_build(part, tree, t->image ? t->level + 1 : 0, t->outline, t->matrices, t->count);
    if (zk_call_wait(part) && !part->options.estimate)
        t->tree = tree;
    else
        zkiln_merkle_destroy(tree);
}

/* Chooses the highest subtrees of which there are enough, but none below the kept levels. */
static void choose_level(shared_tree *t, uint32_t members)
{
    const zk_tree_shape *shape = t->shape;
    t->level = shape->lowest;
    t->shared.granule = shape->block;
    while (t->level < shape->top &&
           shape->nodes[t->level + 1] >= (uint64_t)SUBTREES_PER_MEMBER * members) {
        t->level++;
        t->shared.granule *= shape->arity;
    }
}

zkiln_merkle *zk_tree_share(zk_call *call, const zk_tree_shape *shape, const zk_outline *outline,
                            const zkiln_matrix *matrices, uint64_t count)
{
    shared_tree t = {{.kind = ZK_TREES,
                      .count = outline->height,
                      .slices = 2,
                      .step = step_of,
                      .run = run_piece},
                     shape,
                     outline,
                     matrices,
                     .count = count};
    /* Any member may be left to build it all. The estimate also refuses a tree that fits on none.
     */
    uint64_t *wanted = call->options.estimate;
    uint64_t bytes = 0;
    call->options.estimate = wanted ? wanted : &bytes;
    zk_on_each_member(call, finish_tree, &t);
    call->options.estimate = wanted;
    if (!zk_call_working(call))
        return NULL;

    choose_level(&t, call->device->members->count);
    const zk_host_items image = host_digests(&t, 0, zk_level_start(shape, t.level + 1));
    /* For less than a step, the digests' way through the host would cost more than is gained. */
    const uint64_t max_chunk = call->options.max_chunk;
    if (outline->height > (max_chunk ? max_chunk : step_of(call, &t.shared))) {
        t.image = zk_pending_create(&call->outcome, call->device, image);
        zk_share(call, &t.shared);
    }
    if (zk_call_ok(call))
        zk_on_first_member(call, finish_tree, &t);
    if (t.image) {
        zk_lend_stream(call);
        zk_pending_end(call->stream, t.image, image, false);
    }
    return t.tree;
}
