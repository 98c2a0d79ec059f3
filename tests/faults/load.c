/* 32 threads run every operation on one device, and check every result. The test lasts for
 * ZKILN_LOAD_SECONDS, or by default for two rounds of all operations in each thread. */
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "faulty.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"

enum { THREAD_COUNT = 32, MAX_CHUNK = 50 };

/* The time is cut into phases. Memory may grow in the first few, while the caches fill. */
enum { PHASES = 12, WARM_PHASES = 4 };

typedef struct worker {
    pthread_t thread;
    job jobs[JOB_KIND_COUNT];
    zkiln_stream *stream;
    size_t next;
    double deadline;

    uint64_t calls;
    const char *failed; /* the name of a job */
    zkiln_error error;
} worker;

static double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void raise_token(void *cancel, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    zkiln_cancel_raise(cancel);
}

/* By turns a call has a stream, works in chunks, or follows one that was cancelled midway. */
static bool run_one(worker *w, const job *j, size_t turn)
{
    zkiln_cancel cancel = {0};
    const zkiln_options cancelled = {
        .cancel = &cancel, .progress = raise_token, .progress_context = &cancel, .max_chunk = 8};
    const zkiln_options options = {.stream = turn % 2 ? w->stream : NULL,
                                   .max_chunk = turn % 5 == 0 ? MAX_CHUNK : 0};

    if (turn % 7 == 0 && (job_reset(j, &w->error) != ZKILN_OK ||
                          job_run(j, &cancelled, &w->error) > ZKILN_CANCELLED))
        return false;
    snprintf(w->error.message, sizeof w->error.message, "a wrong answer");
    return job_reset(j, &w->error) == ZKILN_OK && job_run(j, &options, &w->error) == ZKILN_OK &&
           zkiln_stream_wait(w->stream, &w->error) == ZKILN_OK && job_has_answer(j);
}

static void *work(void *argument)
{
    worker *w = argument;

    for (size_t i = 0; i < JOB_KIND_COUNT || seconds_now() < w->deadline; i++, w->calls++) {
        const job *j = &w->jobs[w->next % JOB_KIND_COUNT];

        if (!run_one(w, j, w->next++)) {
            w->failed = j->name;
            break;
        }
    }
    return NULL;
}

static void run_phase(worker *workers, double seconds)
{
    size_t started = 0;

    for (size_t t = 0; t < THREAD_COUNT; t++)
        workers[t].deadline = seconds_now() + seconds;
    while (started < THREAD_COUNT &&
           pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0)
        started++;
    for (size_t t = 0; t < started; t++)
        pthread_join(workers[t].thread, NULL);
    expect_equal(started, THREAD_COUNT);
    for (size_t t = 0; t < THREAD_COUNT; t++)
        if (workers[t].failed != NULL)
            fail_at(__FILE__, __LINE__, "%s: %s", workers[t].failed, workers[t].error.message);
}

/* The threads share the inputs, bases, hashers and trees, and start at different jobs. */
static worker *new_workers(void)
{
    enum { VARIANTS = 3 };
    const size_t largest = is_gpu_with(0) ? 1500 : 60;
    worker *workers = SCOPE_ARRAY(worker, THREAD_COUNT);

    for (int kind = 0; kind < JOB_KIND_COUNT; kind++) {
        job variants[VARIANTS];

        for (size_t v = 0; v < VARIANTS; v++)
            variants[v] = job_new(kind, largest >> 2 * v, IN_BUFFER, nth_placement(v));
        for (size_t t = 0; t < THREAD_COUNT; t++)
            workers[t].jobs[kind] =
                job_with_new_output(&variants[t % VARIANTS], nth_placement(random_word()));
    }
    for (size_t t = 0; t < THREAD_COUNT; t++) {
        workers[t].stream = new_stream();
        workers[t].next = 5 * t;
    }
    return workers;
}

/* Of the whole process, so also of the driver. */
static uint64_t resident_bytes(void)
{
    char text[128] = "";
    char *rest;

    malloc_trim(0);

    FILE *file = fopen("/proc/self/statm", "r");
    expect(file != NULL);

    const bool read = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    expect(read && strtoull(text, &rest, 10) > 0);
    return strtoull(rest, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void report_phase(const worker *workers, uint64_t resident)
{
    uint64_t calls = 0;

    for (size_t t = 0; t < THREAD_COUNT; t++)
        calls += workers[t].calls;
    printf("%" PRIu64 " results checked; %.1f MiB on the host, %.1f MiB on the device\n", calls,
           (double)resident / (double)MIB, (double)current_holdings().bytes / (double)MIB);
    fflush(stdout);
}

/* How much the pool caches depends on which calls happened to meet, so it may creep up a little. */
START_TEST(memory_stays_flat_and_every_result_is_right)
{
    const char *duration = getenv("ZKILN_LOAD_SECONDS");
    const double seconds = duration != NULL ? strtod(duration, NULL) : 0;
    worker *workers = new_workers();
    const uint64_t used = zkiln_device_memory_used(test_device);
    uint64_t warm_host = 0, warm_device = 0;

    zkiln_device_trim(test_device);
    for (int phase = 0; phase < (seconds > 0 ? PHASES : 2); phase++) {
        describe_case("phase %d", phase);
        run_phase(workers, seconds / PHASES);
        expect_equal(zkiln_device_memory_used(test_device), used);
        if (seconds <= 0)
            continue;

        const uint64_t host = resident_bytes(), device = current_holdings().bytes;
        report_phase(workers, host);
        if (phase < WARM_PHASES) {
            warm_host = host;
            warm_device = device;
        }
        expect(host <= warm_host + warm_host / 20 && device <= warm_device + warm_device / 2);
    }
}
END_TEST

void add_load_tests(TCase *tests)
{
    tcase_add_test(tests, memory_stays_flat_and_every_result_is_right);
}
