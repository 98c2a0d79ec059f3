/* Merkle trees of the sizes that provers use. A device that is no GPU runs the same code on less.
 */
#include "suites.h"
#include "tree_problem.h"

/* The elements of a matrix repeat with this period, so an index that wraps meets another value. A
 * node then depends only on its first leaf modulo the period, and the model needs only so many. */
enum { PERIOD = 7 };

static void repeating_root(number *root, const tree_hashes *hashes, const number *period,
                           const zkiln_matrix *matrix)
{
    const size_t cells = hashes->cells;
    number *row = SCOPE_ARRAY(number, matrix->width),
           *children = SCOPE_ARRAY(number, hashes->arity * cells);
    number *nodes = SCOPE_ARRAY(number, PERIOD * cells);

    for (size_t i = 0; i < PERIOD; i++) {
        for (size_t j = 0; j < matrix->width; j++)
            row[j] = period[(matrix->major == ZKILN_ROW_MAJOR ? i * matrix->width + j
                                                              : j * matrix->height + i) %
                            PERIOD];
        tree_hash_row(hashes, nodes + i * cells, row, matrix->width);
    }
    for (size_t span = 1; span < matrix->height; span *= hashes->arity) {
        number *parents = SCOPE_ARRAY(number, PERIOD * cells);

        for (size_t i = 0; i < PERIOD; i++) {
            for (size_t j = 0; j < hashes->arity; j++)
                memcpy(children + j * cells, nodes + (i + j * span) % PERIOD * cells,
                       cells * sizeof *nodes);
            tree_hash_children(hashes, parents + i * cells, children);
        }
        nodes = parents;
    }
    memcpy(root, nodes, cells * sizeof *root);
}

static void expect_repeating_tree(tree_problem p, uint64_t height, uint64_t width,
                                  zkiln_major major, bool on_host)
{
    const model_field *field = p.hashes.row_field;
    const number *period = random_elements(field, PERIOD);
    const uint64_t bytes = height * width * field->bytes, start = (uint64_t)PERIOD * field->bytes;
    zkiln_view all =
        on_host ? host_bytes(scope_alloc(bytes), bytes) : buffer_bytes(new_buffer(bytes), 0, bytes);
    number root[MAX_DIGEST_CELLS];

    for (uint64_t done = 0; done < bytes; done = done ? 2 * done : start) {
        zkiln_view from =
            done ? all
                 : host_bytes(encode_elements(field, ZKILN_FORM_MONTGOMERY, period, PERIOD), start);
        zkiln_view to = all;

        to.offset = done;
        from.count = to.count = done == 0 ? start : done < bytes - done ? done : bytes - done;
        expect_ok(zkiln_copy(test_device, to, from, NULL, &test_error));
    }
    all.count = height * width;
    all.form = ZKILN_FORM_MONTGOMERY;
    p.matrices[p.count++] = (zkiln_matrix){all, height, width, .major = major};
    p.leaves = height;
    repeating_root(root, &p.hashes, period, p.matrices);

    const zkiln_merkle *tree = commit_to(&p, NULL);
    const operand got = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 1);
    const uint32_t leaves[] = {(uint32_t)height - 1, (uint32_t)random_below(height)};
    const zkiln_merkle_openings openings = {
        zkiln_host_view(leaves, 2, ZKILN_FORM_PLAIN),
        elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, NULL, 2 * width).view,
        .paths =
            digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 2 * sizes_of(&p).path_digests).view};

    expect_ok(zkiln_merkle_cap(tree, got.view, NULL, &test_error));
    expect_items(&got,
                 encode_elements(p.hashes.cell_field, ZKILN_FORM_PLAIN, root, p.hashes.cells));
    expect_ok(zkiln_merkle_open(tree, &openings, p.matrices, 1, NULL, &test_error));
    expect_ok(zkiln_merkle_verify(&p.params, got.view, &openings, p.matrices, 1, &test_error));
}

START_TEST(a_tall_matrix_in_each_scheme)
{
    const bool large_cells = scheme_hashes((zkiln_merkle_scheme)_i).cells == 1;

    expect_repeating_tree(scheme_problem(_i),
                          is_gpu_with(4 * GIB) ? 1 << 22
                          : large_cells        ? 1 << 11
                                               : 1 << 14,
                          19, _i % 2 ? ZKILN_COLUMN_MAJOR : ZKILN_ROW_MAJOR, _i % 3 == 0);
}
END_TEST

