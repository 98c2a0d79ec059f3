/* What holds for every kind of Merkle tree: pieces, tampering, bad indices, streams and budgets. */
#include "tree_problem.h"
#include "watcher.h"

enum { BARE_LEAVES, COLUMNS, SMALL_CELLS, LARGE_CELLS };
enum { LEAVES = 64 };

static tree_problem problem_of(int kind, size_t leaves)
{
    tree_problem p = kind <= COLUMNS
                         ? poseidon_problem(ZKILN_POSEIDON_NEPTUNE, kind == COLUMNS ? 2 : 4,
                                            kind == COLUMNS ? 2 : 0)
                         : scheme_problem(kind == SMALL_CELLS ? ZKILN_MERKLE_SP1_KOALABEAR_16
                                                              : ZKILN_MERKLE_P3_KOALABEAR_BN254);

    add_matrix(&p, leaves, kind <= COLUMNS ? 1 : 5);
    if (kind != BARE_LEAVES)
        add_matrix(&p, leaves, kind == COLUMNS ? 1 : 6);
    solve(&p, 0);
    return p;
}

static void place_all(tree_problem *p, size_t first, size_t height, placement where)
{
    for (size_t i = 0; i < p->count; i++)
        p->matrices[i] = place_rows(p, i, first, height, where, nth_element_form(first + i),
                                    i % 2 ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR);
}

static zkiln_merkle *empty_tree(const tree_problem *p)
{
    zkiln_merkle *tree;

    expect_ok(zkiln_merkle_create(test_device, &tree, &p->params, p->leaves, NULL, &test_error));
    scope_own_tree(tree);
    return tree;
}

START_TEST(matrices_lie_anywhere)
{
    tree_problem p = problem_of(_i, 16);

    for (size_t variant = 0; variant < (size_t)4 * PLACEMENT_COUNT; variant++) {
        describe_case("variant %zu", variant);
        p.params.discarded_levels = (uint32_t)variant % 3;
        place_matrices(&p, variant);
        expect_tree(&p, commit_to(&p, &(zkiln_options){.max_chunk = variant % 7}), variant);
    }
}
END_TEST

START_TEST(pieces_of_any_size_give_the_same_tree)
{
    tree_problem p = problem_of(_i, LEAVES);

    for (p.params.discarded_levels = 0; p.params.discarded_levels <= p.model.depth;
         p.params.discarded_levels++) {
        zkiln_merkle *tree = empty_tree(&p);

        for (size_t done = 0, rows = 0; done < LEAVES; done += rows) {
            rows = random_below(done + 20 < LEAVES ? 20 : LEAVES - done + 1);

            const operand leaves =
                digests_in(nth_placement(rows), &p, ZKILN_FORM_PLAIN, NULL, rows);
            const operand root = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 1);
            describe_case("%u levels discarded, %zu rows after %zu", p.params.discarded_levels,
                          rows, done);
            expect_refusal(zkiln_merkle_cap(tree, root.view, NULL, &test_error));
            place_all(&p, done, rows, nth_placement(done));
            expect_ok(zkiln_merkle_append(tree, &leaves.view, p.matrices, p.count,
                                          &(zkiln_options){.max_chunk = rows % 4 * 3},
                                          &test_error));
            expect_items(&leaves, encode_elements(p.hashes.cell_field, ZKILN_FORM_PLAIN,
                                                  model_level(&p, 0) + done * p.hashes.cells,
                                                  rows * p.hashes.cells));
        }
        place_all(&p, 0, LEAVES, nth_placement(p.params.discarded_levels));
        expect_refusal(zkiln_merkle_append(tree, NULL, p.matrices, p.count, NULL, &test_error));
        expect_tree(&p, tree, p.params.discarded_levels);
    }
}
END_TEST

