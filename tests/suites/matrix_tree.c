/* Merkle trees over Poseidon2. */
#include "suites.h"
#include "tree_problem.h"

START_TEST(schemes_are_described)
{
    for (zkiln_merkle_scheme id = 1; (int)id <= SCHEME_COUNT; id++) {
        const zkiln_merkle_scheme_info *info = zkiln_merkle_describe(id);
        const tree_hashes hashes = scheme_hashes(id);

        expect(strcmp(info->name, scheme_name(id)) == 0);
        expect(info->field == hashes.row_field->id && info->cell_field == hashes.cell_field->id);
        expect_equal(info->digest_cells, hashes.cells);
    }
    expect(!zkiln_merkle_describe(0) && !zkiln_merkle_describe(SCHEME_COUNT + 1));
}
END_TEST

/* From the empty row to past two blocks of the widest sponge. */
START_TEST(rows_of_every_width)
{
    for (size_t width = 0; width <= 34; width++) {
        tree_problem p = scheme_problem(_i);

        describe_case("width %zu", width);
        add_matrix(&p, 1 + width % 3, width);
        expect_commitment(&p, width + (size_t)_i);
    }
}
END_TEST

/* The sponge goes on from one matrix to the next at every place of a block and of a cell. */
START_TEST(rows_that_span_matrices)
{
    for (size_t width = 0; width <= 17; width++) {
        tree_problem p = scheme_problem(_i);

        describe_case("first width %zu", width);
        add_matrix(&p, 2, width);
        add_matrix(&p, 2, width * 5 % 7);
        add_matrix(&p, 2, width % 2 * 32);
        add_matrix(&p, 2, width % 3);
        expect_commitment(&p, 3 * width);
    }
}
END_TEST

START_TEST(every_height_with_matrices_that_join)
{
    for (size_t height = 1; height <= 40; height++) {
        tree_problem p = scheme_problem((int)(1 + height % SCHEME_COUNT));

        describe_case("height %zu", height);
        for (size_t level = 1; height >> (level - 1) > 0; level++)
            if (random_below(2))
                add_matrix(&p, ((height - 1) >> level) + 1, random_below(10));
        add_matrix(&p, height, 3);
        add_matrix(&p, p.values[0].height, 2);
        expect_commitment(&p, height);
    }
}
END_TEST

/* Several groups on any device, so that the levels take several launches. In small chunks, a
 * small device also hashes the lower levels before the last leaf has come. */
START_TEST(a_taller_tree_of_mixed_heights)
{
    tree_problem p = scheme_problem(_i);

    add_matrix(&p, 3, 1);
    add_matrix(&p, 523, 2);
    add_matrix(&p, 131, 9);
    add_matrix(&p, 1, 1);
    expect_commitment(&p, 5 * (size_t)_i);
    expect_tree(&p, commit_to(&p, &(zkiln_options){.max_chunk = 25}), 1);
}
END_TEST

START_TEST(caps_of_every_height)
{
    for (size_t height = 15; height <= 16; height++) {
        tree_problem p = scheme_problem(ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12);

        add_matrix(&p, height, 5);
        add_matrix(&p, 4, 2); /* which the higher caps do not bind */
        for (p.params.cap_height = 0; p.params.cap_height <= 5; p.params.cap_height++)
            expect_commitment(&p, p.params.cap_height);
    }
}
END_TEST

START_TEST(elements_at_the_ends_of_the_field)
{
    for (int64_t value = -1; value <= 0; value++)
        for (size_t variant = 4; variant < 6; variant++) {
            tree_problem p = scheme_problem(_i);
            const model_field *field = p.hashes.row_field;
            number *elements = add_matrix(&p, 2, 35);

            /* As the value, and as the stored word. */
            for (size_t i = 0; i < 70; i++)
                elements[i] = i < 35 ? field_from_int(field, value)
                                     : field_from_stored(field, ZKILN_FORM_MONTGOMERY,
                                                         field_from_int(field, value));
            expect_commitment(&p, variant);
        }
}
END_TEST

