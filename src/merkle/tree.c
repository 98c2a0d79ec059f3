/* The life of a tree, and reading its levels. */
#include "src/merkle/tree.h"

#include <stdlib.h>

uint64_t zk_level_start(const zk_tree_shape *shape, uint32_t level)
{
    uint64_t start = 0;
    for (uint32_t below = 0; below < level; below++)
        start += below < shape->lowest ? shape->arity : shape->nodes[below];
    return start;
}

zk_rows zk_level_of(const zkiln_merkle *tree, uint32_t level)
{
    return zk_digests_in(&tree->shape, tree->buffer->memory, zk_level_start(&tree->shape, level));
}

bool zk_tree_call_begin(zk_call *call, const zkiln_merkle *tree, bool complete,
                        const zkiln_options *options)
{
    zk_outcome *outcome = &call->outcome;
    zk_call_begin(call, tree ? tree->device : NULL, tree ? options : NULL);
    if (!zk_require(outcome, tree, "tree"))
        return false;
    if (tree->broken)
        return zk_refuse(outcome, "tree: an earlier call left it half built");
    if (complete && tree->made[0] < tree->shape.nodes[0])
        return zk_refuse(outcome, "tree: it has only %" PRIu64 " of its %" PRIu64 " leaves",
                         tree->made[0], tree->shape.nodes[0]);
    return zk_ok(outcome);
}

zk_operand zk_operand_of_leaves(zk_call *call, const zk_tree_shape *shape,
                                const zkiln_matrix *matrices, uint64_t index)
{
    const zkiln_matrix *matrix = &matrices[index];
    const uint32_t bytes = shape->row_field->info.bytes;
    zk_outcome trial = {0};
    zk_operand operand =
        zk_operand_of_matrix(&trial, call->device, "matrices", matrix, ZK_READ, bytes);
    if (!zk_ok(&trial)) /* only a refusal pays for spelling out the index */
        zk_record(&call->outcome, trial.status, "matrices[%" PRIu64 "]%s", index,
                  trial.details.message + strlen("matrices"));
    operand.per_item <<= shape->log_leaf_rows;
    return operand;
}

static bool is_of_device(const zkiln_poseidon *hasher, const zkiln_device *device)
{
    return !hasher || zk_poseidon_is_of(hasher, device);
}

zkiln_merkle *zk_tree_new(zk_call *call, const zk_tree_shape *shape)
{
    zk_outcome *outcome = &call->outcome;
    if (!zk_require(outcome, call->device, "device"))
        return NULL;
    if (!is_of_device(shape->hasher, call->device) ||
        !is_of_device(shape->column_hasher, call->device)) {
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "params: a hasher is not of the call's device");
        return NULL;
    }
    zkiln_merkle *tree = zk_allocate(outcome, 1, sizeof *tree);
    if (!tree)
        return NULL;
    tree->device = call->device;
    tree->shape = *shape;
    if (shape->hasher)
        zk_poseidon_retain(shape->hasher);
    if (shape->column_hasher)
        zk_poseidon_retain(shape->column_hasher);
    return tree;
}

bool zk_tree_allocate(zk_call *call, zkiln_merkle *tree)
{
    const zk_tree_shape *shape = &tree->shape;
    const uint64_t bytes = zk_level_start(shape, shape->top + 1) * shape->digest_bytes;
    const uint64_t room =
        zk_smaller(zk_pool_available(call->device), call->device->info.max_buffer_bytes);
    if (!zk_call_ok(call) || !zk_device_usable(&call->outcome, call->device))
        return false;
    if (bytes > room)
        return zk_fail(&call->outcome, ZKILN_ERR_MEMORY,
                       "the kept levels need %" PRIu64
                       " bytes of device memory in one piece, and %" PRIu64
                       " are available; more discarded_levels need less",
                       bytes, room);
    if (call->options.estimate) {
        *call->options.estimate = call->supposed = bytes;
        return true;
    }
    tree->buffer = zk_buffer_create(&call->outcome, call->device, bytes);
    if (tree->buffer)
        tree->buffer->cached = true; /* a prover makes trees of the same sizes again and again */
    return zk_call_ok(call);
}

