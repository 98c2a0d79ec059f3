/* What each operation splits and merges on a group, where the order of the pieces could show. */
#include "group_rig.h"
#include "tests/model/blake2s.h"
#include "tests/suites/job.h"
#include "tests/suites/msm_problem.h"
#include "tests/suites/suites.h"
#include "tests/suites/tree_problem.h"
#include "tests/suites/watcher.h"

enum { MEMBERS = 3, MAX_CHUNK = 4 };

static const zkiln_options in_pieces = {.max_chunk = MAX_CHUNK};

/* The first piece is then the last to finish. */
static void slow_down_the_first(void)
{
    reset_group();
    plant(0, SLOWNESS, 1);
}

START_TEST(resumed_searches_give_every_nonce_in_order)
{
    enum { BITS = 5, FIRST = 1000, COUNT = 300 };
    const uint8_t *seed = random_bytes(SEED_BYTES);
    zkiln_range range = {FIRST, COUNT};
    uint64_t nonce = 0;
    const zkiln_view output = zkiln_host_view(&nonce, 1, ZKILN_FORM_PLAIN);

    use_group(MEMBERS, 0);
    for (uint64_t candidate = FIRST; candidate < FIRST + COUNT; candidate++) {
        if (pow_zero_bits(seed, candidate) < BITS)
            continue;
        /* A search that is cancelled, unless it ends at once, leaves the answer in its range. */
        watcher observer = {.cancel_at_report = 1};
        const zkiln_options watched = watched_by(&observer, 1);

        slow_down_the_first();
        zkiln_status status =
            zkiln_pow(test_device, output, host_bytes(seed, 1), BITS, &range, &watched, NULL);
        if (status == ZKILN_CANCELLED)
            status =
                zkiln_pow(test_device, output, host_bytes(seed, 1), BITS, &range, &in_pieces, NULL);
        expect_equal(status, ZKILN_OK);
        expect(nonce == candidate && range.first == candidate + 1);
    }
    expect_status(ZKILN_NOT_FOUND, zkiln_pow(test_device, output, host_bytes(seed, 1), BITS, &range,
                                             &in_pieces, &test_error));
    expect(range.first == FIRST + COUNT && range.count == 0);
}
END_TEST

START_TEST(resumed_scans_give_every_hit_in_order)
{
    enum { COUNT = 200 };
    const uint64_t first = (UINT64_C(1) << 32) - COUNT;
    zkiln_scan_work work = {.order = ZKILN_NONCE_BE};
    uint32_t hits[2 * COUNT];

    random_fill(work.header, sizeof work.header);
    number_store(work.target, sizeof work.target, number_ones(254));
    use_group(MEMBERS, 0);
    for (uint64_t capacity = 3; capacity < COUNT; capacity *= 5) {
        zkiln_range range = {first, COUNT};
        uint64_t total = 0, checked = 0;

        for (zkiln_status status = ZKILN_MORE; status == ZKILN_MORE;) {
            uint64_t found;

            slow_down_the_first();
            status = zkiln_scan(test_device, hits + total, capacity, &found, &work, &range,
                                &in_pieces, NULL);
            expect(status == ZKILN_MORE ? found == capacity : status <= ZKILN_NOT_FOUND);
            total += found;
        }
        for (uint64_t counter = first; counter < first + COUNT; counter++)
            if (scan_is_hit(&work, (uint32_t)counter))
                expect(checked < total && hits[checked++] == counter);
        expect(checked == total && range.count == 0);
    }
}
END_TEST

static void expect_first_bad_base(const msm_problem *problem)
{
    enum { FIRST_BAD = 37 };
    const size_t bytes = form_point_bytes(problem->group, ZKILN_FORM_AFFINE);
    uint8_t *points =
        encode_points(problem->group, ZKILN_FORM_AFFINE, problem->bases, problem->count);
    const zkiln_view bases = zkiln_host_view(points, problem->count, ZKILN_FORM_AFFINE);
    const operand scalars =
        scalars_in(IN_HOST, problem->scalars, problem->batch * problem->count, 0);
    const operand sums = operand_new(IN_HOST, ZKILN_FORM_AFFINE, NULL, problem->batch, bytes);
    zkiln_bases *prepared;

    for (size_t i = FIRST_BAD; i < problem->count; i += 2)
        points[i * bytes] ^= 1;
    reset_group();
    expect_bad_item(FIRST_BAD, zkiln_msm(test_device, ZKILN_BLS12_377_G1, sums.view, bases,
                                         scalars.view, &in_pieces, &test_error));
    expect(strstr(test_error.message, "point 37 ") != NULL && told.count == 0);
    expect_untouched(&sums);
    expect_bad_item(FIRST_BAD, zkiln_bases_prepare(test_device, &prepared, ZKILN_BLS12_377_G1,
                                                   bases, 0, NULL, &test_error));
}

