#include <stdlib.h>

#include "bench.h"

enum { USUAL_RUNS = 5, MAX_RUNS = 101 };

/* Long enough for a card that idled during the set-up to raise its clock. */
static const double WARM_UP_SECONDS = 0.05;
/* Short rows repeat until the first has passed; long ones stop early once the second has. */
static const double LEAST_SECONDS = 0.2;
static const double MOST_SECONDS = 1.0;

bool bench_run_once(trial *t, const timed_work *work, double *seconds)
{
    const double start = clock_seconds();

    if (job_interrupted() || !work->run(t, work->context))
        return false;
    *seconds = clock_seconds() - start;
    return work->check(t, work->context);
}

static int compare_seconds(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;

    return (left > right) - (left < right);
}

bool bench_time(trial *t, const timed_work *work, measurement *result)
{
    const double warm_at = clock_seconds() + WARM_UP_SECONDS;
    double times[MAX_RUNS];
    double total = 0;
    unsigned runs = 0;

    if (result->timer)
        return result->timer(t, work, result);
    /* A call has no token by default, and a long MSM pays for heeding one. Ctrl-C is noticed
     * between the runs. */
    t->options.cancel = NULL;
    do {
        if (!bench_run_once(t, work, &times[0]))
            return false;
    } while (clock_seconds() < warm_at);

    while (runs < MAX_RUNS && total < (runs < USUAL_RUNS ? MOST_SECONDS : LEAST_SECONDS)) {
        if (!bench_run_once(t, work, &times[runs]))
            return false;
        total += times[runs++];
    }
    qsort(times, runs, sizeof *times, compare_seconds);

    const double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    *result = (measurement){median / (double)work->operations, (double)work->items, .runs = runs};
    return true;
}