START_TEST(any_changed_word_is_rejected)
{
    tree_problem p = problem_of(_i, 16);

    if (p.params.scheme)
        add_matrix(&p, 4, 2);
    solve(&p, 0);

    const zkiln_merkle *tree = commit_to(&p, NULL);
    const tree_openings batch = openings_of(&p, (uint64_t[]){6, 9}, 2, IN_HOST, IN_HOST, 2);
    const operand root =
        digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, model_level(&p, p.model.depth), 1);
    const operand indices = {batch.views.indices, sizeof(uint32_t), 0, NULL};
    const operand parts[] = {indices, batch.rows, batch.paths, root};

    expect_ok(zkiln_merkle_open(tree, &batch.views, p.matrices, p.count, NULL, &test_error));
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        uint8_t *bytes = parts[part].view.data;
        const size_t count = parts[part].view.count * parts[part].item_bytes;

        for (size_t i = 0; i < count; i += 4) {
            const uint8_t bit = (uint8_t)(1 << random_below(8));

            describe_case("part %zu, byte %zu", part, i);
            bytes[i] ^= bit;
            expect_bad_item(bytes != root.view.data && i >= count / 2,
                            zkiln_merkle_verify(&p.params, root.view, &batch.views, p.matrices,
                                                p.count, &test_error));
            bytes[i] ^= bit;
        }
    }
    expect_ok(
        zkiln_merkle_verify(&p.params, root.view, &batch.views, p.matrices, p.count, &test_error));
}
END_TEST

START_TEST(an_index_past_the_last_leaf_is_named)
{
    const zkiln_options queued = {.stream = new_stream(), .max_chunk = 2};

    for (size_t variant = 0; variant < 6; variant++) {
        const size_t leaves = variant == 0 ? 1 : 16;
        const uint64_t past = variant % 3 == 0 ? UINT64_C(1) << 32 : leaves;
        const uint64_t asked[] = {0, leaves - 1, 0, past, past + 1};
        tree_problem p = problem_of(_i, leaves);

        p.params.discarded_levels = variant > 3;
        const zkiln_merkle *tree = commit_to(&p, NULL);
        const tree_openings batch =
            openings_of(&p, asked, COUNT_OF(asked), IN_BUFFER, IN_PINNED, variant);
        expect_bad_item(
            3, zkiln_merkle_open(tree, &batch.views, p.matrices, p.count, NULL, &test_error));
        place_all(&p, 0, leaves, IN_BUFFER);
        expect_ok(zkiln_merkle_open(tree, &batch.views, p.matrices, p.count, &queued, &test_error));
        expect_bad_item(3, zkiln_stream_wait(queued.stream, &test_error));
    }
}
END_TEST

/* The tree is even destroyed before the one wait. */
START_TEST(a_stream_commits_and_opens_without_waiting)
{
    tree_problem p = problem_of(_i, LEAVES);
    watcher observer = {0};
    zkiln_options options = watched_by(&observer, 24);
    const tree_openings batch =
        openings_of(&p, (uint64_t[]){63, 20, 7}, 3, IN_BUFFER, IN_PINNED, 1);
    const operand root = digests_in(IN_PINNED, &p, ZKILN_FORM_PLAIN, NULL, 1);
    const uint64_t before = zkiln_device_memory_used(test_device);
    zkiln_merkle *tree;

    options.stream = new_stream();
    p.params.discarded_levels = 2;
    place_all(&p, 0, LEAVES, IN_PINNED);
    expect_ok(zkiln_merkle_commit(test_device, &tree, &p.params, p.matrices, p.count, &options,
                                  &test_error));
    expect_ok(zkiln_merkle_cap(tree, root.view, &options, &test_error));
    place_all(&p, 0, LEAVES, IN_BUFFER);
    expect_ok(zkiln_merkle_open(tree, &batch.views, p.matrices, p.count, &options, &test_error));
    zkiln_merkle_destroy(tree);
    expect_equal(observer.reports, 0); /* a call that blocks would have reported */
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_items(&root, encode_elements(p.hashes.cell_field, ZKILN_FORM_PLAIN,
                                        model_level(&p, p.model.depth), p.hashes.cells));
    expect_opened(&p, &batch);
    expect_equal(zkiln_device_memory_used(test_device) - before,
                 LEAVES * p.width * p.hashes.row_field->bytes);
}
END_TEST

