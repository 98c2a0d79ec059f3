/* Merkle trees over Poseidon. */
#include "hashers.h"
#include "suites.h"
#include "tree_problem.h"

START_TEST(binary_trees_of_each_preset)
{
    const tree_problem empty = poseidon_problem((zkiln_poseidon_preset)_i, 2, 0);

    for (size_t leaves = 1; leaves <= 8; leaves *= 2) {
        tree_problem p = empty;

        add_matrix(&p, leaves, 1);
        expect_commitment(&p, leaves * (size_t)_i);
    }
}
END_TEST

START_TEST(other_arities_with_caps)
{
    static const unsigned arities[] = {4, 8, 11};
    tree_problem p = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, arities[_i], 0);

    add_matrix(&p, (size_t)arities[_i] * arities[_i], 1);
    solve(&p, 7 * (size_t)_i);
    for (p.params.cap_height = 0; p.params.cap_height <= 3; p.params.cap_height++)
        expect_tree(&p, commit_to(&p, NULL), p.params.cap_height);
}
END_TEST

/* Digests of four bytes, and a node of three children that takes two permutations. */
START_TEST(a_hasher_of_ones_own)
{
    enum { WIDTH = 3, ROUNDS = 5, LISTED = (ROUNDS + WIDTH) * WIDTH, CHILDREN = 3, LEAVES = 27 };
    model_poseidon *model = SCOPE_ARRAY(model_poseidon, 1);
    const model_field *field = field_of(ZKILN_KOALABEAR);
    const number *listed = random_elements(field, LISTED);
    const zkiln_poseidon_instance instance = {
        .field = field->id,
        .exponent = 3,
        .full_rounds = 2,
        .partial_rounds = ROUNDS - 2,
        .listing = ZKILN_POSEIDON_PLAIN,
        .constants = elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, listed, LISTED).view};
    const zkiln_poseidon_params params = {.arity = WIDTH - 1,
                                          .domain = ZKILN_DOMAIN_CONSTANT_LENGTH,
                                          .length = CHILDREN,
                                          .instance = &instance};

    *model = (model_poseidon){.field = field,
                              .width = WIDTH,
                              .exponent = 3,
                              .full_rounds = 2,
                              .partial_rounds = ROUNDS - 2};
    for (size_t i = 0; i < ROUNDS + WIDTH; i++)
        memcpy(i < ROUNDS ? model->constants[i] : model->matrix[i - ROUNDS], listed + i * WIDTH,
               WIDTH * sizeof *listed);

    tree_problem p = {.params = {.hasher = new_hasher(test_device, params), .discarded_levels = 2},
                      .hashes = poseidon_hashes(model, NULL)};
    p.hashes.arity = CHILDREN;
    p.hashes.node_domain = params.domain;
    add_matrix(&p, LEAVES, 1);
    solve(&p, 5);
    expect_tree(&p, commit_to(&p, &(zkiln_options){.max_chunk = 7}), 5);
}
END_TEST

START_TEST(leaves_at_the_end_of_the_field_and_past_it)
{
    tree_problem p = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 2, 0);
    const model_field *field = p.hashes.row_field;
    const number last = field_from_int(field, -1);
    const number stored[] = {last, last, field->modulus, number_ones(256)};
    number *values = add_matrix(&p, COUNT_OF(stored), 1);

    for (size_t variant = 0; variant < 2; variant++) {
        for (size_t i = 0; i < COUNT_OF(stored); i++)
            values[i] = field_from_stored(field, nth_element_form(variant), stored[i]);
        solve(&p, variant);
        p.matrices[0].elements =
            stored_elements_in(IN_HOST, field, nth_element_form(variant), stored, COUNT_OF(stored))
                .view;
        expect_tree(&p, commit_to(&p, NULL), variant);
    }
}
END_TEST

/* Filecoin's tree_c, from separate layers and from one matrix of them. */
START_TEST(column_trees_with_each_number_of_discarded_levels)
{
    enum { LAYERS = 11, LEAVES = 64 };
    tree_problem p = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 8, LAYERS);

    for (size_t i = 0; i < (_i ? 1 : LAYERS); i++)
        add_matrix(&p, LEAVES, _i ? LAYERS : 1);
    solve(&p, 0);
    for (size_t variant = 0; variant < 6; variant++) {
        p.params.discarded_levels = (uint32_t)variant % 3;
        place_matrices(&p, variant);
        expect_equal(sizes_of(&p).lowest_level, p.params.discarded_levels);
        expect_tree(&p, commit_to(&p, NULL), variant);
    }
}
END_TEST