zkiln_status zk_tree_hand_over(zk_call *call, zkiln_merkle **result, zkiln_merkle *tree,
                               zkiln_error *error)
{
    const zkiln_status status = zk_call_end(call, error);
    if (status != ZKILN_OK || call->options.estimate) {
        zkiln_merkle_destroy(tree);
        tree = NULL;
    }
    if (result)
        *result = tree;
    return status;
}

zkiln_status zkiln_merkle_create(zkiln_device *device, zkiln_merkle **tree,
                                 const zkiln_merkle_params *params, uint64_t height,
                                 const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_tree_shape shape;
    zkiln_merkle *made = NULL;
    zk_call_begin(&call, device, options);
    if (zk_require(&call.outcome, tree, "tree") &&
        zk_tree_shape_of(&call.outcome, &shape, params, height))
        made = zk_tree_new(&call, &shape);
    if (made)
        zk_tree_allocate(&call, made);
    return zk_tree_hand_over(&call, tree, made, error);
}

void zkiln_merkle_destroy(zkiln_merkle *tree)
{
    if (!tree)
        return;
    zkiln_buffer_destroy(tree->buffer);
    zkiln_poseidon_destroy((zkiln_poseidon *)tree->shape.hasher);
    zkiln_poseidon_destroy((zkiln_poseidon *)tree->shape.column_hasher);
    free(tree);
}

enum { DIGESTS, NODES };

typedef struct {
    zk_job job;
    const zkiln_merkle *tree;
    uint32_t level;
} read_job;

static void plan_read(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    plan->max_chunk = zk_device_step(call->device, (1 << 19) / job->operands[DIGESTS].view.size);
}

static void step_read(zk_call *call, zk_job *job, const zk_step *step)
{
    const read_job *read = (const read_job *)job;
    const zk_tree_shape *shape = &read->tree->shape;
    const zk_rows digests = zk_rows_of_digests(step->operands[DIGESTS], shape->cells);
    uint64_t skipped = step->first;
    for (uint64_t done = 0, level = read->level; done < step->count; level++) {
        const uint64_t size = zk_level_digests(shape, (uint32_t)level);
        const uint64_t first = zk_smaller(skipped, size);
        const uint64_t count = zk_smaller(size - first, step->count - done);
        zk_gather_rows(call, shape->cell_field, zk_rows_from(digests, done, 0),
                       zk_rows_from(zk_level_of(read->tree, (uint32_t)level), first, 0), 0,
                       (zk_gather){.height = shape->nodes[level] - first, .rows = (uint32_t)count});
        skipped -= first;
        done += count;
    }
}

static void read_levels(zk_call *call, const zkiln_merkle *tree, zkiln_view digests, uint32_t level)
{
    const zk_tree_shape *shape = &tree->shape;
    read_job read = {{.count = digests.count, .plan = plan_read, .step = step_read}, tree, level};
    uint64_t available = 0;
    for (uint32_t above = level; above <= shape->top; above++)
        available += zk_level_digests(shape, above);
    if (level < shape->lowest || level > shape->top)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "level: %" PRIu32 ", but the tree keeps levels %" PRIu32 " to %" PRIu32, level,
                  shape->lowest, shape->top);
    if (digests.count > available)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "digests: the count is %" PRIu64 ", and the tree has %" PRIu64
                  " from that level on",
                  digests.count, available);
    read.job.operands[DIGESTS] = zk_operand_of_elements(&call->outcome, call->device, "digests",
                                                        digests, ZK_WRITE, shape->digest_bytes);
    read.job.operands[NODES] =
        zk_operand_of_buffer(&call->outcome, call->device, "tree", tree->buffer);
    zk_run(call, &read.job);
}

zkiln_status zkiln_merkle_read(const zkiln_merkle *tree, zkiln_view digests, uint32_t level,
                               const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    if (zk_tree_call_begin(&call, tree, true, options))
        read_levels(&call, tree, digests, level);
    return zk_call_end(&call, error);
}

zkiln_status zkiln_merkle_cap(const zkiln_merkle *tree, zkiln_view digests,
                              const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    if (zk_tree_call_begin(&call, tree, true, options) &&
        zk_require_count(&call.outcome, &(zk_operand){.name = "digests", .view = digests},
                         zk_level_digests(&tree->shape, tree->shape.top)))
        read_levels(&call, tree, digests, tree->shape.top);
    return zk_call_end(&call, error);
}