START_TEST(outputs_may_overlap_host_inputs)
{
    tree_problem p = problem_of(_i, 16);
    const zkiln_merkle *tree = commit_to(&p, NULL);
    tree_openings batch = openings_of(&p, (uint64_t[]){3, 0, 1}, 3, IN_HOST, IN_HOST, 2);
    const size_t size = p.hashes.row_field->bytes;
    uint8_t *shared = scope_alloc(16 * p.width * size);

    /* The paths overwrite the indices, and the rows the first matrix. */
    place_all(&p, 0, 16, IN_HOST);
    memcpy(batch.paths.view.data, batch.views.indices.data, 3 * sizeof(uint32_t));
    batch.views.indices.data = batch.paths.view.data;
    memcpy(shared, p.matrices[0].elements.data, p.matrices[0].elements.count * size);
    batch.views.rows.data = p.matrices[0].elements.data = shared;
    expect_ok(zkiln_merkle_open(tree, &batch.views, p.matrices, p.count,
                                &(zkiln_options){.max_chunk = 1}, &test_error));
    memcpy(batch.rows.view.data, shared, batch.rows.view.count * size);
    expect_opened(&p, &batch);
}
END_TEST

static uint64_t estimate_of(const tree_problem *p, uint64_t max_chunk)
{
    uint64_t estimate = 0;

    expect(commit_to(p, &(zkiln_options){.estimate = &estimate, .max_chunk = max_chunk}) == NULL);
    return estimate;
}

START_TEST(estimates_hold_and_budgets_make_chunks)
{
    enum { MANY = 256 };
    const uint64_t before = zkiln_device_memory_used(test_device);
    tree_problem p = problem_of(_i, MANY);
    watcher whole = {0}, chunked = {0};
    zkiln_options options = watched_by(&whole, 100);
    zkiln_merkle *tree = scope_alloc(1);

    p.params.discarded_levels = 3;
    place_all(&p, 0, MANY, IN_HOST);

    const uint64_t held = zkiln_device_memory_used(test_device);
    const uint64_t estimate = estimate_of(&p, 100), least = estimate_of(&p, 64);
    commit_to(&p, &options);
    expect_equal(whole.peak_memory - held, estimate);
    expect(whole.reports == 3 && whole.done == MANY && !whole.misreported);

    /* The same hashers and buffers on a handle with little more room. */
    test_device = open_another_handle(held - before + least);
    p = problem_of(_i, MANY);
    p.params.discarded_levels = 3;
    place_all(&p, 0, MANY, IN_HOST);
    options = watched_by(&chunked, 0);
    expect(estimate_of(&p, 0) <= least);
    commit_to(&p, &options);
    expect(chunked.reports > 1 && chunked.done == MANY);
    expect_status(ZKILN_ERR_MEMORY, zkiln_merkle_commit(test_device, &tree, &p.params, p.matrices,
                                                        p.count, NULL, &test_error));
    expect(tree == NULL);
    expect_status(ZKILN_ERR_MEMORY, zkiln_merkle_create(test_device, &tree, &p.params,
                                                        UINT64_C(1) << 40, NULL, &test_error));
}
END_TEST

START_TEST(a_cancelled_call_leaves_no_wrong_tree)
{
    tree_problem p = problem_of(_i, LEAVES);
    watcher first = {.cancel_at_report = 1}, second = {.cancel_at_report = 2};
    zkiln_options options = watched_by(&first, 10);
    zkiln_merkle *tree = scope_alloc(1);

    expect_status(ZKILN_CANCELLED, zkiln_merkle_commit(test_device, &tree, &p.params, p.matrices,
                                                       p.count, &options, &test_error));
    expect(tree == NULL && first.done == 10);

    /* Cancelled before it starts, an append changes nothing. */
    tree = empty_tree(&p);
    expect_status(ZKILN_CANCELLED,
                  zkiln_merkle_append(tree, NULL, p.matrices, p.count, &options, &test_error));
    expect_ok(zkiln_merkle_append(tree, NULL, p.matrices, p.count, NULL, &test_error));
    expect_tree(&p, tree, 0);

    tree = empty_tree(&p);
    options = watched_by(&second, 10);
    expect_status(ZKILN_CANCELLED,
                  zkiln_merkle_append(tree, NULL, p.matrices, p.count, &options, &test_error));
    place_all(&p, 20, LEAVES - 20, IN_HOST);
    expect_refusal(zkiln_merkle_append(tree, NULL, p.matrices, p.count, NULL, &test_error));
}
END_TEST