/* Each row has one such word, at another place, and the last has nothing else. */
START_TEST(unreduced_words_are_reduced)
{
    enum { SIZE = 19 };

    for (size_t variant = 0; variant < 2; variant++) {
        tree_problem p = scheme_problem(_i);
        const model_field *field = p.hashes.row_field;
        const zkiln_form form = nth_element_form(variant);
        number *values = add_matrix(&p, SIZE + 1, SIZE);
        number stored[(SIZE + 1) * SIZE];

        for (size_t i = 0; i < COUNT_OF(stored); i++) {
            stored[i] = values[i];
            if (i / SIZE == i % SIZE || i / SIZE == SIZE)
                stored[i] = i % 3 ? number_ones(8 * field->bytes) : field->modulus;
            values[i] = field_from_stored(field, form, stored[i]);
        }
        solve(&p, 2);
        p.matrices[0].elements =
            stored_elements_in(IN_BUFFER, field, form, stored, COUNT_OF(stored)).view;
        expect_tree(&p, commit_to(&p, NULL), variant);
    }
}
END_TEST

START_TEST(leaves_of_several_rows)
{
    for (uint32_t variant = 0; variant < 12; variant++) {
        tree_problem p = scheme_problem(ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12);

        p.params.log_leaf_rows = 1 + variant % 3;
        p.params.cap_height = 1;
        p.params.discarded_levels = variant / 6;
        add_matrix(&p, 8, (size_t)(1 + variant % 2) << p.params.log_leaf_rows);
        add_matrix(&p, 8, (size_t)3 << p.params.log_leaf_rows);
        solve(&p, (size_t)3 * variant);
        expect_tree(&p, commit_to(&p, &(zkiln_options){.max_chunk = variant % 4}), variant);
    }
}
END_TEST

START_TEST(discarded_levels_below_odd_and_mixed_ones)
{
    tree_problem p = scheme_problem(_i);

    add_matrix(&p, 3, 4);
    add_matrix(&p, 20, 3);
    add_matrix(&p, 20, 0);
    p.params.discarded_levels = 2;
    expect_commitment(&p, (size_t)_i);
}
END_TEST

START_TEST(subtree_roots_merge_into_the_root)
{
    enum { PARTS = 4, ROWS = 8 };
    tree_problem whole = scheme_problem(_i);
    const size_t cells = whole.hashes.cells, bytes = cells * whole.hashes.cell_field->bytes;
    uint8_t *roots = scope_alloc(PARTS * bytes);

    add_matrix(&whole, (size_t)PARTS * ROWS, 3);
    solve(&whole, 0);
    for (size_t i = 0; i < PARTS; i++) {
        tree_problem part = whole;

        part.matrices[0] =
            place_rows(&whole, 0, i * ROWS, ROWS, IN_HOST, ZKILN_FORM_PLAIN, ZKILN_ROW_MAJOR);
        expect_ok(zkiln_merkle_cap(commit_to(&part, NULL),
                                   zkiln_host_view(roots + i * bytes, 1, ZKILN_FORM_PLAIN), NULL,
                                   &test_error));
    }

    /* The model's levels from there up, with those roots as the rows. */
    tree_problem top = scheme_problem(_i);
    top.params.flags = ZKILN_MERKLE_ROWS_ARE_DIGESTS;
    top.hashes.row_field = top.hashes.cell_field;
    memcpy(add_matrix(&top, PARTS, cells), model_level(&whole, 3), PARTS * cells * sizeof(number));
    top.model =
        (model_tree){.depth = 2, .starts = {0, 4, 6, 7}, .nodes = (number *)model_level(&whole, 3)};
    top.matrices[0] = (zkiln_matrix){zkiln_host_view(roots, PARTS * cells, ZKILN_FORM_PLAIN), PARTS,
                                     cells, .major = ZKILN_ROW_MAJOR};
    expect_tree(&top, commit_to(&top, NULL), (size_t)_i);
}
END_TEST

START_TEST(sp1_commitments_bind_the_shape)
{
    const tree_problem p = scheme_problem(_i);
    const size_t cells = p.hashes.cells;
    number *pair = random_elements(p.hashes.cell_field, 2 * cells);
    number known[MAX_DIGEST_CELLS];

    tree_hash_row(&p.hashes, pair + cells, (number[]){number_of(22), number_of(1000)}, 2);
    tree_hash_children(&p.hashes, known, pair);
    for (size_t i = 0; i < PLACEMENT_COUNT; i++) {
        const operand root = digests_in(nth_placement(i), &p, nth_element_form(i), pair, 1);
        const operand commitment =
            digests_in(nth_placement(3 * i), &p, nth_element_form(i / 2), NULL, 1);

        expect_ok(zkiln_merkle_sp1_commitment(i ? test_device : NULL, p.params.scheme,
                                              commitment.view, root.view, 22, 1000, NULL,
                                              &test_error));
        expect_items(&commitment,
                     encode_elements(p.hashes.cell_field, commitment.view.form, known, cells));
        expect_refusal(zkiln_merkle_sp1_commitment(test_device, ZKILN_MERKLE_P3_KOALABEAR_16,
                                                   commitment.view, root.view, 22, 1000, NULL,
                                                   &test_error));
    }
}
END_TEST

