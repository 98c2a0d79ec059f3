/* The rules of a group, on every kind of job. A small max_chunk makes it share small inputs. */
#include <stdio.h>

#include "faulty.h"
#include "group_rig.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"
#include "tests/suites/system.h"
#include "tests/suites/watcher.h"

enum { COUNT = 100, MAX_CHUNK = 8, MEMBERS = 3 };

static const zkiln_options in_pieces = {.max_chunk = MAX_CHUNK};

static const job_kind shared_kinds[] = {
    MSM_JOB,    PREPARED_MSM_JOB, KZG_COMMIT_JOB, NTT_JOB,       INVERSE_NTT_JOB,
    LDE_JOB,    HASH_JOB,         PERMUTE_JOB,    POSEIDON2_JOB, BLAKE2S_JOB,
    COMMIT_JOB, POW_JOB,          SCAN_JOB,       GRIND_JOB};

static void expect_every_member_to_work(const job *j, uint32_t members)
{
    uint64_t items = 0;
    watcher observer = {0};
    const zkiln_options options = watched_by(&observer, MAX_CHUNK);

    reset_group();
    expect_job(j, &options);
    expect(!observer.misreported && observer.reports > 0);
    expect_equal(observer.done, observer.total);
    for (uint32_t i = 0; i < members; i++) {
        expect(member_state(i).items > 0);
        items += member_state(i).items;
    }
    expect_equal(items, observer.total);
}

static void expect_shared_jobs(uint32_t members)
{
    for (size_t k = 0; k < COUNT_OF(shared_kinds); k++) {
        const job j = job_new((int)shared_kinds[k], COUNT, IN_HOST_ODD, IN_HOST_STRIDED);

        expect_every_member_to_work(&j, members);
        expect_job(&j, NULL);
        expect_inputs_unchanged(&j);
        for (size_t count = (j.traits & NEEDS_ITEMS) != 0; count <= members; count++) {
            const job few = job_new((int)j.kind, count, AT_PAGE_END, IN_PINNED);

            describe_case("%zu items", count);
            expect_job(&few, &(zkiln_options){.max_chunk = 1});
        }
    }
}

START_TEST(a_pair_gives_the_answers_of_one_device)
{
    use_group(2, 0);
    expect_shared_jobs(2);
}
END_TEST

static void expect_any_call_to_work(void)
{
    zkiln_stream *stream = new_stream();

    for (int kind = 0; kind < JOB_KIND_COUNT; kind++) {
        const job on_host = job_new(kind, 20, IN_HOST, IN_HOST);
        const job in_buffers = job_new(kind, 20, IN_BUFFER, IN_BUFFER);

        expect_job(&on_host, &in_pieces);
        expect_job(&in_buffers, &in_pieces);
        expect_ok(job_reset(&in_buffers, &test_error));
        expect_ok(job_run(&in_buffers, &(zkiln_options){.stream = stream}, &test_error));
        expect_ok(zkiln_stream_wait(stream, &test_error));
        expect_answer(&in_buffers);
    }
}

static void expect_options_heeded(const job *j)
{
    watcher observer = {.cancel_at_report = 1};
    const zkiln_options watched = watched_by(&observer, 1);
    uint64_t estimate = 0;

    reset_group();
    expect_ok(job_reset(j, &test_error));
    expect_ok(job_run(j, &(zkiln_options){.estimate = &estimate}, &test_error));
    expect(estimate > 0 && estimate < GIB && member_state(0).items == 0);
    expect_items(&j->operands[OUTPUT], j->given[OUTPUT]);

    /* Slow members cannot finish before the calling thread has reported. */
    for (uint32_t i = 0; i < MEMBERS; i++)
        plant(i, SLOWNESS, 1);
    expect_status(ZKILN_CANCELLED, job_run(j, &watched, &test_error));
    expect(!observer.misreported && observer.done < observer.total && told.count == 0);
    if (j->traits & KEEPS_OUTPUT)
        expect_untouched(&j->operands[OUTPUT]);
}

