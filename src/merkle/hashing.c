#include "src/merkle/hashing.h"

/* Keeps the elements of a step, and so its work-items, below 2^32. */
#define MAX_STEP (UINT64_C(1) << 27)

zk_rows zk_digests_in(const zk_tree_shape *shape, zk_memory memory, uint64_t first)
{
    return zk_packed_rows(memory, first * shape->digest_bytes, shape->cell_field, shape->cells);
}

/* The permutations of a scheme that one unit of a GPU runs in some thirty milliseconds. */
static uint64_t permutations_per_unit(const zk_tree_shape *shape)
{
    const uint32_t bytes = shape->cell_field->info.bytes;
    return bytes == 4 ? 1 << 20 : bytes == 8 ? 1 << 18 : 1 << 16;
}

/* Half a batch's step, since the levels that have waited may take as long again. */
static uint64_t hashes_in_step(const zkiln_device *device, const zkiln_poseidon *hasher)
{
    return zk_divide_up(zk_poseidon_step(hasher, device), 2);
}

uint64_t zk_nodes_in_step(const zkiln_device *device, const zk_tree_shape *shape)
{
    return zk_smaller(shape->scheme ? zk_device_step(device, permutations_per_unit(shape))
                                    : hashes_in_step(device, shape->hasher),
                      MAX_STEP / shape->arity);
}

static uint64_t scheme_rows_per_unit(const zk_tree_shape *shape, uint32_t width, bool copied)
{
    enum { COPIED_BYTES = 1 << 19, BUSY_ROWS = 4 * ZK_MAX_GROUP_SIZE };
    const uint64_t permutations = zk_divide_up(width, shape->scheme->block) + 1; /* and a node */
    const uint64_t timely = permutations_per_unit(shape) / permutations;
    /* The first copy is not hidden, and most schemes hash faster than the bus carries. */
    const uint64_t row_bytes = (uint64_t)width * shape->row_field->info.bytes;
    const uint64_t rows =
        copied ? zk_smaller(timely, COPIED_BYTES / zk_larger(row_bytes, 1)) : timely;
    /* A step of wide rows may take longer, to have enough of them. */
    return zk_larger(rows, zk_smaller(4 * timely, BUSY_ROWS));
}

uint64_t zk_rows_in_step(const zkiln_device *device, const zk_tree_shape *shape, uint32_t width,
                         bool copied)
{
    if (shape->rows_are_leaves) /* all levels together have a node for every arity - 1 leaves */
        return (shape->arity - 1) * zk_nodes_in_step(device, shape);
    if (shape->column_hasher)
        return zk_smaller(hashes_in_step(device, shape->column_hasher), MAX_STEP / width);
    return zk_smaller(zk_device_step(device, scheme_rows_per_unit(shape, width, copied)), MAX_STEP);
}

uint64_t zk_row_scratch_bytes(const zk_tree_shape *shape, uint32_t width)
{
    if (shape->rows_are_leaves)
        return 0;
    return shape->scheme ? shape->scheme->state_bytes : (uint64_t)width * shape->digest_bytes;
}

static zk_span span_of(zk_rows rows, uint64_t stride, uint32_t size)
{
    return (zk_span){rows.memory, {rows.grid.offset, stride, 0, size, rows.grid.montgomery}, 0};
}

static void hash_messages(zk_call *call, const zk_tree_shape *shape, const zkiln_poseidon *hasher,
                          zk_rows digests, zk_rows messages, uint64_t count)
{
    const uint32_t size = shape->digest_bytes;
    const uint64_t step = zk_poseidon_step(hasher, call->device);
    for (uint64_t first = 0; first < count; first += step)
        zk_poseidon_enqueue(
            call, hasher, span_of(zk_rows_from(digests, first, 0), size, size),
            span_of(zk_rows_from(messages, first, 0), messages.grid.column_pitch, size),
            messages.grid.row_pitch, zk_smaller(step, count - first));
}