/* Of matrices with no columns, so that only their heights matter. */
static void expect_heights_refused(zkiln_merkle_params params, uint64_t first, uint64_t second,
                                   const char *words)
{
    const zkiln_view none = zkiln_host_view(NULL, 0, ZKILN_FORM_PLAIN);
    const zkiln_matrix matrices[] = {{none, first, .major = ZKILN_ROW_MAJOR},
                                     {none, second, .major = ZKILN_ROW_MAJOR}};
    zkiln_merkle *tree = scope_alloc(1);

    describe_case("%s", words);
    params.scheme = params.scheme ? params.scheme : ZKILN_MERKLE_P3_BABYBEAR_16;
    expect_refusal(
        zkiln_merkle_commit(test_device, &tree, &params, matrices, 2, NULL, &test_error));
    expect(tree == NULL && strstr(test_error.message, words));
}

START_TEST(impossible_shapes_are_refused)
{
    const zkiln_merkle_params usual = {0};

    expect_heights_refused(usual, 0, 0, "from 1 to 2^40 leaves");
    expect_heights_refused(usual, 8, 0, "matrices[1]: the height is 0");
    expect_heights_refused(usual, 7, 8, "matrices[0]: the height is 7");
    expect_heights_refused(usual, 11, 5, "level 1, where it would join, has 6");
    expect_heights_refused(usual, UINT64_MAX, 1, "the limit is 2^40");
    expect_heights_refused((zkiln_merkle_params){.cap_height = 3}, 11, 11, "6 digests");
    expect_heights_refused((zkiln_merkle_params){.discarded_levels = 2}, 6, 6,
                           "not a multiple of 4");
    expect_heights_refused((zkiln_merkle_params){.discarded_levels = 2}, 16, 4,
                           "joins at or below level 2");
    expect_heights_refused((zkiln_merkle_params){.discarded_levels = 3, .cap_height = 1}, 8, 8,
                           "only 2 are below");
    expect_heights_refused((zkiln_merkle_params){.log_leaf_rows = 2}, 8, 6, "whole leaves");
    expect_heights_refused((zkiln_merkle_params){.log_leaf_rows = 64}, 8, 8, "limit of 16");
    expect_heights_refused((zkiln_merkle_params){.flags = ZKILN_MERKLE_ROWS_ARE_DIGESTS}, 8, 8,
                           "must have 8");
    expect_heights_refused((zkiln_merkle_params){.flags = ZKILN_MERKLE_ROWS_ARE_DIGESTS}, 8, 4,
                           "mixed heights");
    expect_heights_refused((zkiln_merkle_params){.flags = 2}, 8, 8, "flags");
    expect_heights_refused((zkiln_merkle_params){.scheme = SCHEME_COUNT + 1}, 8, 8,
                           "not a zkiln_merkle_scheme");
    expect_heights_refused((zkiln_merkle_params){.reserved[6] = 1}, 8, 8, "reserved");
}
END_TEST

void add_matrix_tree_tests(TCase *tests)
{
    tcase_add_test(tests, schemes_are_described);
    add_test_for_each_id(tests, rows_of_every_width, SCHEME_COUNT);
    add_test_for_each_id(tests, rows_that_span_matrices, SCHEME_COUNT);
    tcase_add_test(tests, every_height_with_matrices_that_join);
    add_test_for_each_id(tests, a_taller_tree_of_mixed_heights, SCHEME_COUNT);
    tcase_add_test(tests, caps_of_every_height);
    add_test_for_each_id(tests, elements_at_the_ends_of_the_field, SCHEME_COUNT);
    add_test_for_each_id(tests, unreduced_words_are_reduced, SCHEME_COUNT);
    tcase_add_test(tests, leaves_of_several_rows);
    add_test_for_each_id(tests, discarded_levels_below_odd_and_mixed_ones, SCHEME_COUNT);
    add_test_for_each_id(tests, subtree_roots_merge_into_the_root, SCHEME_COUNT);
    add_test_for_each_id(tests, sp1_commitments_bind_the_shape, ZKILN_MERKLE_SP1_KOALABEAR_BN254);
    tcase_add_test(tests, impossible_shapes_are_refused);
    add_tree_rule_tests(tests, MATRIX_TREES);
    add_large_tree_tests(tests, MATRIX_TREES);
}
