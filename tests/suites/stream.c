/* Streams: calls that only enqueue, their order, and statuses that arrive later. */
#include "job.h"
#include "msm_problem.h"
#include "suites.h"
#include "watcher.h"

START_TEST(an_enqueued_call_reports_no_progress_and_cannot_be_cancelled)
{
    static const placement places[][2] = {{IN_BUFFER, IN_BUFFER},
                                          {IN_PINNED, IN_PINNED},
                                          {IN_BUFFER_ODD, IN_PINNED},
                                          {IN_PINNED, IN_BUFFER_STRIDED}};
    zkiln_stream *stream = new_stream();

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const job j = job_new(_i, 50, places[i][0], places[i][1]);
        watcher observer = {0};
        zkiln_options options = watched_by(&observer, i % 2 * 16);

        describe_case("places %zu", i);
        options.stream = stream;
        expect_ok(job_run(&j, &options, &test_error));
        zkiln_cancel_raise(&observer.cancel);
        expect_ok(zkiln_stream_wait(stream, &test_error));
        /* An opening gathers the rows of a host matrix on the host. */
        expect(observer.reports == 0 || (j.kind == OPEN_JOB && places[i][1] == IN_PINNED));
        expect_answer(&j);
    }
}
END_TEST

START_TEST(a_call_with_other_host_memory_waits_for_the_stream_and_blocks)
{
    const zkiln_options options = {.stream = new_stream()};
    const job enqueued = job_new(MSM_JOB, 100, IN_PINNED, IN_BUFFER);
    const job blocking = job_new(_i, 20, _i == FIELD_JOB ? IN_PINNED_STRIDED : IN_HOST, IN_BUFFER);

    expect_ok(job_run(&enqueued, &options, &test_error));
    expect_job(&blocking, &options);
    expect_answer(&enqueued);
}
END_TEST

/* The bases are made, used and released without a wait between. */
START_TEST(calls_run_in_order_and_keep_their_buffers_alive)
{
    const size_t count = 200;
    const zkiln_form form = ZKILN_FORM_AFFINE;
    const zkiln_options options = {.stream = new_stream()};
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const msm_problem problem = msm_problem_new(group, count, 1, ANY_256_BITS);
    const operand generator = points_in(IN_PINNED, group, form, &group->generator, 1);
    const operand logs = scalars_in(IN_PINNED, problem.logs, count, 0);
    const operand scalars = scalars_in(IN_BUFFER, problem.scalars, count, 0);
    const operand sum = points_in(IN_PINNED, group, form, NULL, 1);
    const uint64_t held = zkiln_device_memory_used(test_device);
    zkiln_buffer *buffer;

    expect_ok(zkiln_buffer_create(test_device, &buffer, count * sum.item_bytes, &test_error));

    const zkiln_view bases = zkiln_buffer_view(buffer, 0, count, form);
    expect_ok(zkiln_fixed_base_mul(test_device, group->id, bases, generator.view, logs.view,
                                   &options, &test_error));
    expect_ok(
        zkiln_msm(test_device, group->id, sum.view, bases, scalars.view, &options, &test_error));
    zkiln_buffer_destroy(buffer);

    /* If the memory had gone back to the pool, this would take it and fill it with rubbish. */
    expect_ok(zkiln_buffer_create(test_device, &buffer, count * sum.item_bytes, &test_error));
    expect_ok(zkiln_copy(test_device, buffer_bytes(buffer, 0, count * sum.item_bytes),
                         host_bytes(problem.bases, count * sum.item_bytes), NULL, &test_error));
    zkiln_buffer_destroy(buffer);

    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_points(&sum, group, msm_solve(&problem));
    expect_equal(zkiln_device_memory_used(test_device), held);
}
END_TEST

/* A job whose second input has a point off the curve. */
static job job_with_bad_point(int kind, size_t index)
{
    const job j = job_new(kind, 60, IN_BUFFER, IN_PINNED);
    const operand *points = &j.operands[FIRST_INPUT + 1];

    ((uint8_t *)points->view.data)[points->view.offset + index * points->item_bytes] ^= 1;
    return j;
}