/* Copies the parts side by side. */
static void join_parts(zk_call *call, const zk_field *field, zk_rows to, const zk_rows *parts,
                       size_t part_count, uint64_t count)
{
    for (size_t i = 0; i < part_count; i++) {
        zk_copy_rows(call, field, to, parts[i], count);
        to = zk_rows_from(to, 0, parts[i].grid.width);
    }
}

static void absorb_parts(zk_call *call, const zk_scheme *scheme, zk_rows leaves,
                         const zk_rows *parts, size_t part_count, uint64_t count, zk_memory states)
{
    zk_absorption share = {.first_digest = leaves.grid.offset / sizeof(zk_digest),
                           .rows = (uint32_t)count};
    for (size_t i = 0; !share.ends; i++) {
        const zk_rows part = part_count > 0 ? parts[i] : (zk_rows){0};
        share.matrix = part.grid;
        share.ends = i + 1 >= part_count;
        ZK_LAUNCH(call, ((zk_module){"merkle", scheme->instance}), "merkle_rows", count,
                  ZK_VALUE(leaves.memory), ZK_VALUE(states), ZK_VALUE(part.memory),
                  ZK_VALUE(share));
        share.before += part.grid.width;
    }
}

void zk_hash_rows(zk_call *call, const zk_tree_shape *shape, zk_rows leaves, const zk_rows *parts,
                  size_t part_count, uint64_t count, zk_memory scratch)
{
    if (shape->rows_are_leaves) {
        join_parts(call, shape->row_field, leaves, parts, part_count, count);
    } else if (shape->scheme) {
        absorb_parts(call, shape->scheme, leaves, parts, part_count, count, scratch);
    } else if (part_count == 1) {
        hash_messages(call, shape, shape->column_hasher, leaves, parts[0], count);
    } else {
        const uint32_t length = zk_poseidon_facts_of(shape->column_hasher).length;
        const zk_rows messages = zk_packed_rows(scratch, 0, shape->row_field, length);
        join_parts(call, shape->row_field, messages, parts, part_count, count);
        hash_messages(call, shape, shape->column_hasher, leaves, messages, count);
    }
}

/* Enqueues one launch of a scheme, and returns how many levels it makes. A level that does not fill
 * the device takes the time of one permutation however it is shared out, so from there on each
 * group climbs as far as it can. */
static uint32_t compress_nodes(zk_call *call, const zk_scheme *scheme, zk_rows parents,
                               zk_rows children, uint64_t count, uint32_t levels, uint64_t joins)
{
    const uint64_t nodes = zk_divide_up(count, 2);
    const uint32_t within_group = 1 + (uint32_t)__builtin_ctz(call->device->can.group_size);
    const zk_climb climb = {
        .first_parent = parents.grid.offset / sizeof(zk_digest),
        .first_child = children.grid.offset / sizeof(zk_digest),
        .children = (uint32_t)count,
        .levels = nodes <= zk_device_lanes(call->device) ? zk_min(levels, within_group) : 1,
        .joins = (uint32_t)joins};
    ZK_LAUNCH(call, ((zk_module){"merkle", scheme->instance}), "merkle_nodes", nodes,
              ZK_VALUE(parents.memory), ZK_VALUE(children.memory), ZK_VALUE(climb));
    return climb.levels;
}

void zk_hash_nodes(zk_call *call, const zk_tree_shape *shape, zk_rows parents, zk_rows children,
                   uint64_t count, uint32_t levels, uint64_t joins)
{
    for (uint32_t level = 0, enqueued = 0; level < levels; level++) {
        const uint64_t nodes = zk_divide_up(count, shape->arity);
        if (shape->hasher) {
            children.grid.column_pitch = children.grid.row_pitch;
            children.grid.row_pitch *= shape->arity;
            hash_messages(call, shape, shape->hasher, parents, children, nodes);
        } else if (level == enqueued) {
            enqueued += compress_nodes(call, shape->scheme, parents, children, count,
                                       levels - level, joins >> level);
        }
        count = nodes;
        children = parents;
        parents = zk_rows_from(parents, nodes, 0);
    }
}