static void expect_failure_made_up_for(const job *j, uint32_t victim, mishap what)
{
    describe_case("mishap %d of member %" PRIu32, what, victim);
    reset_group();
    plant(victim, what, 1);
    expect_job(j, &in_pieces);
    expect(told.count >= 1 && told.member == victim && !told.misreported);
    expect_equal(told.status, what == NO_MEMORY ? ZKILN_ERR_MEMORY : ZKILN_ERR_DEVICE);
    expect_equal(member_state(victim).failures, told.count);
    expect_equal(member_state(victim).items, 0);
    expect_equal(member_state(victim).lost, what == LOSS);
    expect(!member_state((victim + 1) % MEMBERS).lost);
    if (what != LOSS)
        return;

    plant(victim, LOSS, 1);
    expect_job(j, &in_pieces);
    expect(!has_struck(victim) && told.count == 0);
}

static void expect_failures_survived(const job *j, uint32_t turn)
{
    expect_failure_made_up_for(j, 0, LOSS);
    expect_failure_made_up_for(j, 1 + turn % 2, turn % 3 ? FAILED_LAUNCH : NO_MEMORY);
    if (j->kind == POW_JOB || j->kind == GRIND_JOB)
        expect_failure_made_up_for(j, 1, WRONG_ANSWER);

    describe_case("two members that are lost midway");
    reset_group();
    plant(turn % MEMBERS, LOSS, 2);
    plant((turn + 1) % MEMBERS, LOSS, 3);
    expect_job(j, &in_pieces);

    describe_case("all members lost");
    reset_group();
    expect_ok(job_reset(j, &test_error));
    for (uint32_t i = 0; i < MEMBERS; i++)
        plant(i, LOSS, 1);
    for (int again = 0; again < 2; again++)
        expect_status(ZKILN_ERR_DEVICE, job_run(j, &in_pieces, &test_error));
    expect_equal(told.count, MEMBERS - 1);
    if (j->traits & KEEPS_OUTPUT)
        expect_untouched(&j->operands[OUTPUT]);
    reset_group();
}

/* Whichever allocation of the host fails, the call gives its answer or says so. */
static void expect_host_faults_survived(const job *j)
{
    for (uint64_t n = 1, struck = true; struck; n += 1 + n / 4) {
        describe_case("host allocation %" PRIu64, n);
        reset_group();
        expect_ok(job_reset(j, &test_error));
        fault_arm(HOST_MEMORY_FAULT, n);

        const zkiln_status status = job_run(j, &(zkiln_options){.max_chunk = COUNT / 4}, NULL);
        struck = fault_disarm();
        expect(status == ZKILN_OK ? job_has_answer(j) : struck && status == ZKILN_ERR_MEMORY);
    }
}

/* One test, since each new member loads all its kernels again. */
START_TEST(three_members_do_every_call_and_make_up_for_each_other)
{
    use_group(MEMBERS, 0);
    expect_shared_jobs(MEMBERS);
    expect_any_call_to_work();
    for (uint32_t k = 0; k < COUNT_OF(shared_kinds); k++) {
        const job j = job_new((int)shared_kinds[k], COUNT, IN_HOST, IN_HOST);

        expect_options_heeded(&j);
        expect_failures_survived(&j, k);
        expect_host_faults_survived(&j);
    }
}
END_TEST

/* On a card, the run on CUDA has both backends. These jobs need only one module of each. */
START_TEST(a_group_may_have_both_backends)
{
    static const job_kind kinds[] = {BLAKE2S_JOB, POW_JOB, SCAN_JOB};
    char list[256];
    uint32_t present;

    if (zkiln_device_list("opencl", NULL, 0, &present, NULL) != ZKILN_OK)
        return;
    snprintf(list, sizeof list, "%s,opencl", test_device_spec());
    use_listed_group(list, 0);
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const job j = job_new((int)kinds[k], COUNT, IN_PINNED, IN_PINNED);

        expect_every_member_to_work(&j, 2);
    }
}
END_TEST

