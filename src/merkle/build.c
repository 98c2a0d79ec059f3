/* Building a tree, whole or in pieces.
 *
 * The rows of the shorter matrices are hashed first, into the places of the nodes that they join.
 * Then each step makes some leaves and climbs from them. A discarded level lives in scratch for one
 * step. A kept level waits until it has enough work to fill the device, or until the last leaf.
 */
#include "src/merkle/tree.h"

#include <stdlib.h>

enum { LEAVES, NODES };
enum { EVEN_LEVELS, ODD_LEVELS, ROW_SCRATCH };

/* The rows that join one level. Its matrices are the job's listed operands. */
typedef struct {
    zk_job job;
    zkiln_merkle *tree;
    const zk_outline *outline;
    uint32_t first_level; /* those below are there already */
    uint32_t level;
    zk_rows *parts;
    size_t part_count;
    bool started;
} build_job;

static void plan_build(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const build_job *build = (const build_job *)job;
    const zk_tree_shape *shape = &build->tree->shape;
    const uint32_t width = build->outline->widths[build->level];
    plan->max_chunk = zk_rows_in_step(call->device, shape, width, zk_job_streams(job));
    plan->granule =
        (uint64_t)zk_device_lanes(call->device) * (shape->rows_are_leaves ? shape->arity : 1);
    if (zk_job_streams(job)) /* even a small piece should hide most of its copy */
        plan->max_chunk = zk_smaller(plan->max_chunk, zk_larger(job->count / 8, 4 * plan->granule));
    if (build->part_count > 1)
        plan->scratch[ROW_SCRATCH].per_item = zk_row_scratch_bytes(shape, width);
    for (uint32_t level = 0; build->level == 0 && level < zk_min(shape->lowest, 2); level++) {
        /* With those that waited, a level has fewer than chunk / k^level + 2k nodes. */
        plan->scratch[EVEN_LEVELS + level].fixed = UINT64_C(2) * shape->arity * shape->digest_bytes;
        plan->scratch[EVEN_LEVELS + level].per_item =
            zk_divide_up(shape->digest_bytes, level ? shape->arity : 1);
    }
}

/* A discarded level in a step: the nodes that waited, and then the new ones. */
static zk_rows scratch_level(const zk_tree_shape *shape, const zk_step *step, uint32_t level)
{
    return zk_digests_in(shape, step->scratch[EVEN_LEVELS + level % 2], 0);
}

/* Where the next nodes of a level go. In scratch, those that waited are put back before them. */
static zk_rows next_nodes(zk_call *call, const zkiln_merkle *tree, const zk_step *step,
                          uint32_t level)
{
    const zk_tree_shape *shape = &tree->shape;
    if (level >= shape->lowest)
        return zk_rows_from(zk_level_of(tree, level), tree->made[level], 0);
    const zk_rows scratch = scratch_level(shape, step, level);
    const uint64_t waiting = tree->made[level] % shape->arity;
    zk_copy_rows(call, shape->cell_field, scratch, zk_level_of(tree, level), waiting);
    return zk_rows_from(scratch, waiting, 0);
}

/* Hashes every whole family of the discarded levels, and puts the other nodes aside. */
static void climb_discarded(zk_call *call, zkiln_merkle *tree, const zk_step *step, zk_rows leaves)
{
    const zk_tree_shape *shape = &tree->shape;
    for (uint32_t level = 0; level < shape->lowest; level++) {
        const zk_rows children = level == 0 ? leaves : scratch_level(shape, step, level);
        const uint64_t parents = tree->made[level] / shape->arity - tree->made[level + 1];
        zk_copy_rows(call, shape->cell_field, zk_level_of(tree, level),
                     zk_rows_from(children, parents * shape->arity, 0),
                     tree->made[level] % shape->arity);
        if (parents == 0)
            return;
        zk_hash_nodes(call, shape, next_nodes(call, tree, step, level + 1), children,
                      parents * shape->arity, 1, 0);
        tree->made[level + 1] += parents;
    }
}

