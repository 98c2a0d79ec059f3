/* Dividing work, and merging partial results. */
#include <zkiln/merge.h>

#include "suites.h"
#include "tree_problem.h"

static const placement ON_HOST[] = {IN_HOST, IN_HOST_ODD, AT_PAGE_END, IN_HOST_STRIDED};

START_TEST(shares_tile_a_range_evenly)
{
    const zkiln_range wholes[] = {{0, 0}, {7, 3}, {5, 100}, {1, UINT64_MAX}, {UINT64_MAX, 1}};

    for (const zkiln_range *whole = wholes; whole < wholes + COUNT_OF(wholes); whole++) {
        for (uint64_t parts = 1; parts < 9; parts++) {
            uint64_t taken = 0;

            for (uint64_t part = 0; part < parts; part++) {
                const zkiln_range share = zkiln_range_share(*whole, part, parts);

                expect_equal(share.first, whole->first + taken);
                expect(share.count - whole->count / parts <= 1);
                taken += share.count;
            }
            expect_equal(taken, whole->count);
            expect_equal(zkiln_range_share(*whole, parts, parts).count, 0);
        }
        expect_equal(zkiln_range_share(*whole, 0, 0).count, 0);
    }
}
END_TEST

static zkiln_status search(uint64_t *nonce, const uint8_t *seed, zkiln_range *range)
{
    return zkiln_pow(test_device, zkiln_host_view(nonce, 1, ZKILN_FORM_PLAIN),
                     zkiln_host_view(seed, 1, ZKILN_FORM_BYTES), 7, range, NULL, &test_error);
}

/* Parts end in any order: here the last comes first, and each is offered until it is taken. */
START_TEST(merged_searches_are_one_search)
{
    enum { PARTS = 5 };
    const uint8_t *seed = random_bytes(32 * 8) + 32 * _i;
    const zkiln_range whole = {_i % 2 ? 1000 : -UINT64_C(200), 200};
    zkiln_range alone = whole, rest = whole, left[PARTS];
    uint64_t expected = 0, nonces[PARTS] = {0}, nonce = 0;
    zkiln_status statuses[PARTS], status = ZKILN_NOT_FOUND;

    for (size_t i = 0; i < PARTS; i++) {
        left[i] = zkiln_range_share(whole, i, PARTS);
        statuses[i] = search(&nonces[i], seed, &left[i]);
    }
    for (size_t turn = 0; turn < PARTS * PARTS && status != ZKILN_OK; turn++) {
        const size_t i = PARTS - 1 - turn % PARTS;

        if (zkiln_range_merge(&rest, zkiln_range_share(whole, i, PARTS), left[i])) {
            status = statuses[i];
            nonce = nonces[i];
        }
    }
    expect_status(status, search(&expected, seed, &alone));
    expect_equal(nonce, expected);
    expect(rest.first == alone.first && rest.count == alone.count);
}
END_TEST

START_TEST(a_part_that_stopped_holds_back_those_after_it)
{
    zkiln_range rest = {10, 20};

    expect(zkiln_range_merge(&rest, (zkiln_range){10, 10}, (zkiln_range){14, 6}));
    expect(!zkiln_range_merge(&rest, (zkiln_range){20, 10}, (zkiln_range){30, 0}));
    expect(!zkiln_range_merge(&rest, (zkiln_range){14, 17}, (zkiln_range){31, 0}));
    expect(rest.first == 14 && rest.count == 16);
}
END_TEST

START_TEST(sums_every_pair_of_special_points)
{
    static const zkiln_form forms[] = {ZKILN_FORM_FLAG01, ZKILN_FORM_JACOBIAN, ZKILN_FORM_XYZZ,
                                       ZKILN_FORM_ARK_U};
    const model_group *group = group_of((zkiln_group)_i);
    size_t n;
    const model_point *special = special_points(group, &n);
    model_point *points = SCOPE_ARRAY(model_point, 3 * n * n);
    model_point *sums = SCOPE_ARRAY(model_point, n * n);

    for (size_t i = 0; i < n * n; i++) {
        points[i] = special[i / n];
        points[n * n + i] = special[i % n];
        points[2 * n * n + i] = special[random_below(n)];
    }
    for (size_t parts = 0; parts <= 3; parts++) {
        const operand results = points_in(ON_HOST[parts], group, forms[3 - parts], NULL, n * n);
        const operand terms =
            points_in(ON_HOST[3 - parts], group, forms[parts], points, parts * n * n);

        expect_ok(zkiln_point_sum(group->id, results.view, terms.view, &test_error));
        expect_points(&results, group, sums);
        for (size_t i = 0; parts < 3 && i < n * n; i++)
            sums[i] = point_add(group, sums[i], points[parts * n * n + i]);
    }
}
END_TEST

