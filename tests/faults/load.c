/* 32 threads run every operation on one device, and check every result. Each thread does a round
 * of all operations, and then goes on for ZKILN_LOAD_SECONDS, or by default for a second round. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "faulty.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"
#include "tests/suites/system.h"

enum { THREAD_COUNT = 32, MAX_CHUNK = 50 };

/* The time is cut into phases. Memory may grow in the first few, while the caches fill. */
enum { PHASES = 12, WARM_PHASES = 4 };

typedef struct worker {
    job jobs[JOB_KIND_COUNT];
    zkiln_stream *stream;
    size_t next;
    double deadline; /* 0 for one round */

    uint64_t calls;
    const char *failed; /* the name of a job */
    zkiln_error error;
} worker;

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

    for (size_t i = 0; w->deadline > 0 ? seconds_now() < w->deadline : i < JOB_KIND_COUNT;
         i++, w->calls++) {
        const job *j = &w->jobs[w->next % JOB_KIND_COUNT];

        if (!run_one(w, j, w->next++)) {
            w->failed = j->name;
            break;
        }
    }
    return NULL;
}

static void run_phase(worker *workers, double deadline)
{
    for (size_t t = 0; t < THREAD_COUNT; t++)
        workers[t].deadline = deadline;
    run_threads(work, workers, THREAD_COUNT, sizeof *workers);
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

static uint64_t calls_of(const worker *workers)
{
    uint64_t calls = 0;

    for (size_t t = 0; t < THREAD_COUNT; t++)
        calls += workers[t].calls;
    return calls;
}

enum { ON_HOST, PINNED, ON_DEVICE, MEMORY_KINDS };

/* How much the pool and the streams keep depends on which calls happened to meet, so that may creep
 * up a little. The figures are those of this process, so others may use the card meanwhile. */
static void expect_flat_memory(worker *workers, double seconds)
{
    static const double allowed_growth[MEMORY_KINDS] = {1.05, 1.5, 1.5};
    const double start = seconds_now();
    const uint64_t first_calls = calls_of(workers);
    double warm[MEMORY_KINDS] = {0};
    bool flat = true;

    /* Otherwise each of glibc's many arenas keeps the most that it has held, despite malloc_trim.
     */
    mallopt(M_TRIM_THRESHOLD, 0);
    for (int phase = 1; phase <= PHASES; phase++) {
        run_phase(workers, start + seconds * phase / PHASES);

        const holdings held = current_holdings();
        const double now[MEMORY_KINDS] = {
            [ON_HOST] = ((double)resident_bytes() - (double)held.pinned_bytes) / (double)MIB,
            [PINNED] = (double)held.pinned_bytes / (double)MIB,
            [ON_DEVICE] = (double)held.bytes / (double)MIB};
        printf("%.0f s: %" PRIu64
               " results checked; MiB: %.1f on the host, %.1f more pinned, %.1f on the device\n",
               seconds_now() - start, calls_of(workers) - first_calls, now[ON_HOST], now[PINNED],
               now[ON_DEVICE]);
        fflush(stdout);
        for (int kind = 0; kind < MEMORY_KINDS; kind++) {
            if (phase <= WARM_PHASES && now[kind] > warm[kind])
                warm[kind] = now[kind];
            flat = flat && now[kind] <= warm[kind] * allowed_growth[kind];
        }
    }
    expect(flat && calls_of(workers) - first_calls >= THREAD_COUNT);
}

START_TEST(memory_stays_flat_and_every_result_is_right)
{
    const char *duration = getenv("ZKILN_LOAD_SECONDS");
    worker *workers = new_workers();
    const uint64_t used = zkiln_device_memory_used(test_device);

    zkiln_device_trim(test_device);
    run_phase(workers, 0);
    if (duration != NULL)
        expect_flat_memory(workers, strtod(duration, NULL));
    else
        run_phase(workers, 0);
    expect_equal(zkiln_device_memory_used(test_device), used);
}
END_TEST

void add_load_tests(TCase *tests)
{
    tcase_add_test(tests, memory_stays_flat_and_every_result_is_right);
}
