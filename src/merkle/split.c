/* Cutting a tree into subtrees, and hashing the levels above their roots. */
#include "src/merkle/gather.h"
#include "src/merkle/shape.h"
#include "zkiln/merge.h"

#include <stdlib.h>

static uint64_t leaves_under(const zk_tree_shape *shape, uint32_t level)
{
    uint64_t leaves = 1;
    while (level-- > 0)
        leaves *= shape->arity;
    return leaves;
}

/* The level of a subtree's own root. That of a short last one may lie below the cut. */
static uint32_t root_level(const zk_tree_shape *shape, uint32_t cut, uint64_t subtree)
{
    const uint64_t leaves = shape->nodes[0] - subtree * leaves_under(shape, cut);
    uint32_t level = 0;
    while (level < cut && leaves_under(shape, level) < leaves)
        level++;
    return level;
}

/* Whether each subtree has its rows of every matrix, and keeps its root. */
static bool can_cut(const zk_tree_shape *shape, const zk_outline *outline, uint32_t discarded,
                    uint32_t level)
{
    const uint32_t shallowest = root_level(shape, level, shape->nodes[level] - 1);
    return level >= discarded && outline->levels >> shallowest <= 1;
}

static bool is_even(const zk_tree_shape *shape, uint32_t level, uint64_t parts)
{
    const uint64_t most = zk_divide_up(shape->nodes[level], parts) * leaves_under(shape, level);
    const uint64_t due = zk_divide_up(shape->nodes[0], parts);
    return zk_smaller(most, shape->nodes[0]) <= due + due / 8;
}

zkiln_status zkiln_merkle_divide(zkiln_merkle_split *split, const zkiln_merkle_params *params,
                                 const zkiln_matrix *shapes, uint64_t count, uint64_t parts,
                                 zkiln_error *error)
{
    zk_outcome outcome = {0};
    zk_tree_shape shape;
    zk_outline outline;
    if (parts == 0)
        zk_record(&outcome, ZKILN_ERR_ARGUMENT, "parts: there must be at least one");
    if (!zk_require(&outcome, split, "split") || parts == 0 ||
        !zk_tree_shape_over(&outcome, &shape, &outline, params, shapes, count))
        return zk_conclude(&outcome, error);

    uint32_t level = shape.top;
    if (!can_cut(&shape, &outline, params->discarded_levels, level))
        zk_record(&outcome, ZKILN_ERR_ARGUMENT,
                  "cap_height: a matrix joins above a subtree of the cap, so the tree has no cut");
    while (level > 0 && !is_even(&shape, level, parts) &&
           can_cut(&shape, &outline, params->discarded_levels, level - 1))
        level--;
    if (zk_ok(&outcome))
        *split = (zkiln_merkle_split){shape.nodes[0], shape.nodes[level],
                                      leaves_under(&shape, level), level, shape.log_leaf_rows};
    return zk_conclude(&outcome, error);
}

zkiln_range zkiln_merkle_split_rows(const zkiln_merkle_split *split, uint64_t height,
                                    zkiln_range subtrees)
{
    const zk_outline outline = {.height = split->leaves};
    const uint64_t leaves = zk_smaller(height >> split->log_leaf_rows, split->leaves);
    const uint64_t each = split->subtree_leaves >> zk_join_level(&outline, leaves)
                                                       << split->log_leaf_rows;
    const uint64_t first = zk_smaller(subtrees.first, split->subtrees);
    const uint64_t end = first + zk_smaller(subtrees.count, split->subtrees - first);
    const uint64_t first_row = zk_smaller(first * each, height);
    return (zkiln_range){first_row, zk_smaller(end * each, height) - first_row};
}

/* The levels from the cut to the cap: packed, in Montgomery form, and each with its padding. */
typedef struct {
    zk_outcome *outcome;
    zk_tree_shape shape;
    uint32_t cut;
    uint8_t *levels[ZK_MAX_DEPTH + 1];
} crown;

static zk_grid packed_digests(const crown *top)
{
    return zk_packed_rows(0, 0, top->shape.cell_field, top->shape.cells).grid;
}

static zk_grid digests_of(const crown *top, const zk_operand *operand, uint64_t first)
{
    const zk_rows digests = zk_rows_of_digests(zk_whole_span(operand), top->shape.cells);
    return zk_rows_from(digests, first, 0).grid;
}

static void copy_digests(const crown *top, uint8_t *to, zk_grid to_at, const uint8_t *from,
                         zk_grid from_at, uint64_t count)
{
    const zk_gather gather = {to_at, from_at, .height = count, .rows = (uint32_t)count};
    zk_host_gather_of(top->shape.cell_field)(to, from, NULL, gather);
}

static void compress(const crown *top, uint8_t *parent, const uint8_t *children)
{
    zk_digest pair[2];
    memcpy(pair, children, sizeof pair);
    const zk_digest digest = top->shape.scheme->compress(pair[0], pair[1]);
    memcpy(parent, &digest, sizeof digest);
}

/* In the whole tree, the root of a short last subtree climbs to the cut beside zero digests. */
static void raise_last_root(const crown *top)
{
    const uint64_t last = top->shape.nodes[top->cut] - 1;
    uint8_t *root = top->levels[top->cut] + last * top->shape.digest_bytes;
    for (uint32_t level = root_level(&top->shape, top->cut, last); level < top->cut; level++) {
        uint8_t pair[2 * sizeof(zk_digest)] = {0};
        memcpy(pair, root, sizeof(zk_digest));
        compress(top, root, pair);
    }
}

