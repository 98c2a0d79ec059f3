/* Verifying openings on the host. */
#include "src/merkle/gather.h"
#include "src/merkle/shape.h"

#include <stdlib.h>

enum { CAP = ZK_OPENING_OPERANDS };

typedef struct {
    zk_outcome *outcome;
    zk_tree_shape shape;
    zk_outline outline;
    const zkiln_matrix *matrices;
    uint64_t matrix_count;
    zk_operand operands[ZK_MAX_OPERANDS];

    /* Packed, and in Montgomery form. */
    uint8_t *row, *node, *children;
} verifier;

/* Copies `width` elements of a row of the caller's. */
static void load(const zk_field *field, uint8_t *to, const zk_operand *from, zk_rows at,
                 uint32_t width)
{
    at.grid.width = width;
    const zk_gather gather = {zk_packed_rows(0, 0, field, width).grid, at.grid, .height = 1,
                              .rows = 1};
    zk_host_gather_of(field)(to, from->view.data, NULL, gather);
}

static void load_digest(const verifier *v, uint8_t *to, const zk_operand *from, uint64_t index)
{
    const zk_rows digests = zk_rows_of_digests(zk_whole_span(from), v->shape.cells);
    load(v->shape.cell_field, to, from, zk_rows_from(digests, index, 0), v->shape.cells);
}

static void hash_message(const verifier *v, const zkiln_poseidon *hasher, uint8_t *digest,
                         const uint8_t *message, uint32_t length)
{
    if (zk_ok(v->outcome))
        v->outcome->status = zkiln_poseidon_hash(
            hasher, zkiln_host_view(digest, 1, ZKILN_FORM_MONTGOMERY),
            zkiln_host_view(message, length, ZKILN_FORM_MONTGOMERY), NULL, &v->outcome->details);
}

/* Hashes the rows that an opening has at one level. */
static void hash_rows(const verifier *v, uint8_t *digest, uint64_t opening, uint32_t level)
{
    const zk_tree_shape *shape = &v->shape;
    const zk_operand *rows = &v->operands[ZK_OPENED_ROWS];
    zk_rows at =
        zk_rows_from(zk_rows_of_elements(zk_whole_span(rows), v->outline.width), opening, 0);
    uint32_t length = 0;
    for (uint64_t i = 0; i < v->matrix_count; i++) {
        const uint32_t width = (uint32_t)v->matrices[i].width << shape->log_leaf_rows;
        if (zk_join_level(&v->outline, v->matrices[i].height >> shape->log_leaf_rows) == level) {
            load(shape->row_field, v->row + (size_t)length * shape->row_field->info.bytes, rows, at,
                 width);
            length += width;
        }
        at = zk_rows_from(at, 0, width);
    }

    if (shape->rows_are_leaves) {
        memcpy(digest, v->row, shape->digest_bytes);
    } else if (shape->scheme) {
        const zk_digest hash =
            shape->scheme->hash_row(v->row, zk_packed_rows(0, 0, shape->row_field, length).grid);
        memcpy(digest, &hash, sizeof hash);
    } else {
        hash_message(v, shape->column_hasher, digest, v->row, length);
    }
}

/* Makes the node from its children. */
static void hash_children(const verifier *v)
{
    if (v->shape.scheme) {
        zk_digest pair[2];
        memcpy(pair, v->children, sizeof pair);
        const zk_digest parent = v->shape.scheme->compress(pair[0], pair[1]);
        memcpy(v->node, &parent, sizeof parent);
    } else {
        hash_message(v, v->shape.hasher, v->node, v->children, v->shape.arity);
    }
}

static bool leads_to_cap(const verifier *v, uint64_t opening, uint64_t leaf)
{
    const zk_tree_shape *shape = &v->shape;
    const size_t size = shape->digest_bytes;
    uint64_t sibling = opening * zk_path_digests(shape);
    uint64_t node = leaf;
    hash_rows(v, v->node, opening, 0);
    for (uint32_t level = 1; level <= shape->top; level++) {
        const uint64_t own = node % shape->arity;
        node /= shape->arity;
        for (uint32_t i = 0; i < shape->arity; i++)
            if (i == own)
                memcpy(v->children + i * size, v->node, size);
            else
                load_digest(v, v->children + i * size, &v->operands[ZK_PATHS], sibling++);
        hash_children(v);
        if (v->outline.levels >> level & 1) {
            memcpy(v->children, v->node, size);
            hash_rows(v, v->children + size, opening, level);
            hash_children(v);
        }
    }
    load_digest(v, v->children, &v->operands[CAP], node);
    return memcmp(v->children, v->node, size) == 0;
}

static void check_each(const verifier *v, uint32_t index_shift)
{
    const zk_operand *indices = &v->operands[ZK_INDICES];
    const zk_queries queries = {zk_operand_layout(indices), .shift = index_shift};
    for (uint64_t opening = 0; opening < indices->view.count && zk_ok(v->outcome); opening++) {
        const uint64_t leaf = zk_queried_leaf(indices->view.data, queries, opening);
        if (leaf >= v->shape.nodes[0]) {
            zk_record_fault(v->outcome, opening << 8 | ZK_FAULT_LEAF_INDEX);
        } else if (!leads_to_cap(v, opening, leaf) && zk_ok(v->outcome)) {
            zk_record(v->outcome, ZKILN_ERR_DATA, "opening %" PRIu64 " does not lead to the cap",
                      opening);
            v->outcome->details.index = opening;
        }
    }
}

zkiln_status zkiln_merkle_verify(const zkiln_merkle_params *params, zkiln_view cap,
                                 const zkiln_merkle_openings *openings, const zkiln_matrix *shapes,
                                 uint64_t count, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, NULL, NULL);
    zk_outcome *outcome = &call.outcome;
    verifier v = {.outcome = outcome, .matrices = shapes, .matrix_count = count};
    const zk_tree_shape *shape = &v.shape;
    if (!zk_tree_shape_over(outcome, &v.shape, &v.outline, params, shapes, count) ||
        !zk_operands_of_openings(&call, v.operands, openings, ZK_READ, shape, &v.outline))
        return zk_call_end(&call, error);
    v.operands[CAP] =
        zk_operand_of_elements(outcome, NULL, "cap", cap, ZK_READ, shape->digest_bytes);
    zk_require_count(outcome, &v.operands[CAP], zk_level_digests(shape, shape->top));

    v.row = zk_allocate(outcome, v.outline.width, shape->row_field->info.bytes);
    v.node = zk_allocate(outcome, 1, shape->digest_bytes);
    v.children = zk_allocate(outcome, shape->arity, shape->digest_bytes);
    if (v.row && v.node && v.children)
        check_each(&v, openings->index_shift);
    free(v.row);
    free(v.node);
    free(v.children);
    return zk_call_end(&call, error);
}
