/* Batches of openings. Where levels were discarded, each query's block of leaves is hashed again.
 */
#include "src/merkle/tree.h"

#include <stdlib.h>

enum { NODES = ZK_OPENING_OPERANDS };
enum { BLOCK_ROWS, BLOCK_LEVELS, FROM_HOST };

/* The most elements that one opening may hash again, and about as many as a step takes. */
#define MAX_ELEMENTS (UINT64_C(1) << 24)

typedef struct {
    zk_job job;
    const zkiln_merkle *tree;
    const zkiln_matrix *matrices; /* the call's list, as the caller gave it */
    const zk_outline *outline;
    uint32_t index_shift;
    bool any_on_host;

    /* Of the current step. */
    zk_queries queries;
    uint8_t *host_indices;
} open_job;

/* The elements of level 0 that an opening hashes again. */
static uint64_t block_elements(const open_job *open)
{
    const zk_tree_shape *shape = &open->tree->shape;
    return shape->lowest > 0 ? shape->block * open->outline->widths[0] : 0;
}

static void plan_open(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const open_job *open = (const open_job *)job;
    const zk_tree_shape *shape = &open->tree->shape;
    const uint64_t bytes = shape->row_field->info.bytes;
    const uint64_t elements = zk_larger(block_elements(open), open->outline->width);
    plan->min_chunk = 1;
    plan->max_chunk = MAX_ELEMENTS / (elements + zk_path_digests(shape) + 1);
    if (open->any_on_host)
        plan->scratch[FROM_HOST].per_item = elements * bytes;
    if (shape->lowest > 0) {
        const uint64_t rows = zk_rows_in_step(call->device, shape, open->outline->widths[0], false);
        const uint64_t nodes = (shape->block - 1) / (shape->arity - 1) * shape->arity;
        plan->max_chunk = zk_smaller(plan->max_chunk, rows / shape->block);
        plan->scratch[BLOCK_ROWS].per_item = block_elements(open) * bytes;
        plan->scratch[BLOCK_LEVELS].per_item = nodes * shape->digest_bytes;
    }
}

static zk_host_items host_bytes(void *start, uint64_t bytes)
{
    return (zk_host_items){.start = start, .size = bytes, .count = 1, .stride = bytes, .rows = 1};
}

/* The host picks the rows of its own memory, so that only those cross the bus. */
static void gather_from_host(zk_call *call, const open_job *open, const zk_step *step, zk_rows to,
                             const uint8_t *matrix, zk_gather gather)
{
    const zk_field *field = open->tree->shape.row_field;
    const zk_rows packed = zk_packed_rows(step->scratch[FROM_HOST], 0, field, gather.from.width);
    const uint64_t bytes = gather.rows * packed.grid.row_pitch;
    uint8_t *picked = zk_call_ok(call) ? zk_allocate(&call->outcome, 1, bytes) : NULL;
    if (!picked)
        return;
    gather.to = packed.grid;
    gather.queries.indices_at.offset = 0;
    zk_host_gather_of(field)(picked, matrix, open->host_indices, gather);
    zk_call_transfer(call, ZK_FROM_HOST, packed.memory, 0, host_bytes(picked, bytes));
    zk_copy_rows(call, field, to, packed, gather.rows);
    zk_call_wait(call);
    explicit_bzero(picked, bytes);
    free(picked);
}

/* Puts side by side, for each query, its row of every matrix; or with a `block` above 1, that many
 * rows of those of level 0. */
static void gather_matrices(zk_call *call, const open_job *open, const zk_step *step, zk_rows to,
                            uint64_t block)
{
    const zk_tree_shape *shape = &open->tree->shape;
    for (size_t i = 0; i < call->list_count; i++) {
        const zk_operand *matrix = &call->list[i];
        const uint64_t height = open->matrices[i].height >> shape->log_leaf_rows;
        zk_gather gather = {.height = height,
                            .queries = open->queries,
                            .rows = (uint32_t)(step->count * block),
                            .block = (uint32_t)block,
                            .level = zk_join_level(open->outline, height)};
        if (block > 1 && gather.level > 0)
            continue;
        for (uint32_t j = 0; j < zk_part_count(matrix, shape->log_leaf_rows); j++) {
            const zk_rows part = zk_part_of(matrix, zk_whole_span(matrix), shape->log_leaf_rows, j);
            gather.from = part.grid;
            if (zk_on_host(matrix))
                gather_from_host(call, open, step, to, matrix->view.data, gather);
            else
                zk_gather_rows(call, shape->row_field, to, part, step->operands[ZK_INDICES].memory,
                               gather);
            to = zk_rows_from(to, 0, part.grid.width);
        }
    }
}