static void expect_opening_refused(const zkiln_merkle *tree, const tree_problem *p,
                                   const zkiln_merkle_openings *views, const char *words)
{
    describe_case("%s", words);
    expect_refusal(zkiln_merkle_open(tree, views, p->matrices, p->count, NULL, &test_error));
    expect(strstr(test_error.message, words));
}

START_TEST(malformed_calls_are_refused)
{
    const tree_problem p = problem_of(_i, 16);
    zkiln_merkle *tree = commit_to(&p, NULL);
    const tree_openings batch = openings_of(&p, (uint64_t[]){1}, 1, IN_HOST, IN_HOST, 2);
    const zkiln_merkle_sizes sizes = sizes_of(&p);
    const operand two = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 2);
    zkiln_merkle_openings views[] = {batch.views, batch.views, batch.views, batch.views};
    tree_problem other[] = {p, p, p, p};

    views[0].rows.count--;
    views[1].paths.form = 0;
    views[2].index_shift = 64;
    views[3].indices.size = 2;
    other[0].matrices[0].width++;
    other[1].matrices[0].major = 0;
    other[2].matrices[0].elements.count--;
    other[3].count = 0;
    expect_opening_refused(tree, &p, &views[0], "rows: the count");
    expect_opening_refused(tree, &p, &views[1], "paths: the form");
    expect_opening_refused(tree, &p, &views[2], "index_shift");
    expect_opening_refused(tree, &p, &views[3], "indices: the size");
    expect_opening_refused(tree, &p, NULL, "openings");
    expect_opening_refused(NULL, &p, &batch.views, "tree");
    expect_opening_refused(tree, &other[0], &batch.views, "not those of the tree");
    expect_opening_refused(tree, &other[1], &batch.views, "matrices[0]: `major`");
    expect_opening_refused(tree, &other[2], &batch.views, "matrices[0]: the count");
    expect_opening_refused(tree, &other[3], &batch.views, "from 1 to 4096 matrices");
    expect_untouched(&batch.rows);

    expect_refusal(zkiln_merkle_cap(tree, two.view, NULL, &test_error));
    expect_refusal(zkiln_merkle_read(tree, two.view, sizes.cap_level, NULL, &test_error));
    expect_refusal(zkiln_merkle_read(tree, two.view, sizes.lowest_level - 1, NULL, &test_error));
    expect_refusal(
        zkiln_merkle_verify(&p.params, two.view, &batch.views, p.matrices, p.count, &test_error));
    other[0].matrices[0].width = ZKILN_MERKLE_MAX_WIDTH + 1;
    expect_refusal(zkiln_merkle_commit(test_device, &tree, &p.params, other[0].matrices, p.count,
                                       NULL, &test_error));
    expect(strstr(test_error.message, "the limit is 65536"));
    expect_refusal(
        zkiln_merkle_commit(NULL, &tree, &p.params, p.matrices, p.count, NULL, &test_error));
    expect_refusal(
        zkiln_merkle_commit(test_device, NULL, &p.params, p.matrices, p.count, NULL, &test_error));
    expect_refusal(
        zkiln_merkle_commit(test_device, &tree, NULL, p.matrices, p.count, NULL, &test_error));
}
END_TEST

void add_tree_rule_tests(TCase *tests, int kinds)
{
    const int first = kinds == POSEIDON_TREES ? BARE_LEAVES : SMALL_CELLS, end = first + 2;

    tcase_add_loop_test(tests, matrices_lie_anywhere, first, end);
    tcase_add_loop_test(tests, pieces_of_any_size_give_the_same_tree, first, end);
    tcase_add_loop_test(tests, any_changed_word_is_rejected, first, end);
    tcase_add_loop_test(tests, an_index_past_the_last_leaf_is_named, first, end);
    tcase_add_loop_test(tests, a_stream_commits_and_opens_without_waiting, first, end);
    tcase_add_loop_test(tests, outputs_may_overlap_host_inputs, first, end);
    tcase_add_loop_test(tests, estimates_hold_and_budgets_make_chunks, first, end);
    tcase_add_loop_test(tests, a_cancelled_call_leaves_no_wrong_tree, first, end);
    tcase_add_loop_test(tests, malformed_calls_are_refused, first, end);
}
