#include "tree_problem.h"

#include "hashers.h"

tree_problem scheme_problem(int scheme)
{
    const zkiln_merkle_scheme id = (zkiln_merkle_scheme)scheme;

    return (tree_problem){.params.scheme = id, .hashes = scheme_hashes(id)};
}

tree_problem poseidon_problem(zkiln_poseidon_preset preset, unsigned arity, unsigned layers)
{
    const zkiln_poseidon_params nodes = {.preset = preset, .arity = arity};
    const zkiln_poseidon_params columns = {.preset = preset, .arity = layers};

    return (tree_problem){.params.hasher = new_hasher(test_device, nodes),
                          .params.column_hasher = layers ? new_hasher(test_device, columns) : NULL,
                          .hashes = poseidon_hashes(new_model(preset, arity),
                                                    layers ? new_model(preset, layers) : NULL)};
}

number *add_matrix(tree_problem *p, size_t height, size_t width)
{
    number *elements = random_elements(p->hashes.row_field, height * width);

    p->values[p->count++] = (model_matrix){height, width, elements};
    p->leaves = height > p->leaves ? height : p->leaves;
    p->width += width;
    return elements;
}

void solve(tree_problem *p, size_t variant)
{
    p->model.nodes = SCOPE_ARRAY(number, 2 * (p->leaves + MAX_TREE_LEVELS) * p->hashes.cells);
    tree_build(&p->model, &p->hashes, p->values, p->count, SCOPE_ARRAY(number, p->width));
    place_matrices(p, variant);
}

zkiln_matrix place_rows(const tree_problem *p, size_t matrix, size_t first, size_t height,
                        placement where, zkiln_form form, zkiln_major major)
{
    const model_matrix *values = &p->values[matrix];
    const size_t per_leaf = (size_t)1 << p->params.log_leaf_rows;
    const size_t rows = height * per_leaf, columns = values->width / per_leaf;
    number *laid = SCOPE_ARRAY(number, rows * columns);

    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            laid[major == ZKILN_ROW_MAJOR ? i * columns + j : j * rows + i] =
                values->elements[(first + i / per_leaf) * values->width + j * per_leaf +
                                 i % per_leaf];
    return (zkiln_matrix){elements_in(where, p->hashes.row_field, form, laid, rows * columns).view,
                          rows, columns, .major = major};
}

/* Variants 0 to 39 give the first matrix every combination. */
void place_matrices(tree_problem *p, size_t variant)
{
    for (size_t i = 0; i < p->count; i++, variant += 13)
        p->matrices[i] = place_rows(p, i, 0, p->values[i].height, nth_placement(variant / 4),
                                    nth_element_form(variant),
                                    variant / 2 % 2 ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR);
}

zkiln_merkle_sizes sizes_of(const tree_problem *p)
{
    zkiln_merkle_sizes sizes;

    expect_ok(zkiln_merkle_measure(&sizes, &p->params, p->leaves, &test_error));
    return sizes;
}

static void release_tree(void *tree)
{
    zkiln_merkle_destroy(tree);
}

void scope_own_tree(zkiln_merkle *tree)
{
    scope_defer(release_tree, tree);
}

zkiln_merkle *commit_to(const tree_problem *p, const zkiln_options *options)
{
    zkiln_merkle *tree;

    expect_ok(zkiln_merkle_commit(test_device, &tree, &p->params, p->matrices, p->count, options,
                                  &test_error));
    scope_own_tree(tree);
    return tree;
}

static uint8_t *encode_digests(const tree_problem *p, zkiln_form form, const number *cells,
                               size_t count)
{
    return encode_elements(p->hashes.cell_field, form, cells, count * p->hashes.cells);
}

operand digests_in(placement where, const tree_problem *p, zkiln_form form, const number *cells,
                   size_t count)
{
    return operand_new(where, form, cells ? encode_digests(p, form, cells, count) : NULL, count,
                       p->hashes.cells * p->hashes.cell_field->bytes);
}

static void expect_nodes(const tree_problem *p, const operand *output, const number *cells)
{
    expect_items(output, encode_digests(p, output->view.form, cells, output->view.count));
}

const number *model_level(const tree_problem *p, size_t level)
{
    return p->model.nodes + p->model.starts[level] * p->hashes.cells;
}

static size_t cap_level(const tree_problem *p)
{
    return p->params.cap_height < p->model.depth ? p->model.depth - p->params.cap_height : 0;
}

