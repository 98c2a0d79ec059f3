#include "src/merkle/shape.h"

enum { MAX_LOG_LEAF_ROWS = 16 };

const zk_scheme *zk_scheme_of(zkiln_merkle_scheme id)
{
    static const zk_scheme *const schemes[] = {
#define ZK_MERKLE(instance, id, ...) [id] = &zk_scheme_##instance,
#include "params/merkle.def"
    };
    return (size_t)id < ZK_COUNT(schemes) ? schemes[id] : NULL;
}

const zkiln_merkle_scheme_info *zkiln_merkle_describe(zkiln_merkle_scheme scheme)
{
    return zk_scheme_of(scheme) ? &zk_scheme_of(scheme)->info : NULL;
}

static bool choose_scheme(zk_outcome *outcome, zk_tree_shape *shape,
                          const zkiln_merkle_params *params)
{
    const zk_scheme *scheme = zk_scheme_of(params->scheme);
    if (!scheme)
        return zk_refuse(outcome, "params: %d is not a zkiln_merkle_scheme, and there is no hasher",
                         (int)params->scheme);
    if (params->column_hasher)
        return zk_refuse(outcome, "params: a scheme takes no column hasher");
    shape->scheme = scheme;
    shape->rows_are_leaves = params->flags & ZKILN_MERKLE_ROWS_ARE_DIGESTS;
    shape->cell_field = zk_field_of(scheme->info.cell_field);
    shape->row_field = shape->rows_are_leaves ? shape->cell_field : zk_field_of(scheme->info.field);
    shape->cells = scheme->info.digest_cells;
    shape->arity = 2;
    return true;
}

static bool choose_hashers(zk_outcome *outcome, zk_tree_shape *shape,
                           const zkiln_merkle_params *params)
{
    const zk_poseidon_facts nodes = zk_poseidon_facts_of(params->hasher);
    if (params->scheme || params->flags)
        return zk_refuse(outcome, "params: a tree with a hasher takes no scheme and no flags");
    if (nodes.length < 2)
        return zk_refuse(outcome, "params: the hasher must take at least 2 children");
    if (params->column_hasher && zk_poseidon_facts_of(params->column_hasher).field != nodes.field)
        return zk_refuse(outcome, "params: the two hashers are of different fields");
    shape->hasher = params->hasher;
    shape->column_hasher = params->column_hasher;
    shape->rows_are_leaves = !params->column_hasher;
    shape->row_field = shape->cell_field = nodes.field;
    shape->cells = 1;
    shape->arity = nodes.length;
    return true;
}

static bool count_levels(zk_outcome *outcome, zk_tree_shape *shape,
                         const zkiln_merkle_params *params, uint64_t height)
{
    if (height == 0 || height > UINT64_C(1) << ZK_MAX_DEPTH)
        return zk_refuse(outcome, "height: a tree has from 1 to 2^%d leaves, and not %" PRIu64,
                         ZK_MAX_DEPTH, height);
    uint32_t depth = 0;
    for (shape->nodes[0] = height; shape->nodes[depth] > 1; depth++) {
        if (shape->hasher && shape->nodes[depth] % shape->arity != 0)
            return zk_refuse(outcome, "height: %" PRIu64 " leaves are not a power of %" PRIu32,
                             height, shape->arity);
        shape->nodes[depth + 1] = zk_divide_up(shape->nodes[depth], shape->arity);
    }

    shape->top = depth - zk_min(params->cap_height, depth);
    const uint64_t cap = zk_level_digests(shape, shape->top);
    if (shape->scheme && (cap & (cap - 1)) != 0)
        return zk_refuse(
            outcome,
            "cap_height: the cap would have %" PRIu64 " digests, which is not a power of two", cap);
    if (params->discarded_levels > shape->top)
        return zk_refuse(outcome,
                         "discarded_levels: %" PRIu32 ", but only %" PRIu32 " are below the cap",
                         params->discarded_levels, shape->top);

    shape->lowest = params->discarded_levels;
    if (shape->lowest == 0 && shape->top > 0 && shape->hasher && shape->rows_are_leaves)
        shape->lowest = 1;
    shape->block = 1;
    for (uint32_t level = 0; level < shape->lowest; level++)
        shape->block *= shape->arity;
    return height % shape->block == 0 ||
           zk_refuse(outcome, "discarded_levels: %" PRIu64 " leaves are not a multiple of %" PRIu64,
                     height, shape->block);
}

