/* The header scan's row. Every hit is hashed again, and their number must be plausible. */
#include <inttypes.h>

#include "../trial/puzzle.h"
#include "bench.h"

/* The number of hits is Poisson, so its standard deviation is 16. The slack is five of those. */
enum { LOG_MEAN_HITS = 8, MEAN_HITS = 1 << LOG_MEAN_HITS, SLACK_HITS = 80 };

typedef struct scan_work {
    zkiln_scan_work task;
    uint64_t counters;
    uint32_t hits[2 * MEAN_HITS];
    uint64_t hit_count;
} scan_work;

static bool run(trial *t, void *context)
{
    scan_work *work = context;
    zkiln_range range = {0, work->counters};
    const zkiln_status status =
        zkiln_scan(t->device, work->hits, COUNT_OF(work->hits), &work->hit_count, &work->task,
                   &range, &t->options, &t->error);

    return trial_expect_status(t, status, ZKILN_OK, "scan");
}

static bool check(trial *t, void *context)
{
    scan_work *work = context;
    const uint64_t count = work->hit_count;
    bool right = trial_expect(t, count >= MEAN_HITS - SLACK_HITS && count <= MEAN_HITS + SLACK_HITS,
                              "%" PRIu64 " hits where about %d are due", count, MEAN_HITS);

    for (uint64_t i = 0; right && i < count; i++) {
        const uint32_t counter = work->hits[i];
        const bool in_place = counter < work->counters && (i == 0 || counter > work->hits[i - 1]);
        bool hit = false;
        right = scan_judge(t, &work->task, counter, &hit) &&
                trial_expect(t, hit && in_place, "counter %" PRIu32 " is no hit, or out of place",
                             counter);
    }
    work->hit_count = 0;
    return right;
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    scan_work work = {.task = scan_make(ZKILN_NONCE_BE, level - LOG_MEAN_HITS),
                      .counters = (uint64_t)1 << level};

    (void)row;
    return bench_time(t, &(timed_work){run, check, &work, 1, work.counters}, result);
}

const workload scan_workload = {"hashes", NULL, measure};