START_TEST(without_its_first_member_a_group_refuses_what_it_does_not_share)
{
    use_group(2, 0);

    const job hashes = job_new(BLAKE2S_JOB, COUNT, IN_HOST, IN_HOST);
    const job copy = job_new(COPY_JOB, COUNT, IN_HOST, IN_BUFFER);
    const zkiln_merkle_params params = {.scheme = ZKILN_MERKLE_P3_KOALABEAR_16};
    zkiln_buffer *buffer;
    zkiln_merkle *tree;

    /* The next tree finds this one's memory, and so asks nothing of the driver. */
    expect_status(ZKILN_OK, zkiln_merkle_create(test_device, &tree, &params, 8, NULL, &test_error));
    zkiln_merkle_destroy(tree);
    plant(0, LOSS, 1);
    expect_job(&hashes, &in_pieces);
    expect_status(ZKILN_ERR_DEVICE, job_run(&copy, NULL, &test_error));
    expect_status(ZKILN_ERR_DEVICE, zkiln_buffer_create(test_device, &buffer, 8, &test_error));
    expect_status(ZKILN_ERR_DEVICE,
                  zkiln_merkle_create(test_device, &tree, &params, 8, NULL, &test_error));

    /* A hasher can still be made. */
    const job later = job_new(HASH_JOB, COUNT, IN_HOST, IN_HOST);
    expect_job(&later, &in_pieces);
}
END_TEST

/* On a card that others use a chunk may take tens of milliseconds, so the delay follows its time.
 */
START_TEST(a_slow_member_gets_less_work)
{
    enum { ITEMS = 200, CHUNKS_EACH = ITEMS / MAX_CHUNK / 2, SLOWDOWN = 8 };
    const uint32_t slow = (uint32_t)_i;

    use_group(2, 0);

    const job j = job_new(BLAKE2S_JOB, ITEMS, IN_HOST, IN_HOST);
    expect_job(&j, &in_pieces);

    const double start = seconds_now();
    expect_job(&j, &in_pieces);
    reset_group();
    slow_down(slow, SLOWDOWN * (seconds_now() - start) / CHUNKS_EACH);
    for (int round = 0; round < 4; round++)
        expect_job(&j, &(zkiln_options){.max_chunk = 2});
    expect(member_state(slow).items > 0 &&
           2 * member_state(slow).items < member_state(1 - slow).items);
}
END_TEST

START_TEST(each_member_keeps_to_the_budget)
{
    enum { BUDGET = 1 << 16 };
    use_group(2, BUDGET);

    const job j = job_new(BLAKE2S_JOB, 4000, IN_HOST, IN_HOST);
    uint64_t estimate;
    expect_ok(job_run(&j, &(zkiln_options){.estimate = &estimate}, &test_error));
    expect(estimate <= BUDGET);
    expect_job(&j, &(zkiln_options){.max_chunk = 1000});
    expect(member_state(1).items > 0 && member_state(1).memory_used == 0);

    use_group(2, 256);
    const job starved = job_new(BLAKE2S_JOB, 4000, IN_HOST, IN_HOST);
    expect_status(ZKILN_ERR_MEMORY, job_run(&starved, NULL, &test_error));

    /* A tree that fits on no member is refused before any of it is built. */
    use_group(2, BUDGET);
    const job tree = job_new(COMMIT_JOB, BUDGET / 32, IN_HOST, IN_HOST);
    expect_status(ZKILN_ERR_MEMORY, job_run(&tree, &in_pieces, &test_error));
    expect(member_state(0).items == 0 && told.count == 0);
}
END_TEST

void add_group_tests(TCase *tests)
{
    tcase_add_test(tests, a_pair_gives_the_answers_of_one_device);
    tcase_add_test(tests, three_members_do_every_call_and_make_up_for_each_other);
    tcase_add_test(tests, a_group_may_have_both_backends);
    tcase_add_test(tests, without_its_first_member_a_group_refuses_what_it_does_not_share);
    tcase_add_loop_test(tests, a_slow_member_gets_less_work, 0, 2);
    tcase_add_test(tests, each_member_keeps_to_the_budget);
}