/* Writes the siblings of the kept levels, or else of the discarded ones. */
static void gather_paths(zk_call *call, const open_job *open, const zk_step *step, zk_rows nodes,
                         bool kept)
{
    const zk_tree_shape *shape = &open->tree->shape;
    const zk_rows all = zk_rows_of_digests(step->operands[ZK_PATHS], shape->cells);
    const zk_paths paths = {
        .to = zk_rows_from(all, kept ? shape->lowest * (shape->arity - 1) : 0, 0).grid,
        .path_pitch = zk_path_digests(shape) * all.grid.row_pitch,
        .first_node = nodes.grid.offset / shape->digest_bytes,
        .height = kept ? shape->nodes[shape->lowest] : step->count * shape->block,
        .queries = open->queries,
        .block = (uint32_t)shape->block,
        .in_blocks = !kept,
        .arity = shape->arity,
        .levels = kept ? shape->top - shape->lowest : shape->lowest};
    ZK_LAUNCH(call, ((zk_module){"gather", shape->cell_field->instance}), "gather_paths",
              step->count * zk_larger((uint64_t)paths.levels * (shape->arity - 1), 1),
              ZK_VALUE(all.memory), ZK_VALUE(nodes.memory),
              ZK_VALUE(step->operands[ZK_INDICES].memory), ZK_VALUE(paths),
              ZK_MEMORY(zk_call_faults(call)));
}

static void open_discarded(zk_call *call, const open_job *open, const zk_step *step)
{
    const zk_tree_shape *shape = &open->tree->shape;
    const uint64_t count = step->count * shape->block;
    const zk_rows rows =
        zk_packed_rows(step->scratch[BLOCK_ROWS], 0, shape->row_field, open->outline->widths[0]);
    const zk_rows leaves = zk_digests_in(shape, step->scratch[BLOCK_LEVELS], 0);
    gather_matrices(call, open, step, rows, shape->block);
    zk_hash_rows(call, shape, leaves, &rows, 1, count, 0);
    zk_hash_nodes(call, shape, zk_rows_from(leaves, count, 0), leaves, count, shape->lowest - 1, 0);
    gather_paths(call, open, step, leaves, false);
}

static void step_open(zk_call *call, zk_job *job, const zk_step *step)
{
    open_job *open = (open_job *)job;
    const zk_tree_shape *shape = &open->tree->shape;
    const zk_span indices = step->operands[ZK_INDICES];
    open->queries =
        (zk_queries){indices.layout, shape->nodes[0], open->index_shift, (uint32_t)step->count};
    if (open->any_on_host) {
        const uint64_t bytes = (step->count - 1) * indices.layout.stride + indices.layout.size;
        open->host_indices = zk_allocate(&call->outcome, 1, bytes);
        zk_call_transfer(call, ZK_TO_HOST, indices.memory, indices.layout.offset,
                         host_bytes(open->host_indices, bytes));
        zk_call_wait(call);
    }
    gather_matrices(call, open, step,
                    zk_rows_of_elements(step->operands[ZK_OPENED_ROWS], open->outline->width), 1);
    gather_paths(call, open, step, zk_level_of(open->tree, shape->lowest), true);
    if (shape->lowest > 0)
        open_discarded(call, open, step);
    free(open->host_indices);
}

static bool check_outline(zk_outcome *outcome, const open_job *open)
{
    const zk_outline *given = open->outline;
    const zk_outline *built = &open->tree->outline;
    const zk_tree_shape *shape = &open->tree->shape;
    if (given->height != shape->nodes[0] || given->levels != built->levels ||
        memcmp(given->widths, built->widths, sizeof built->widths) != 0)
        return zk_refuse(outcome, "matrices: their heights or widths are not those of the tree");
    return zk_larger(block_elements(open), shape->block) <= MAX_ELEMENTS ||
           zk_refuse(outcome,
                     "tree: with %" PRIu32
                     " discarded levels, an opening would hash more than 2^24 elements",
                     shape->lowest);
}

zkiln_status zkiln_merkle_open(const zkiln_merkle *tree, const zkiln_merkle_openings *openings,
                               const zkiln_matrix *matrices, uint64_t count,
                               const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_outline outline;
    zk_outcome *outcome = &call.outcome;
    open_job open = {
        {.plan = plan_open, .step = step_open}, tree, matrices, &outline, .any_on_host = false};
    if (!zk_tree_call_begin(&call, tree, true, options) ||
        !zk_outline_of(outcome, &outline, tree->shape.log_leaf_rows, matrices, count) ||
        !check_outline(outcome, &open) ||
        !zk_operands_of_openings(&call, open.job.operands, openings, ZK_WRITE, &tree->shape,
                                 &outline))
        return zk_call_end(&call, error);

    zk_operand *list = zk_allocate(outcome, count, sizeof *list);
    for (uint64_t i = 0; i < count && zk_ok(outcome); i++) {
        list[i] = zk_operand_of_leaves(&call, &tree->shape, matrices, i);
        open.any_on_host |= zk_on_host(&list[i]) && list[i].view.count > 0;
    }
    call.list = list;
    call.list_count = count;
    call.must_block = open.any_on_host;
    open.job.count = openings->indices.count;
    open.job.operands[NODES] = zk_operand_of_buffer(outcome, call.device, "tree", tree->buffer);
    open.index_shift = openings->index_shift;
    zk_run(&call, &open.job);
    free(list);
    return zk_call_end(&call, error);
}