START_TEST(a_sum_refuses_bad_points_and_counts)
{
    const model_group *group = group_of(ZKILN_BN254_G1);
    const zkiln_form form = ZKILN_FORM_AFFINE;
    const operand sums = points_in(IN_HOST, group, form, NULL, 2);
    model_point *points = subgroup_points(group, 6);

    expect_refusal(zkiln_point_sum(group->id, sums.view,
                                   points_in(IN_HOST, group, form, points, 5).view, &test_error));
    expect_refusal(zkiln_point_sum(group->id, sums.view,
                                   points_in(IN_BUFFER, group, form, points, 6).view, &test_error));
    expect_refusal(zkiln_point_sum(0, sums.view, sums.view, &test_error));
    points[3] = points[4] = point_off_the_curve(group);
    expect_bad_item(3,
                    zkiln_point_sum(group->id, sums.view,
                                    points_in(IN_HOST, group, form, points, 6).view, &test_error));
    expect_untouched(&sums);
}
END_TEST

static zkiln_merkle_split split_of(const tree_problem *p, uint64_t parts)
{
    zkiln_merkle_split split;

    expect_ok(zkiln_merkle_divide(&split, &p->params, p->matrices, p->count, parts, &test_error));
    return split;
}

/* Builds one subtree, and stores its root, and the start of each path that runs through it. */
static void build_subtree(const tree_problem *p, const zkiln_merkle_split *split, uint64_t subtree,
                          zkiln_view roots, const zkiln_merkle_openings *batch,
                          const uint64_t *leaves)
{
    const zkiln_range one = {subtree, 1};
    const uint32_t log_rows = p->params.log_leaf_rows;
    tree_problem part = *p;

    part.params.cap_height = 0;
    part.leaves = zkiln_merkle_split_rows(split, p->leaves << log_rows, one).count >> log_rows;
    for (size_t i = 0; i < p->count; i++) {
        const zkiln_range rows = zkiln_merkle_split_rows(split, p->matrices[i].height, one);

        part.matrices[i] = place_rows(p, i, rows.first >> log_rows, rows.count >> log_rows, IN_HOST,
                                      ZKILN_FORM_PLAIN, ZKILN_ROW_MAJOR);
    }
    const zkiln_merkle *tree = commit_to(&part, NULL);
    const zkiln_merkle_sizes sizes = sizes_of(&part);

    roots.offset += subtree * (roots.stride ? roots.stride : sizes.digest_bytes);
    roots.count = 1;
    expect_ok(zkiln_merkle_cap(tree, roots, NULL, &test_error));
    for (size_t i = 0; i < batch->indices.count; i++) {
        const uint32_t leaf = (uint32_t)(leaves[i] % split->subtree_leaves);
        zkiln_merkle_openings own = {zkiln_host_view(&leaf, 1, ZKILN_FORM_PLAIN), batch->rows,
                                     .paths = batch->paths};

        own.rows.count = p->width;
        own.rows.offset += i * p->width * p->hashes.row_field->bytes;
        own.paths.count = sizes.path_digests;
        own.paths.offset += i * sizes_of(p).path_digests * sizes.digest_bytes;
        if (leaves[i] / split->subtree_leaves == subtree)
            expect_ok(zkiln_merkle_open(tree, &own, part.matrices, p->count, NULL, &test_error));
    }
}

static void expect_joined(tree_problem *p, uint64_t parts)
{
    describe_case("%zu leaves in %" PRIu64 " parts", p->leaves, parts);
    solve(p, 0);

    const zkiln_merkle_split split = split_of(p, parts);
    const zkiln_merkle_sizes sizes = sizes_of(p);
    const uint64_t leaves[] = {p->leaves - 1, 0, random_below(p->leaves), random_below(p->leaves)};
    const tree_openings batch = openings_of(p, leaves, COUNT_OF(leaves), IN_HOST, IN_HOST, parts);
    const zkiln_form form = nth_element_form(parts);
    const operand roots = digests_in(ON_HOST[parts % 4], p, form, NULL, split.subtrees);
    const operand cap = digests_in(ON_HOST[p->leaves % 4], p, form, NULL, sizes.cap_digests);

    for (uint64_t i = 0; i < split.subtrees; i++)
        build_subtree(p, &split, i, roots.view, &batch.views, leaves);
    expect_ok(
        zkiln_merkle_join(&p->params, &split, cap.view, &batch.views, roots.view, &test_error));
    expect_items(&cap, encode_elements(p->hashes.cell_field, form, model_level(p, sizes.cap_level),
                                       sizes.cap_digests * p->hashes.cells));
    expect_opened(p, &batch);
}