tree_openings openings_of(const tree_problem *p, const uint64_t *leaves, size_t count,
                          placement indices_in, placement results_in, size_t variant)
{
    const size_t path_digests = cap_level(p) * (p->hashes.arity - 1);
    const size_t index_bytes = variant % 3 == 0 ? 8 : 4;
    const uint32_t shift = (uint32_t)(variant % 2 * (index_bytes == 8 ? 31 : 3));
    uint8_t *indices = scope_alloc(count * index_bytes);
    tree_openings batch = {
        .rows = elements_in(results_in, p->hashes.row_field, nth_element_form(variant / 2), NULL,
                            count * p->width),
        .paths = digests_in(results_in, p, nth_element_form(variant), NULL, count * path_digests),
        .known_rows = SCOPE_ARRAY(number, count * p->width),
        .known_paths = SCOPE_ARRAY(number, count * path_digests * p->hashes.cells)};
    number *next = batch.known_rows;

    for (size_t i = 0; i < count; i++) {
        const uint64_t index = leaves[i] << shift | random_below((size_t)1 << shift);
        const size_t leaf = leaves[i] % p->leaves; /* a test may ask for one that is not there */

        memcpy(indices + i * index_bytes, &index, index_bytes);
        tree_path(&p->model, &p->hashes, batch.known_paths + i * path_digests * p->hashes.cells,
                  leaf, cap_level(p));
        for (const model_matrix *m = p->values; m < p->values + p->count; next += m++->width)
            memcpy(next, m->elements + (leaf >> tree_join_level(p->leaves, m->height)) * m->width,
                   m->width * sizeof *next);
    }
    batch.views = (zkiln_merkle_openings){
        operand_new(indices_in, ZKILN_FORM_PLAIN, indices, count, index_bytes).view,
        batch.rows.view, batch.paths.view, .index_shift = shift};
    batch.views.indices.size = index_bytes == 8 ? 8 : 0;
    return batch;
}

void expect_opened(const tree_problem *p, const tree_openings *batch)
{
    expect_elements(&batch->rows, p->hashes.row_field, batch->known_rows);
    expect_nodes(p, &batch->paths, batch->known_paths);
}

static void expect_levels(const tree_problem *p, const zkiln_merkle *tree, size_t variant)
{
    const zkiln_merkle_sizes sizes = sizes_of(p);
    const size_t top = cap_level(p), *starts = p->model.starts;
    const operand cap = digests_in(nth_placement(variant), p, nth_element_form(variant / 3), NULL,
                                   starts[top + 1] - starts[top]);
    const operand kept = digests_in(nth_placement(variant + 1), p, nth_element_form(variant), NULL,
                                    starts[top + 1] - starts[sizes.lowest_level]);

    expect_equal(sizes.cap_level, top);
    expect_equal(sizes.cap_digests, cap.view.count);
    expect_equal(sizes.kept_digests, kept.view.count);
    expect_equal(sizes.digest_bytes, cap.item_bytes);
    expect_equal(sizes.path_digests, top * (p->hashes.arity - 1));
    expect_ok(zkiln_merkle_read(tree, kept.view, sizes.lowest_level,
                                &(zkiln_options){.max_chunk = variant % 2 * 5}, &test_error));
    expect_nodes(p, &kept, model_level(p, sizes.lowest_level));
    expect_ok(zkiln_merkle_cap(tree, cap.view, NULL, &test_error));
    expect_nodes(p, &cap, model_level(p, top));
}

void expect_tree(const tree_problem *p, const zkiln_merkle *tree, size_t variant)
{
    static const placement on_host[] = {IN_HOST, IN_HOST_ODD, AT_PAGE_END, IN_HOST_STRIDED};
    const uint64_t leaves[] = {p->leaves - 1, random_below(p->leaves), 0, random_below(p->leaves),
                               p->leaves - 1};
    const placement host = on_host[variant % COUNT_OF(on_host)];
    const tree_openings batches[] = {openings_of(p, leaves, COUNT_OF(leaves),
                                                 nth_placement(variant),
                                                 nth_placement(variant / 2 + 1), variant),
                                     openings_of(p, leaves, 2, host, host, variant + 1)};
    const operand cap = digests_in(host, p, nth_element_form(variant), model_level(p, cap_level(p)),
                                   sizes_of(p).cap_digests);

    expect_levels(p, tree, variant);
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        expect_ok(zkiln_merkle_open(tree, &batches[i].views, p->matrices, p->count,
                                    &(zkiln_options){.max_chunk = variant % 3}, &test_error));
        expect_opened(p, &batches[i]);
    }
    expect_ok(zkiln_merkle_verify(&p->params, cap.view, &batches[1].views, p->matrices, p->count,
                                  &test_error));
}

void expect_commitment(tree_problem *p, size_t variant)
{
    solve(p, variant);
    expect_tree(p, commit_to(p, NULL), variant);
}