/* A batch of 24 is cut into vectors, and a smaller one into terms. */
START_TEST(msms_are_cut_by_terms_or_by_vectors)
{
    static const size_t batches[] = {1, 3, 24};
    const model_group *group = group_of(ZKILN_BLS12_377_G1);

    use_group(MEMBERS, 0);
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        const msm_problem problem = msm_problem_new(group, 50, batches[i], ANY_256_BITS);
        const model_point *sums = msm_solve(&problem);
        msm_call call = {.results_in = IN_HOST_ODD, .options = in_pieces};

        describe_case("a batch of %zu", batches[i]);
        reset_group();
        expect_msm(&problem, sums, &call);
        expect(member_state(1).items > 0 && member_state(2).items > 0);
        expect_first_bad_base(&problem);

        /* A member that could not prepare the bases takes no part in their MSMs. */
        call.prepared = true;
        reset_group();
        plant((uint32_t)i, NO_MEMORY, 1);

        const zkiln_view bases = msm_bases(&problem, &call);
        expect(told.count == 1 && told.member == i);
        reset_group();
        expect_msm_over(bases, &problem, sums, &call);
        expect(told.count == 0 && member_state((uint32_t)i).items == 0);
    }
}
END_TEST

/* Tells whether member 1 came to the launch that fails. */
static bool permute_in_place(unsigned failing_launch)
{
    const job j = job_new(POSEIDON2_JOB, 100, IN_HOST, IN_HOST);
    const operand *both = &j.operands[FIRST_INPUT];
    const zkiln_view as_output = {both->view.data, both->view.offset, both->view.count,
                                  .form = j.operands[OUTPUT].view.form};

    slow_down_the_first();
    plant(1, FAILED_LAUNCH, failing_launch);
    expect_ok(zkiln_poseidon2_permute(test_device, ZKILN_POSEIDON2_SP1_KOALABEAR_16, as_output,
                                      both->view, &in_pieces, &test_error));
    expect_items(both, j.expected[OUTPUT]);
    return has_struck(1);
}

/* Some of these launches come late in a piece, when its first results are back. How much work a
 * member gets depends on the clock. */
START_TEST(work_in_place_is_done_once_although_a_member_fails)
{
    enum { LAUNCHES = 8, TRIES = 10 };

    use_group(2, 0);
    for (unsigned launch = 1; launch <= LAUNCHES; launch++)
        for (int tries = 1; !permute_in_place(launch); tries++)
            expect(tries < TRIES);
}
END_TEST

static void expect_shared_tree(tree_problem *p, size_t variant)
{
    describe_case("tree %zu", variant);
    solve(p, variant);
    for (size_t i = 0; i < p->count; i++)
        p->matrices[i] =
            place_rows(p, i, 0, p->values[i].height, IN_HOST_STRIDED, nth_element_form(variant),
                       (variant + i) % 2 ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR);
    reset_group();
    expect_tree(p, commit_to(p, &(zkiln_options){.max_chunk = p->leaves / 8}), variant);
    expect(member_state(0).items > 0 && member_state(1).items > 0);
}

START_TEST(trees_of_every_shape_are_those_of_one_device)
{
    /* With 1025 leaves the subtrees have 8, so two matrices join in them and one above. */
    static const size_t heights[] = {1025, 513, 129, 33};
    tree_problem mixed = scheme_problem(ZKILN_MERKLE_SP1_KOALABEAR_16), capped = mixed;

    use_group(2, 0);
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        add_matrix(&mixed, heights[i], 1 + i);
    expect_shared_tree(&mixed, 0);

    capped.params.cap_height = capped.params.discarded_levels = 3;
    capped.params.log_leaf_rows = 1;
    add_matrix(&capped, 64, 6);
    expect_shared_tree(&capped, 1);

    tree_problem wide = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 8, 0);
    add_matrix(&wide, 512, 1);
    expect_shared_tree(&wide, 2);

    tree_problem columns = poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 2, 2);
    add_matrix(&columns, 256, 2);
    expect_shared_tree(&columns, 3);

    /* Without the first member, the tree is another's. */
    const operand root = digests_in(IN_HOST, &columns, ZKILN_FORM_PLAIN, NULL, 1);
    reset_group();
    plant(0, LOSS, 1);
    expect_ok(zkiln_merkle_cap(commit_to(&columns, &in_pieces), root.view, NULL, &test_error));
    expect_elements(&root, columns.hashes.cell_field, model_level(&columns, columns.model.depth));
}
END_TEST

void add_group_answer_tests(TCase *tests)
{
    tcase_add_test(tests, resumed_searches_give_every_nonce_in_order);
    tcase_add_test(tests, resumed_scans_give_every_hit_in_order);
    tcase_add_test(tests, msms_are_cut_by_terms_or_by_vectors);
    tcase_add_test(tests, work_in_place_is_done_once_although_a_member_fails);
    tcase_add_test(tests, trees_of_every_shape_are_those_of_one_device);
}