static void climb_kept(zk_call *call, zkiln_merkle *tree, uint32_t from, uint64_t joins)
{
    const zk_tree_shape *shape = &tree->shape;
    const bool last = tree->made[0] == shape->nodes[0];
    const uint64_t lanes = zk_device_lanes(call->device);
    uint64_t enough = zk_nodes_in_step(call->device, shape) / 8;
    if (call->options.max_chunk)
        enough = zk_smaller(enough, call->options.max_chunk);
    for (uint32_t level = from; level < shape->top; level++) {
        const uint64_t hashed = tree->made[level + 1];
        uint64_t count = tree->made[level] - hashed * shape->arity;
        if (!last)
            count -= count % (lanes * shape->arity);
        if (!last && count / shape->arity <= enough)
            continue;
        /* Whole levels follow each other, so the rest can go as one. */
        const uint32_t levels = last && hashed == 0 ? shape->top - level : 1;
        zk_hash_nodes(call, shape, zk_rows_from(zk_level_of(tree, level + 1), hashed, 0),
                      zk_rows_from(zk_level_of(tree, level), hashed * shape->arity, 0), count,
                      levels, joins >> (level + 1));
        tree->made[level + 1] += zk_divide_up(count, shape->arity);
        if (levels > 1)
            return;
    }
}

static void step_build(zk_call *call, zk_job *job, const zk_step *step)
{
    build_job *build = (build_job *)job;
    zkiln_merkle *tree = build->tree;
    const zk_tree_shape *shape = &tree->shape;
    zk_rows *part = build->parts;
    for (size_t i = 0; i < job->listed_count; i++)
        for (uint32_t j = 0; j < zk_part_count(&job->listed[i], shape->log_leaf_rows); j++)
            *part++ = zk_part_of(&job->listed[i], job->listed_spans[i], shape->log_leaf_rows, j);

    build->started = true;
    if (build->level > 0) {
        zk_hash_rows(call, shape, zk_rows_from(zk_level_of(tree, build->level), step->first, 0),
                     build->parts, build->part_count, step->count, step->scratch[ROW_SCRATCH]);
        return;
    }

    /* A hasher reads any layout, so it takes leaves that need no keeping from where they lie. */
    const bool direct = shape->hasher && shape->rows_are_leaves && shape->lowest > 0 &&
                        tree->made[0] % shape->arity == 0;
    const zk_rows leaves = direct ? build->parts[0] : next_nodes(call, tree, step, 0);
    if (!direct)
        zk_hash_rows(call, shape, leaves, build->parts, build->part_count, step->count,
                     step->scratch[ROW_SCRATCH]);
    if (job->operands[LEAVES].name)
        zk_copy_rows(call, shape->cell_field,
                     zk_rows_of_digests(step->operands[LEAVES], shape->cells), leaves, step->count);
    tree->made[0] += step->count;
    climb_discarded(call, tree, step, direct ? leaves : scratch_level(shape, step, 0));
    climb_kept(call, tree, shape->lowest, build->outline->levels);
}

/* Runs a job for each level that matrices join, the highest first. `list` has room for `count`
 * operands twice: for all, and for those of one level. */
static void run_levels(zk_call *call, build_job *build, const zkiln_matrix *matrices,
                       zk_operand *list, uint64_t count)
{
    const zk_tree_shape *shape = &build->tree->shape;
    const zk_outline *outline = build->outline;
    zk_job *job = &build->job;
    const uint64_t leaves = zk_smaller(outline->height, shape->nodes[0]);
    job->listed = list + count;
    job->progress.weight = 1;
    for (uint32_t level = 0; level <= shape->top; level++)
        if (outline->levels >> level & 1)
            job->progress.total += level ? shape->nodes[level] : leaves;

    for (uint32_t level = shape->top + 1; level-- > build->first_level;) {
        if (!(outline->levels >> level & 1))
            continue;
        job->listed_count = build->part_count = 0;
        for (uint64_t i = 0; i < count; i++)
            if (zk_join_level(outline, matrices[i].height >> shape->log_leaf_rows) == level) {
                list[count + job->listed_count++] = list[i];
                build->part_count += zk_part_count(&list[i], shape->log_leaf_rows);
            }
        build->level = level;
        job->first = build->tree->first_leaf >> level;
        job->count = level ? shape->nodes[level] : leaves;
        zk_run(call, job);
        job->progress.before += job->count;
    }
}

/* Adds the rows of checked shapes to a tree, which gets its buffer here if it has none. Returns
 * whether the tree has changed. */
