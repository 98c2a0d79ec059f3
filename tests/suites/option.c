/* What every operation does with its options: progress, cancelling, estimates and refusals. */
#include "job.h"
#include "suites.h"
#include "watcher.h"

enum { COUNT = 100, MAX_CHUNK = 16 };

START_TEST(progress_follows_the_chunks)
{
    const job j = job_new(_i, COUNT, IN_HOST, IN_BUFFER);
    watcher observer = {0};
    const zkiln_options options = watched_by(&observer, MAX_CHUNK);

    expect_job(&j, &options);
    expect(!observer.misreported && observer.reports > COUNT / MAX_CHUNK);
    expect_equal(observer.done, observer.total);
    /* An MSM may count the scalars of all its vectors, or only the bases. */
    expect(observer.total == j.count ||
           (j.traits & KEEPS_OUTPUT && observer.total == j.operands[FIRST_INPUT].view.count));
    expect(observer.longest_step <= MAX_CHUNK * (observer.total / j.count));
}
END_TEST

START_TEST(a_raised_token_stops_every_call_that_watches_it)
{
    const job j = job_new(_i, COUNT, IN_HOST, IN_HOST);
    watcher observer = {.cancel_at_report = 2};
    const zkiln_options options = watched_by(&observer, MAX_CHUNK);
    const uint64_t held = zkiln_device_memory_used(test_device);

    expect_status(ZKILN_CANCELLED, job_run(&j, &options, &test_error));
    expect(observer.reports <= 3); /* the next chunk may have begun */
    expect_status(ZKILN_CANCELLED, job_run(&j, &options, &test_error));
    expect_equal(zkiln_device_memory_used(test_device), held);
    if (j.traits & KEEPS_OUTPUT)
        expect_untouched(&j.operands[OUTPUT]);
    expect_job(&j, NULL);
}
END_TEST

START_TEST(a_call_does_nothing_if_its_token_is_raised_already)
{
    const job j = job_new(_i, 5, IN_BUFFER, IN_HOST);
    zkiln_cancel cancel = {0};

    zkiln_cancel_raise(&cancel);
    expect_status(ZKILN_CANCELLED, job_run(&j, &(zkiln_options){.cancel = &cancel}, &test_error));
    expect_items(&j.operands[OUTPUT], j.given[OUTPUT]);
}
END_TEST

START_TEST(work_in_place_in_a_buffer_can_be_cancelled)
{
    const job j = job_new(PERMUTE_JOB, COUNT, IN_HOST, IN_BUFFER);
    const zkiln_view both = j.operands[FIRST_INPUT].view;
    watcher observer = {.cancel_at_report = 2};
    const zkiln_options options = watched_by(&observer, MAX_CHUNK);

    /* Before its first step, that leaves the operand as it was. */
    zkiln_cancel_raise(&observer.cancel);
    expect_status(ZKILN_CANCELLED,
                  zkiln_poseidon_permute(j.hasher, both, both, &options, &test_error));
    expect_job(&j, NULL);

    observer.cancel.raised = 0;
    expect_status(ZKILN_CANCELLED,
                  zkiln_poseidon_permute(j.hasher, both, both, &options, &test_error));
    expect_equal(observer.reports, 2);
}
END_TEST

/* With a token, a step's transfers are cut into pieces: of one long run, or of many short rows. Two
 * reversals of a tall matrix, one with a token and one without, bring it back. */
START_TEST(large_transfers_that_watch_a_token_are_whole)
{
    const size_t height = (size_t)1 << (is_gpu_with(0) ? 24 : 17), width = _i == 0 ? 1 : 3;
    const size_t bytes = height * width * 16;
    const uint8_t *given = random_bytes(bytes);
    uint8_t *reversed = scope_alloc(bytes);
    const zkiln_matrix from = {zkiln_host_view(given, height * width, ZKILN_FORM_PLAIN), height,
                               width, .major = ZKILN_ROW_MAJOR};
    zkiln_matrix to = from;
    const zkiln_options watched = {.cancel = &(zkiln_cancel){0}, .max_chunk = 2};

    to.elements.data = reversed;
    expect_ok(
        zkiln_bit_reverse(test_device, ZKILN_BABYBEAR_QUARTIC, to, from, &watched, &test_error));
    expect(memcmp(reversed, given, bytes) != 0);
    expect_ok(zkiln_bit_reverse(test_device, ZKILN_BABYBEAR_QUARTIC, to, to, NULL, &test_error));
    expect(memcmp(reversed, given, bytes) == 0);
}
END_TEST

START_TEST(an_estimate_checks_the_arguments_and_does_no_work)
{
    for (placement where = IN_HOST; where <= IN_BUFFER; where++) {
        job j = job_new(_i, COUNT, where, where);
        const uint64_t held = zkiln_device_memory_used(test_device);
        watcher observer = {0};
        zkiln_options options = watched_by(&observer, 0);
        uint64_t estimate = UINT64_MAX;

        options.estimate = &estimate;
        expect_ok(job_run(&j, &options, &test_error));
        expect(estimate < GIB && observer.reports == 0);
        expect_items(&j.operands[OUTPUT], j.given[OUTPUT]);
        expect_equal(zkiln_device_memory_used(test_device), held);

        j.operands[j.traits & MAKES_HANDLE ? j.operand_count - 1 : OUTPUT].view.form = 0;
        expect_refusal(job_run(&j, &(zkiln_options){.estimate = &estimate}, &test_error));
    }
}
END_TEST

START_TEST(malformed_options_are_refused)
{
    const job j = job_new(_i, 5, IN_HOST, IN_HOST);

    test_device = open_another_handle(0);

    const zkiln_options bad[] = {{.reserved[0] = 1},
                                 {.reserved[4] = 1},
                                 {.flags = 2 * ZKILN_IN_SUBGROUP},
                                 {.stream = new_stream()}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        describe_case("options %zu", i);
        expect_refusal(job_run(&j, &bad[i], &test_error));
    }
    expect_items(&j.operands[OUTPUT], j.given[OUTPUT]);
}
END_TEST

void add_option_tests(TCase *tests)
{
    add_test_for_jobs_without(tests, progress_follows_the_chunks, ONE_STEP);
    add_test_for_jobs_without(tests, a_raised_token_stops_every_call_that_watches_it, ONE_STEP);
    add_test_for_each_job(tests, a_call_does_nothing_if_its_token_is_raised_already);
    add_test_for_jobs_without(tests, an_estimate_checks_the_arguments_and_does_no_work, NO_VIEWS);
    tcase_add_test(tests, work_in_place_in_a_buffer_can_be_cancelled);
    tcase_add_loop_test(tests, large_transfers_that_watch_a_token_are_whole, 0, 2);
    add_test_for_each_job(tests, malformed_options_are_refused);
}