static bool check_leaf_rows(zk_outcome *outcome, uint32_t log_leaf_rows)
{
    return log_leaf_rows <= MAX_LOG_LEAF_ROWS ||
           zk_refuse(outcome, "log_leaf_rows: %" PRIu32 " is above the limit of %d", log_leaf_rows,
                     MAX_LOG_LEAF_ROWS);
}

bool zk_tree_shape_of(zk_outcome *outcome, zk_tree_shape *shape, const zkiln_merkle_params *params,
                      uint64_t height)
{
    if (!zk_ok(outcome) || !zk_require(outcome, params, "params") ||
        !zk_require_zeros(outcome, params->reserved, sizeof params->reserved, "params") ||
        !check_leaf_rows(outcome, params->log_leaf_rows))
        return false;
    if (params->flags & ~(uint32_t)ZKILN_MERKLE_ROWS_ARE_DIGESTS)
        return zk_refuse(outcome, "params: unknown flags 0x%" PRIx32, params->flags);
    *shape = (zk_tree_shape){.log_leaf_rows = params->log_leaf_rows};
    if (!(params->hasher ? choose_hashers : choose_scheme)(outcome, shape, params))
        return false;
    shape->digest_bytes = shape->cells * shape->cell_field->info.bytes;
    return count_levels(outcome, shape, params, height);
}

uint64_t zk_level_digests(const zk_tree_shape *shape, uint32_t level)
{
    const uint64_t nodes = shape->nodes[level];
    return shape->scheme && nodes > 1 ? nodes + nodes % 2 : nodes;
}

zkiln_status zkiln_merkle_measure(zkiln_merkle_sizes *sizes, const zkiln_merkle_params *params,
                                  uint64_t height, zkiln_error *error)
{
    zk_outcome outcome = {0};
    zk_tree_shape shape;
    if (zk_require(&outcome, sizes, "sizes") &&
        zk_tree_shape_of(&outcome, &shape, params, height)) {
        *sizes = (zkiln_merkle_sizes){.digest_bytes = shape.digest_bytes,
                                      .cap_digests = zk_level_digests(&shape, shape.top),
                                      .path_digests = zk_path_digests(&shape),
                                      .lowest_level = shape.lowest,
                                      .cap_level = shape.top};
        for (uint32_t level = shape.lowest; level <= shape.top; level++)
            sizes->kept_digests += zk_level_digests(&shape, level);
    }
    return zk_conclude(&outcome, error);
}

static uint32_t log2_up(uint64_t n)
{
    return n > 1 ? 64 - (uint32_t)__builtin_clzll(n - 1) : 0;
}

uint32_t zk_join_level(const zk_outline *outline, uint64_t height)
{
    return log2_up(outline->height) - log2_up(height);
}

bool zk_outline_of(zk_outcome *outcome, zk_outline *outline, uint32_t log_leaf_rows,
                   const zkiln_matrix *matrices, uint64_t count)
{
    *outline = (zk_outline){0};
    if (count == 0 || count > ZKILN_MERKLE_MAX_MATRICES)
        return zk_refuse(outcome, "count: a tree takes from 1 to %d matrices, and not %" PRIu64,
                         ZKILN_MERKLE_MAX_MATRICES, count);
    if (!zk_require(outcome, matrices, "matrices") || !check_leaf_rows(outcome, log_leaf_rows))
        return false;
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t height = matrices[i].height >> log_leaf_rows;
        if (height << log_leaf_rows != matrices[i].height)
            return zk_refuse(outcome,
                             "matrices[%" PRIu64 "]: %" PRIu64
                             " rows are not whole leaves of 2^%" PRIu32,
                             i, matrices[i].height, log_leaf_rows);
        if (height > UINT64_C(1) << ZK_MAX_DEPTH)
            return zk_refuse(outcome, "matrices[%" PRIu64 "]: the limit is 2^%d leaves", i,
                             ZK_MAX_DEPTH);
        outline->height = zk_larger(outline->height, height);
    }
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t height = matrices[i].height >> log_leaf_rows;
        const uint32_t level = zk_join_level(outline, height);
        const uint64_t nodes = zk_divide_up(outline->height, UINT64_C(1) << level);
        if (height != nodes)
            return zk_refuse(outcome,
                             "matrices[%" PRIu64 "]: the height is %" PRIu64 ", but level %" PRIu32
                             ", where it would join, has %" PRIu64 " nodes",
                             i, height, level, nodes);
        if (matrices[i].width > (ZKILN_MERKLE_MAX_WIDTH - outline->width) >> log_leaf_rows)
            return zk_refuse(outcome,
                             "matrices: the limit is %d elements in one row of each, together",
                             ZKILN_MERKLE_MAX_WIDTH);
        outline->levels |= UINT64_C(1) << level;
        outline->widths[level] += (uint32_t)matrices[i].width << log_leaf_rows;
        outline->width += (uint32_t)matrices[i].width << log_leaf_rows;
    }
    return true;
}