START_TEST(more_than_2_to_the_32_elements)
{
    const bool fits =
        is_gpu_with(40 * GIB) && zkiln_device_describe(test_device)->max_buffer_bytes >= 17 * GIB;

    expect_repeating_tree(scheme_problem(ZKILN_MERKLE_SP1_KOALABEAR_16), fits ? 1 << 22 : 1 << 6,
                          1027, (zkiln_major)_i, false);
}
END_TEST

/* With a token to look at, the copy is cut both within a matrix and between two. */
START_TEST(a_cancel_token_does_not_change_the_root_of_wide_host_matrices)
{
    static const size_t widths[] = {100, 3000, 0, 900, 900, 900};
    const size_t height = is_gpu_with(4 * GIB) ? 1 << 14 : 32;
    const zkiln_options watched = {.cancel = &(zkiln_cancel){0}};
    tree_problem p = scheme_problem(ZKILN_MERKLE_SP1_KOALABEAR_16);
    const operand root = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 1);
    const uint32_t *words =
        (void *)random_bytes((height * 3000 + COUNT_OF(widths)) * sizeof *words);

    for (; p.count < COUNT_OF(widths); p.count++)
        p.matrices[p.count] = (zkiln_matrix){
            zkiln_host_view(words + p.count, height * widths[p.count], ZKILN_FORM_PLAIN), height,
            widths[p.count], .major = ZKILN_ROW_MAJOR};
    expect_ok(zkiln_merkle_cap(commit_to(&p, &watched), root.view, NULL, &test_error));

    const uint8_t *first = operand_read(&root);
    expect_ok(zkiln_merkle_cap(commit_to(&p, NULL), root.view, NULL, &test_error));
    expect_items(&root, first);
}
END_TEST

/* A quarter of the leaves' bytes must do, and with discarded levels less than the kept ones took.
 */
START_TEST(host_leaves_stream_through_a_small_budget)
{
    const uint64_t leaves = is_gpu_with(4 * GIB) ? 1 << 24 : 1 << 15;

    test_device = open_another_handle(leaves * 32 / (_i ? 10 : 4) + 128 * 1024);

    tree_problem p = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 8, 0);
    p.params.discarded_levels = _i ? 3 : 0;
    expect_repeating_tree(p, leaves, 1, ZKILN_ROW_MAJOR, true);
}
END_TEST

/* ICICLE published the root over 0 to 2^27 - 1. A smaller tree is held to the model. */
START_TEST(the_binary_tree_over_the_first_integers)
{
    const uint64_t leaves = is_gpu_with(4 * GIB) ? 1 << 27 : 1 << 7, piece = leaves / 128;
    tree_problem p = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 2, 0);
    number root = number_hex("2c7c11b45c406d2a2b2ef09b54f43803449532a016f3af86639e7b3bef1acb5e");
    uint64_t *words = SCOPE_ARRAY(uint64_t, 4 * piece);
    const zkiln_matrix matrix = {zkiln_host_view(words, piece, ZKILN_FORM_PLAIN), piece, 1,
                                 .major = ZKILN_ROW_MAJOR};
    const operand got = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 1);
    zkiln_merkle *tree;

    if (piece == 1) {
        number *values = add_matrix(&p, leaves, 1);
        for (size_t i = 0; i < leaves; i++)
            values[i] = number_of(i);
        solve(&p, 0);
        root = *model_level(&p, p.model.depth);
    }
    p.params.discarded_levels = 3;
    expect_ok(zkiln_merkle_create(test_device, &tree, &p.params, leaves, NULL, &test_error));
    scope_own_tree(tree);
    for (uint64_t first = 0; first < leaves; first += piece) {
        for (uint64_t i = 0; i < piece; i++)
            words[4 * i] = first + i;
        expect_ok(zkiln_merkle_append(tree, NULL, &matrix, 1, NULL, &test_error));
    }
    expect_ok(zkiln_merkle_cap(tree, got.view, NULL, &test_error));
    expect_elements(&got, p.hashes.cell_field, &root);
}
END_TEST

void add_large_tree_tests(TCase *tests, int kinds)
{
    if (kinds == MATRIX_TREES) {
        add_test_for_each_id(tests, a_tall_matrix_in_each_scheme, SCHEME_COUNT);
        add_test_for_each_id(tests, more_than_2_to_the_32_elements, ZKILN_COLUMN_MAJOR);
        tcase_add_test(tests, a_cancel_token_does_not_change_the_root_of_wide_host_matrices);
    } else {
        tcase_add_loop_test(tests, host_leaves_stream_through_a_small_budget, 0, 2);
        tcase_add_test(tests, the_binary_tree_over_the_first_integers);
    }
}