START_TEST(subtrees_of_any_height_join_to_the_whole)
{
    for (size_t height = 1; height < 40; height++) {
        tree_problem p = scheme_problem(ZKILN_MERKLE_P3_KOALABEAR_16);

        add_matrix(&p, height, 3);
        expect_joined(&p, 1 + random_below(5));
    }
}
END_TEST

START_TEST(subtrees_join_with_mixed_heights_caps_and_discards)
{
    for (uint64_t parts = 2; parts <= 5; parts++) {
        tree_problem mixed = scheme_problem(ZKILN_MERKLE_P3_KOALABEAR_16), capped = mixed;
        tree_problem poseidon = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 4, 0);
        const size_t height = 31 + parts;

        add_matrix(&mixed, (height + 3) / 4, 2);
        add_matrix(&mixed, height, 3);
        expect_joined(&mixed, parts);

        capped.params.cap_height = capped.params.log_leaf_rows = 2;
        capped.params.discarded_levels = 1;
        add_matrix(&capped, parts % 2 ? 32 : 22, 8);
        expect_joined(&capped, parts);

        poseidon.params.cap_height = parts % 2;
        add_matrix(&poseidon, 64, 1);
        expect_joined(&poseidon, parts);
    }
}
END_TEST

START_TEST(a_large_tree_is_cut_evenly_and_no_finer)
{
    tree_problem p = scheme_problem(ZKILN_MERKLE_P3_KOALABEAR_16);

    p.count = 1;
    p.matrices[0] = (zkiln_matrix){.height = UINT64_C(1) << 40, .width = 1};
    for (uint64_t parts = 1; parts <= 1024; parts++) {
        const zkiln_merkle_split split = split_of(&p, parts);
        const zkiln_range most = zkiln_range_share((zkiln_range){0, split.subtrees}, 0, parts);

        expect(most.count * split.subtree_leaves * parts <= (split.leaves + parts) / 8 * 9);
        expect(parts & (parts - 1) ? most.count <= 16 : split.subtrees == parts);
    }
}
END_TEST

START_TEST(bad_splits_are_refused)
{
    tree_problem p = scheme_problem(ZKILN_MERKLE_P3_KOALABEAR_16);
    const uint64_t leaves[] = {3, 16};

    add_matrix(&p, 16, 1);
    add_matrix(&p, 2, 1);
    solve(&p, 0);

    zkiln_merkle_split split = split_of(&p, 2);
    const tree_openings batch = openings_of(&p, leaves, 2, IN_HOST, IN_HOST, 0);
    const zkiln_view cap = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 1).view;
    const zkiln_view roots = digests_in(IN_HOST, &p, ZKILN_FORM_PLAIN, NULL, 2).view;

    expect_bad_item(1, zkiln_merkle_join(&p.params, &split, cap, &batch.views, roots, &test_error));
    expect_refusal(zkiln_merkle_join(&p.params, &split, cap, NULL, cap, &test_error));
    split.level = 50;
    expect_refusal(zkiln_merkle_join(&p.params, &split, cap, NULL, roots, &test_error));
    expect_refusal(zkiln_merkle_divide(&split, &p.params, p.matrices, 2, 0, &test_error));
    p.params.cap_height = 2;
    expect_refusal(zkiln_merkle_divide(&split, &p.params, p.matrices, 2, 2, &test_error));
}
END_TEST

void add_merge_tests(TCase *tests)
{
    tcase_add_test(tests, shares_tile_a_range_evenly);
    tcase_add_loop_test(tests, merged_searches_are_one_search, 0, 8);
    tcase_add_test(tests, a_part_that_stopped_holds_back_those_after_it);
    add_test_for_each_id(tests, sums_every_pair_of_special_points, GROUP_COUNT);
    tcase_add_test(tests, a_sum_refuses_bad_points_and_counts);
    tcase_add_test(tests, subtrees_of_any_height_join_to_the_whole);
    tcase_add_test(tests, subtrees_join_with_mixed_heights_caps_and_discards);
    tcase_add_test(tests, a_large_tree_is_cut_evenly_and_no_finer);
    tcase_add_test(tests, bad_splits_are_refused);
}