bool zk_outline_suits(zk_outcome *outcome, const zk_outline *outline, const zk_tree_shape *shape)
{
    if (shape->scheme && !shape->rows_are_leaves) {
        const uint64_t up_to_lowest = (UINT64_C(2) << shape->lowest) - 1;
        return (outline->levels & up_to_lowest) == 1 ||
               zk_refuse(outcome, "discarded_levels: a matrix joins at or below level %" PRIu32,
                         shape->lowest);
    }
    const uint32_t width =
        shape->column_hasher ? zk_poseidon_facts_of(shape->column_hasher).length : shape->cells;
    if (outline->levels != 1)
        return zk_refuse(outcome,
                         "matrices: only a scheme that hashes its rows takes mixed heights");
    return outline->width == width ||
           zk_refuse(outcome, "matrices: a row has %" PRIu32 " elements, and must have %" PRIu32,
                     outline->width, width);
}

bool zk_tree_shape_over(zk_outcome *outcome, zk_tree_shape *shape, zk_outline *outline,
                        const zkiln_merkle_params *params, const zkiln_matrix *matrices,
                        uint64_t count)
{
    return zk_require(outcome, params, "params") &&
           zk_outline_of(outcome, outline, params->log_leaf_rows, matrices, count) &&
           zk_tree_shape_of(outcome, shape, params, outline->height) &&
           zk_outline_suits(outcome, outline, shape);
}

bool zk_operands_of_openings(zk_call *call, zk_operand *operands,
                             const zkiln_merkle_openings *openings, uint32_t access,
                             const zk_tree_shape *shape, const zk_outline *outline)
{
    zk_outcome *outcome = &call->outcome;
    if (!zk_require(outcome, openings, "openings") ||
        !zk_require_zeros(outcome, openings->reserved, sizeof openings->reserved, "openings"))
        return false;
    if (openings->index_shift >= 64)
        return zk_refuse(outcome, "index_shift: %" PRIu32 " is not below 64",
                         openings->index_shift);
    const uint64_t index_bytes = openings->indices.size == 8 ? 8 : 4;
    operands[ZK_INDICES] = zk_operand_in_form(outcome, call->device, "indices", openings->indices,
                                              ZK_READ, index_bytes, ZKILN_FORM_PLAIN);
    operands[ZK_OPENED_ROWS] = zk_operand_of_elements(outcome, call->device, "rows", openings->rows,
                                                      access, shape->row_field->info.bytes);
    operands[ZK_PATHS] = zk_operand_of_elements(outcome, call->device, "paths", openings->paths,
                                                access, shape->digest_bytes);
    operands[ZK_OPENED_ROWS].per_item = outline->width;
    operands[ZK_PATHS].per_item = zk_path_digests(shape);
    if (openings->indices.count > UINT32_MAX)
        return zk_refuse(outcome, "indices: the count is %" PRIu64 ", and the limit is 2^32 - 1",
                         openings->indices.count);
    return zk_require_count(outcome, &operands[ZK_OPENED_ROWS],
                            openings->indices.count * outline->width) &&
           zk_require_count(outcome, &operands[ZK_PATHS],
                            openings->indices.count * zk_path_digests(shape));
}