static void hash_level(const crown *top, uint32_t level)
{
    const zk_tree_shape *shape = &top->shape;
    const uint8_t *children = top->levels[level - 1];
    if (shape->hasher)
        top->outcome->status = zkiln_poseidon_hash(
            shape->hasher,
            zkiln_host_view(top->levels[level], shape->nodes[level], ZKILN_FORM_MONTGOMERY),
            zkiln_host_view(children, shape->nodes[level - 1], ZKILN_FORM_MONTGOMERY), NULL,
            &top->outcome->details);
    for (uint64_t i = 0; shape->scheme && i < shape->nodes[level]; i++)
        compress(top, top->levels[level] + i * sizeof(zk_digest),
                 children + 2 * i * sizeof(zk_digest));
}

static bool grow(crown *top, const zk_operand *roots)
{
    const zk_tree_shape *shape = &top->shape;
    for (uint32_t level = top->cut; level <= shape->top; level++)
        top->levels[level] =
            zk_allocate(top->outcome, zk_level_digests(shape, level), shape->digest_bytes);
    if (!zk_ok(top->outcome))
        return false;
    copy_digests(top, top->levels[top->cut], packed_digests(top), roots->view.data,
                 digests_of(top, roots, 0), roots->view.count);
    raise_last_root(top);
    for (uint32_t level = top->cut + 1; level <= shape->top && zk_ok(top->outcome); level++)
        hash_level(top, level);
    return zk_ok(top->outcome);
}

static void complete_path(const crown *top, const zk_operand *paths, uint64_t opening,
                          uint64_t leaf)
{
    static const zk_digest zero;
    const zk_tree_shape *shape = &top->shape;
    uint64_t node = leaf / leaves_under(shape, top->cut);
    uint32_t level = root_level(shape, top->cut, node);
    uint64_t next = opening * zk_path_digests(shape) + level * (shape->arity - 1);

    for (; level < top->cut; level++)
        copy_digests(top, paths->view.data, digests_of(top, paths, next++), (const uint8_t *)&zero,
                     packed_digests(top), 1);
    for (; level < shape->top; level++, node /= shape->arity)
        for (uint64_t i = node - node % shape->arity; i / shape->arity == node / shape->arity; i++)
            if (i != node)
                copy_digests(top, paths->view.data, digests_of(top, paths, next++),
                             top->levels[level] + i * shape->digest_bytes, packed_digests(top), 1);
}

static void complete_paths(zk_call *call, const crown *top, const zkiln_merkle_openings *openings)
{
    /* The rows are of no concern here. */
    zkiln_merkle_openings batch = *openings;
    zk_operand operands[ZK_OPENING_OPERANDS];
    batch.rows = zkiln_host_view(NULL, 0, ZKILN_FORM_PLAIN);
    if (!zk_operands_of_openings(call, operands, &batch, ZK_WRITE, &top->shape, &(zk_outline){0}))
        return;

    const zk_queries queries = {zk_operand_layout(&operands[ZK_INDICES]),
                                .shift = batch.index_shift};
    for (uint64_t i = 0; i < batch.indices.count && zk_call_ok(call); i++) {
        const uint64_t leaf = zk_queried_leaf(batch.indices.data, queries, i);
        if (leaf < top->shape.nodes[0])
            complete_path(top, &operands[ZK_PATHS], i, leaf);
        else
            zk_record_fault(top->outcome, i << 8 | ZK_FAULT_LEAF_INDEX);
    }
}

static bool take_split(crown *top, const zkiln_merkle_params *params,
                       const zkiln_merkle_split *split)
{
    const zk_tree_shape *shape = &top->shape;
    if (!zk_require(top->outcome, split, "split") ||
        !zk_tree_shape_of(top->outcome, &top->shape, params, split->leaves))
        return false;
    top->cut = split->level;
    if (top->cut > shape->top || split->subtrees != shape->nodes[top->cut] ||
        split->subtree_leaves != leaves_under(shape, top->cut))
        return zk_refuse(top->outcome, "split: it is not that of a tree with these parameters");
    return split->subtrees < UINT32_MAX ||
           zk_refuse(top->outcome, "split: the limit is 2^32 - 2 subtrees");
}

zkiln_status zkiln_merkle_join(const zkiln_merkle_params *params, const zkiln_merkle_split *split,
                               zkiln_view cap, const zkiln_merkle_openings *openings,
                               zkiln_view roots, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, NULL, NULL);
    zk_outcome *outcome = &call.outcome;
    crown top = {.outcome = outcome};
    const zk_tree_shape *shape = &top.shape;
    if (!take_split(&top, params, split))
        return zk_call_end(&call, error);

    const zk_operand to =
        zk_operand_of_elements(outcome, NULL, "cap", cap, ZK_WRITE, shape->digest_bytes);
    const zk_operand from =
        zk_operand_of_elements(outcome, NULL, "roots", roots, ZK_READ, shape->digest_bytes);
    if (zk_require_count(outcome, &to, zk_level_digests(shape, shape->top)) &&
        zk_require_count(outcome, &from, split->subtrees) && grow(&top, &from) && openings)
        complete_paths(&call, &top, openings);
    if (zk_ok(outcome))
        copy_digests(&top, cap.data, digests_of(&top, &to, 0), top.levels[shape->top],
                     packed_digests(&top), cap.count);
    for (uint32_t level = top.cut; level <= shape->top; level++)
        free(top.levels[level]);
    return zk_call_end(&call, error);
}
