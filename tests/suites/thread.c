/* Threads that share a device. They only record what happened; the main thread judges it. */
#include <time.h>

#include "job.h"
#include "suites.h"
#include "system.h"
#include "tests/model/blake2s.h"
#include "watcher.h"

enum { THREAD_COUNT = 8, JOBS_PER_THREAD = JOB_KIND_COUNT };

typedef struct worker {
    zkiln_device *device;
    bool uses_stream;
    job jobs[JOBS_PER_THREAD];
    zkiln_status status;
    zkiln_error error;
} worker;

static zkiln_status run_jobs(worker *w, const zkiln_options *options)
{
    zkiln_status status = ZKILN_OK;

    for (size_t i = 0; i < JOBS_PER_THREAD && status == ZKILN_OK; i++) {
        zkiln_buffer *buffer = NULL;

        status = zkiln_buffer_create(w->device, &buffer, 1000 * (i + 1), &w->error);
        if (status == ZKILN_OK)
            status = job_run(&w->jobs[i], options, &w->error);
        zkiln_buffer_destroy(buffer);
        if (i == JOBS_PER_THREAD / 2)
            zkiln_device_trim(w->device);
    }
    return status;
}

static void *work(void *argument)
{
    worker *w = argument;
    zkiln_options options = {.max_chunk = 40};

    if (w->uses_stream)
        w->status = zkiln_stream_create(w->device, &options.stream, NULL, &w->error);
    if (w->status == ZKILN_OK)
        w->status = run_jobs(w, &options);
    if (w->status == ZKILN_OK && w->uses_stream)
        w->status = zkiln_stream_wait(options.stream, &w->error);
    zkiln_stream_destroy(options.stream);
    return NULL;
}

/* The threads share the jobs' inputs, bases and hashers, and start at different jobs. */
static void expect_concurrent_jobs(const job *jobs, size_t count)
{
    worker *workers = SCOPE_ARRAY(worker, THREAD_COUNT);

    for (size_t t = 0; t < THREAD_COUNT; t++) {
        workers[t].device = test_device;
        workers[t].uses_stream = t % 2;
        for (size_t i = 0; i < JOBS_PER_THREAD; i++)
            workers[t].jobs[i] =
                job_with_new_output(&jobs[(t / 2 + i) % count], nth_placement(random_below(3)));
    }
    run_threads(work, workers, THREAD_COUNT, sizeof *workers);
    for (size_t t = 0; t < THREAD_COUNT; t++) {
        describe_case("thread %zu %s", t, workers[t].error.message);
        expect_equal(workers[t].status, ZKILN_OK);
        for (size_t i = 0; i < JOBS_PER_THREAD; i++)
            expect_answer(&workers[t].jobs[i]);
    }
}

/* On a new handle, so that the threads also race to load the kernels. */
START_TEST(many_threads_run_every_operation)
{
    job jobs[JOB_KIND_COUNT];

    test_device = open_another_handle(0);
    for (int kind = 0; kind < JOB_KIND_COUNT; kind++)
        jobs[kind] = job_new(kind, 70, IN_HOST, kind % 2 ? IN_BUFFER : IN_HOST);
    expect_concurrent_jobs(jobs, COUNT_OF(jobs));
}
END_TEST

START_TEST(many_threads_run_msms_of_different_sizes)
{
    job jobs[6];

    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        jobs[i] =
            job_new(i % 2 ? MSM_JOB : PREPARED_MSM_JOB, 1 + 15 * i, IN_HOST, nth_placement(i));
    expect_concurrent_jobs(jobs, COUNT_OF(jobs));
}
END_TEST

static void *raise_soon(void *cancel)
{
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    zkiln_cancel_raise(cancel);
    return NULL;
}

/* Nothing else would end this search, which covers every nonce but 0. */
START_TEST(another_thread_cancels_an_endless_search)
{
    const zkiln_view seed = host_bytes(random_bytes(SEED_BYTES), 1);
    zkiln_range range = {1, UINT64_MAX};
    zkiln_cancel cancel = {0};
    pthread_t thread;
    uint64_t nonce;

    expect(pthread_create(&thread, NULL, raise_soon, &cancel) == 0);

    const zkiln_status status =
        zkiln_pow(test_device, zkiln_host_view(&nonce, 1, ZKILN_FORM_PLAIN), seed, 64, &range,
                  &(zkiln_options){.cancel = &cancel}, NULL);
    pthread_join(thread, NULL);
    expect_equal(status, ZKILN_CANCELLED);
    expect(range.count > 0 && range.first + range.count == 0);
}
END_TEST

void add_thread_tests(TCase *tests)
{
    tcase_add_test(tests, many_threads_run_every_operation);
    tcase_add_test(tests, many_threads_run_msms_of_different_sizes);
    tcase_add_test(tests, another_thread_cancels_an_endless_search);
}