START_TEST(bad_data_is_reported_once_by_the_wait)
{
    const size_t index = _i == FIXED_BASE_JOB ? 0 : 41;
    const zkiln_options options = {.stream = new_stream(), .max_chunk = 25};
    zkiln_stream *other = new_stream();
    const job bad = job_with_bad_point(_i, index), good = job_new(_i, 10, IN_BUFFER, IN_BUFFER);

    expect_ok(job_run(&bad, &options, &test_error));
    expect_ok(job_run(&good, &options, &test_error));
    expect_ok(zkiln_stream_wait(other, &test_error));
    expect_bad_item(index, zkiln_stream_wait(options.stream, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_answer(&good);
}
END_TEST

START_TEST(a_blocking_call_does_not_lose_an_earlier_status)
{
    const zkiln_options options = {.stream = new_stream()};
    const job bad = job_with_bad_point(POINT_JOB, 7);
    const job blocking = job_new(FIELD_JOB, 10, IN_HOST, IN_HOST);

    expect_ok(job_run(&bad, &options, &test_error));

    /* It may report the status itself, or leave it to the wait. */
    const zkiln_status first = job_run(&blocking, &options, NULL);
    const zkiln_status second = zkiln_stream_wait(options.stream, NULL);
    expect((first == ZKILN_ERR_DATA && second == ZKILN_OK) ||
           (first == ZKILN_OK && second == ZKILN_ERR_DATA));
}
END_TEST

START_TEST(destroying_a_stream_waits_for_it)
{
    const job j = job_new(MSM_JOB, 300, IN_PINNED, IN_BUFFER);
    zkiln_options options = {0};

    expect_ok(zkiln_stream_create(test_device, &options.stream, NULL, &test_error));
    expect_ok(job_run(&j, &options, &test_error));
    zkiln_stream_destroy(options.stream);
    expect_answer(&j);
}
END_TEST

/* The memory is wiped as it is released, so the copy must be over by then. */
START_TEST(releasing_pinned_memory_waits_for_the_calls_that_use_it)
{
    const zkiln_options options = {.stream = new_stream()};
    const job slow = job_new(MSM_JOB, 300, IN_BUFFER, IN_BUFFER);
    const job copy = job_new(COPY_JOB, 1000, IN_BUFFER, IN_HOST);
    void *pinned;

    expect_ok(zkiln_pinned_alloc(test_device, &pinned, copy.count, &test_error));
    memcpy(pinned, copy.given[FIRST_INPUT], copy.count);
    expect_ok(job_run(&slow, &options, &test_error));
    expect_ok(zkiln_copy(test_device, copy.operands[OUTPUT].view, host_bytes(pinned, copy.count),
                         &options, &test_error));
    zkiln_pinned_release(test_device, pinned);
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_answer(&copy);
}
END_TEST

START_TEST(a_native_queue_can_be_lent_and_stays_the_callers)
{
    const zkiln_options owner = {.stream = new_stream()};
    void *native = zkiln_stream_native(owner.stream);
    const job first = job_new(MSM_JOB, 100, IN_PINNED, IN_BUFFER);
    const job second = job_with_new_output(&first, IN_PINNED);
    zkiln_options borrower = {0};

    expect(native != NULL);
    expect_ok(zkiln_stream_create(test_device, &borrower.stream, native, &test_error));
    expect(zkiln_stream_native(borrower.stream) == native);
    expect_ok(job_run(&first, &borrower, &test_error));
    expect_ok(zkiln_stream_wait(owner.stream, &test_error)); /* the same queue */
    expect_answer(&first);
    zkiln_stream_destroy(borrower.stream);

    expect_ok(job_run(&second, &owner, &test_error));
    expect_ok(zkiln_stream_wait(owner.stream, &test_error));
    expect_answer(&second);
}
END_TEST

START_TEST(null_arguments_are_refused)
{
    zkiln_stream *stream;

    expect_refusal(zkiln_stream_create(NULL, &stream, NULL, &test_error));
    expect_refusal(zkiln_stream_create(test_device, NULL, NULL, &test_error));
    expect_refusal(zkiln_stream_wait(NULL, &test_error));
}
END_TEST

void add_stream_tests(TCase *tests)
{
    add_test_for_jobs_without(tests, an_enqueued_call_reports_no_progress_and_cannot_be_cancelled,
                              ALWAYS_BLOCKS);
    add_test_for_each_job(tests, a_call_with_other_host_memory_waits_for_the_stream_and_blocks);
    tcase_add_test(tests, calls_run_in_order_and_keep_their_buffers_alive);
    tcase_add_loop_test(tests, bad_data_is_reported_once_by_the_wait, POINT_JOB, MSM_JOB + 1);
    tcase_add_test(tests, a_blocking_call_does_not_lose_an_earlier_status);
    tcase_add_test(tests, destroying_a_stream_waits_for_it);
    tcase_add_test(tests, releasing_pinned_memory_waits_for_the_calls_that_use_it);
    tcase_add_test(tests, a_native_queue_can_be_lent_and_stays_the_callers);
    tcase_add_test(tests, null_arguments_are_refused);
}