START_TEST(a_tree_outlives_its_hashers_and_its_device)
{
    const zkiln_poseidon_params binary = {.preset = ZKILN_POSEIDON_NEPTUNE, .arity = 2};
    tree_problem p = poseidon_problem(binary.preset, 2, 2);
    zkiln_device *device;
    zkiln_poseidon *hasher;
    zkiln_merkle *tree;

    add_matrix(&p, 8, 2);
    p.params.discarded_levels = 2;
    solve(&p, 0);
    expect_ok(zkiln_device_open(&device, test_device_spec(), NULL, &test_error));
    expect_ok(zkiln_poseidon_create(device, &hasher, &binary, &test_error));
    expect_ok(zkiln_merkle_create(
        device, &tree,
        &(zkiln_merkle_params){.hasher = hasher, .column_hasher = hasher, .discarded_levels = 2}, 8,
        NULL, &test_error));
    scope_own_tree(tree);
    zkiln_poseidon_destroy(hasher);
    zkiln_device_close(device);

    const tree_openings batch = openings_of(&p, (uint64_t[]){5}, 1, IN_HOST, IN_HOST, 0);
    expect_ok(zkiln_merkle_append(tree, NULL, p.matrices, 1, NULL, &test_error));
    expect_ok(zkiln_merkle_open(tree, &batch.views, p.matrices, 1, NULL, &test_error));
    expect_opened(&p, &batch);
}
END_TEST

static void expect_refused(zkiln_merkle_params params, uint64_t height, uint64_t width,
                           const char *words)
{
    const zkiln_matrix matrix = {zkiln_host_view(scope_alloc(height * width * NUMBER_BYTES),
                                                 height * width, ZKILN_FORM_PLAIN),
                                 height, width, .major = ZKILN_ROW_MAJOR};
    zkiln_merkle *tree;

    describe_case("%s", words);
    expect_refusal(zkiln_merkle_commit(test_device, &tree, &params, &matrix, 1, NULL, &test_error));
    expect(strstr(test_error.message, words));
}

START_TEST(impossible_shapes_are_refused)
{
    const zkiln_poseidon *four = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 4, 0).params.hasher;
    const zkiln_poseidon *one = poseidon_problem(ZKILN_POSEIDON_CIRCOMLIB, 1, 0).params.hasher;
    const zkiln_poseidon *on_host =
        new_hasher(NULL, (zkiln_poseidon_params){.preset = ZKILN_POSEIDON_NEPTUNE, .arity = 4});

    expect_refused((zkiln_merkle_params){0}, 4, 1, "there is no hasher");
    expect_refused((zkiln_merkle_params){.hasher = four}, 8, 1, "not a power of 4");
    expect_refused((zkiln_merkle_params){.hasher = four}, 4, 2, "must have 1");
    expect_refused((zkiln_merkle_params){.hasher = four, .column_hasher = four}, 4, 3,
                   "must have 4");
    expect_refused((zkiln_merkle_params){.hasher = four, .column_hasher = one}, 4, 1,
                   "different fields");
    expect_refused((zkiln_merkle_params){.hasher = four, .discarded_levels = 3}, 16, 1,
                   "only 2 are below");
    expect_refused((zkiln_merkle_params){.hasher = one}, 1, 1, "at least 2 children");
    expect_refused((zkiln_merkle_params){.hasher = on_host}, 4, 1, "not of the call's device");
    expect_refused((zkiln_merkle_params){ZKILN_MERKLE_P3_BABYBEAR_16, .hasher = four}, 4, 1,
                   "takes no scheme");
    expect_refused((zkiln_merkle_params){ZKILN_MERKLE_P3_BABYBEAR_16, .column_hasher = four}, 4, 4,
                   "no column hasher");
}
END_TEST

void add_poseidon_tree_tests(TCase *tests)
{
    add_test_for_each_id(tests, binary_trees_of_each_preset, POSEIDON_PRESET_COUNT);
    tcase_add_loop_test(tests, other_arities_with_caps, 0, 3);
    tcase_add_test(tests, a_hasher_of_ones_own);
    tcase_add_test(tests, leaves_at_the_end_of_the_field_and_past_it);
    tcase_add_loop_test(tests, column_trees_with_each_number_of_discarded_levels, 0, 2);
    tcase_add_test(tests, a_tree_outlives_its_hashers_and_its_device);
    tcase_add_test(tests, impossible_shapes_are_refused);
    add_tree_rule_tests(tests, POSEIDON_TREES);
    add_large_tree_tests(tests, POSEIDON_TREES);
}