static bool add_rows(zk_call *call, zkiln_merkle *tree, const zkiln_view *leaves, uint32_t level,
                     const zk_outline *outline, const zkiln_matrix *matrices, uint64_t count)
{
    zk_outcome *outcome = &call->outcome;
    const zk_tree_shape *shape = &tree->shape;
    build_job build = {
        {.plan = plan_build, .step = step_build}, tree, outline, .first_level = level};
    zk_operand *operands = build.job.operands;
    zk_operand *list = zk_allocate(outcome, 2 * count, sizeof *list);
    build.job.listed_spans = zk_allocate(outcome, count, sizeof(zk_span));
    build.parts = zk_allocate(outcome, zk_larger(count, shape->log_leaf_rows ? outline->width : 0),
                              sizeof(zk_rows));
    for (uint64_t i = 0; i < count && zk_ok(outcome); i++)
        list[i] = zk_operand_of_leaves(call, shape, matrices, i);
    if (leaves) {
        operands[LEAVES] = zk_operand_of_elements(outcome, call->device, "leaves", *leaves,
                                                  ZK_WRITE, shape->digest_bytes);
        zk_require_count(outcome, &operands[LEAVES], outline->height);
    }

    if (zk_ok(outcome) && (tree->buffer || zk_tree_allocate(call, tree))) {
        if (tree->buffer)
            operands[NODES] = zk_operand_of_buffer(outcome, call->device, "tree", tree->buffer);
        call->list = list;
        call->list_count = count;
        run_levels(call, &build, matrices, list, count);
    }
    free(build.parts);
    free(build.job.listed_spans);
    free(list);
    if (build.started)
        tree->outline = *outline;
    return build.started;
}

void zk_tree_build(zk_call *call, zkiln_merkle *tree, uint32_t level, const zk_outline *outline,
                   const zkiln_matrix *matrices, uint64_t count)
{
    add_rows(call, tree, NULL, level, outline, matrices, count);
    if (level == 0 || !zk_call_ok(call))
        return;
    memcpy(tree->made, tree->shape.nodes, level * sizeof *tree->made);
    tree->outline = *outline;
    climb_kept(call, tree, level - 1, outline->levels);
}

static bool all_on_host(const zkiln_matrix *matrices, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        if (matrices[i].elements.place != ZKILN_PLACE_HOST)
            return false;
    return true;
}

zkiln_status zkiln_merkle_commit(zkiln_device *device, zkiln_merkle **tree,
                                 const zkiln_merkle_params *params, const zkiln_matrix *matrices,
                                 uint64_t count, const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_tree_shape shape;
    zk_outline outline;
    zkiln_merkle *made = NULL;
    zk_call_begin(&call, device, options);
    if (!zk_require(&call.outcome, tree, "tree") ||
        !zk_tree_shape_over(&call.outcome, &shape, &outline, params, matrices, count))
        return zk_tree_hand_over(&call, tree, NULL, error);
    if (zk_call_shares(&call, NULL, 0) && all_on_host(matrices, count)) {
        made = zk_tree_share(&call, &shape, &outline, matrices, count);
    } else {
        made = zk_tree_new(&call, &shape);
        if (made)
            zk_tree_build(&call, made, 0, &outline, matrices, count);
    }
    return zk_tree_hand_over(&call, tree, made, error);
}

static bool check_piece(zk_outcome *outcome, const zkiln_merkle *tree, const zk_outline *piece)
{
    const uint64_t missing = tree->shape.nodes[0] - tree->made[0];
    if (piece->levels != 1)
        return zk_refuse(outcome, "matrices: those of a piece must have one height");
    if (piece->height > missing)
        return zk_refuse(outcome, "matrices: %" PRIu64 " rows, but the tree lacks only %" PRIu64,
                         piece->height, missing);
    if (tree->made[0] > 0 && piece->width != tree->outline.width)
        return zk_refuse(
            outcome, "matrices: a row has %" PRIu32 " elements, and the earlier ones had %" PRIu32,
            piece->width, tree->outline.width);
    return zk_outline_suits(outcome, piece, &tree->shape);
}

zkiln_status zkiln_merkle_append(zkiln_merkle *tree, const zkiln_view *leaves,
                                 const zkiln_matrix *matrices, uint64_t count,
                                 const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_outline piece;
    const bool changed =
        zk_tree_call_begin(&call, tree, false, options) &&
        zk_outline_of(&call.outcome, &piece, tree->shape.log_leaf_rows, matrices, count) &&
        check_piece(&call.outcome, tree, &piece) &&
        add_rows(&call, tree, leaves, 0, &piece, matrices, count);
    const zkiln_status status = zk_call_end(&call, error);
    if (changed)
        tree->broken = status != ZKILN_OK;
    return status;
}
