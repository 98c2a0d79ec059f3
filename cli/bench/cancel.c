/* The rows that time cancelling. Each is another row, whose calls are cancelled at many moments:
 * its time is the longest from the raising of the token to the return. Then a whole call is
 * checked. */
#include <pthread.h>
#include <string.h>
#include <time.h>

#include "bench.h"

enum { MOMENTS = 11 };

static const char prefix[] = "cancel ";

/* The token of every call of the row that is being timed. */
static zkiln_cancel token;

typedef struct raiser {
    double delay, raised_at;
} raiser;

static void *raise_later(void *argument)
{
    raiser *own = argument;
    const long nanoseconds = (long)(1e9 * own->delay);

    nanosleep(&(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL);
    own->raised_at = clock_seconds();
    zkiln_cancel_raise(&token);
    return NULL;
}

/* A call that ends without seeing the token counts too. */
static bool cancel_after(trial *t, const timed_work *work, double delay, double *latency)
{
    raiser timer = {.delay = delay};
    pthread_t thread;

    if (job_interrupted() ||
        !trial_expect(t, pthread_create(&thread, NULL, raise_later, &timer) == 0, "no thread"))
        return false;
    const bool finished = work->run(t, work->context);
    const double returned_at = clock_seconds();
    pthread_join(thread, NULL);
    token.raised = 0;
    *latency = returned_at - timer.raised_at;
    if (!finished && t->status != ZKILN_CANCELLED)
        return false;

    /* The check of a cancelled call may fail, but it wipes what the call has left. */
    const bool right = work->check(t, work->context);
    if (finished)
        return right;
    t->status = ZKILN_OK;
    return true;
}

static bool time_cancelling(trial *t, const timed_work *work, measurement *result)
{
    double whole = 0, longest = 0;

    for (int turn = 0; turn < 2; turn++) /* the first warms up */
        if (!bench_run_once(t, work, &whole))
            return false;
    for (int moment = 0; moment < MOMENTS; moment++) {
        double latency;
        if (!cancel_after(t, work, whole * (moment + 0.1) / MOMENTS, &latency))
            return false;
        longest = latency > longest ? latency : longest;
    }
    *result = (measurement){longest, 1, .runs = MOMENTS};
    return bench_run_once(t, work, &whole);
}

/* The row of the same name without the prefix; NULL if there is none. */
static const bench_row *original_of(const bench_row *row)
{
    const bench_row *other = bench_next_row(NULL);

    while (other && (strcmp(other->name_start, row->name_start + strlen(prefix)) != 0 ||
                     strcmp(other->name_end, row->name_end) != 0))
        other = bench_next_row(other);
    return other;
}

static footprint needs(const bench_row *row)
{
    const bench_row *original = original_of(row);

    return original && original->kind->needs ? original->kind->needs(original) : (footprint){0};
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const bench_row *original = original_of(row);

    t->options.cancel = &token;
    result->timer = time_cancelling;
    return original ? original->kind->measure(t, original, level, result)
                    : trial_expect(t, false, "there is no such row to cancel");
}

static const workload cancelling = {"cancels", needs, measure};

#define ROW(start, gpu_level, cpu_level, end)                                                      \
    "cancel " start, gpu_level, cpu_level, end, .kind = &cancelling

const bench_row cancel_rows[] = {
    {ROW("msm bls12-377 2^", 24, 12, "")},
    {ROW("msm bls12-377 2^", 26, 13, "")},
    {ROW("msm bls12-377 2^", 24, 12, ", host bases and scalars")},
    {ROW("msm bls12-381 G2 2^", 22, 10, "")},
    {ROW("load bls12-377 2^", 22, 9, " compressed bases")},
    {ROW("ntt bls12-377-fr 2^", 26, 16, ", nn, host to host")},
    {ROW("polynomial multiply bn254-fr 2^", 25, 14, "")},
    {ROW("poseidon neptune arity 8, 2^", 23, 10, " hashes")},
    {ROW("merkle sp1-koalabear-16 2^", 24, 12, " x 64, host")},
    {ROW("merkle neptune arity 2, 2^", 24, 10, " leaves")},
    {ROW("scan 2^", 31, 22, " nonces")},
    {ROW("grind multifield 2^", 24, 12, " witnesses")},
    {ROW("copy 2^", 30, 24, " bytes there and back")},
    {ROW("vector invert bn254-fr 2^", 25, 14, " in place")},
    {ROW("vector invert bn254-fr 2^", 25, 14, " in place, host")},
    {0},
};
