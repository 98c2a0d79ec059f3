/* The rows of copies, and of work in place. Their data repeats a few seeded elements. */
#include <string.h>

#include "../trial/seeded.h"
#include "bench.h"

enum { ELEMENT_BYTES = 32, PERIOD = 251, PERIOD_BYTES = PERIOD * ELEMENT_BYTES };

static const zkiln_field FIELD = ZKILN_BN254_FR;

typedef struct memory_work {
    uint8_t period[PERIOD_BYTES], wanted[PERIOD_BYTES];
    uint8_t *given, *results;
    zkiln_buffer *buffer; /* NULL for work on the host's memory */
    uint64_t bytes;
} memory_work;

static size_t period_at(const memory_work *work, uint64_t offset)
{
    return work->bytes - offset < PERIOD_BYTES ? work->bytes - offset : PERIOD_BYTES;
}

static bool begin(trial *t, memory_work *work, uint64_t bytes, memory_kind place)
{
    uint64_t seed = 1;

    work->bytes = bytes;
    work->given = trial_memory(t, bytes);
    work->results = trial_memory(t, bytes);
    if (!work->given || !work->results)
        return false;
    seeded_elements(&seed, FIELD, work->period, PERIOD);
    memcpy(work->wanted, work->period, PERIOD_BYTES);
    for (uint64_t offset = 0; offset < bytes; offset += PERIOD_BYTES)
        memcpy(work->given + offset, work->period, period_at(work, offset));
    work->buffer = place == IN_BUFFER ? trial_buffer(t, NULL, bytes) : NULL;
    return work->buffer || place != IN_BUFFER;
}

static bool has_results(trial *t, const memory_work *work)
{
    uint64_t offset = 0;

    while (offset < work->bytes &&
           memcmp(work->results + offset, work->wanted, period_at(work, offset)) == 0)
        offset += PERIOD_BYTES;
    return trial_expect(t, offset >= work->bytes, "the results are wrong");
}

static bool run_copies(trial *t, void *context)
{
    const memory_work *work = context;

    return trial_write(t, work->buffer, 0, work->given, work->bytes) &&
           trial_read(t, work->results, work->buffer, 0, work->bytes);
}

static bool check_copies(trial *t, void *context)
{
    const memory_work *work = context;
    const bool right = has_results(t, work);

    memset(work->results, 0, work->bytes);
    return trial_write(t, work->buffer, 0, work->results, work->bytes) && right;
}

static footprint copy_needs(const bench_row *row)
{
    (void)row;
    return (footprint){1, 2};
}

static bool measure_copies(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    (void)row;
    memory_work work;

    return begin(t, &work, (uint64_t)1 << level, IN_BUFFER) &&
           bench_time(t, &(timed_work){run_copies, check_copies, &work, 1, 2 * work.bytes}, result);
}

static bool invert(trial *t, zkiln_view both)
{
    return trial_ok(t, zkiln_field_map(t->device, FIELD, ZKILN_FIELD_INVERT, both, both, both,
                                       &t->options, &t->error));
}

static bool run_in_place(trial *t, void *context)
{
    const memory_work *work = context;
    const uint64_t count = work->bytes / ELEMENT_BYTES;

    return invert(t, work->buffer ? zkiln_buffer_view(work->buffer, 0, count, ZKILN_FORM_PLAIN)
                                  : zkiln_host_view(work->results, count, ZKILN_FORM_PLAIN));
}

static bool restore(trial *t, const memory_work *work)
{
    if (work->buffer)
        return trial_write(t, work->buffer, 0, work->given, work->bytes);
    memcpy(work->results, work->given, work->bytes);
    return true;
}

static bool check_in_place(trial *t, void *context)
{
    const memory_work *work = context;
    const bool right =
        (!work->buffer || trial_read(t, work->results, work->buffer, 0, work->bytes)) &&
        has_results(t, work);

    return restore(t, work) && right;
}

static footprint in_place_needs(const bench_row *row)
{
    return (footprint){row->place == IN_BUFFER ? ELEMENT_BYTES : 0, 3UL * ELEMENT_BYTES};
}

/* The results are compared with those of a call on one period. */
static bool measure_in_place(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const uint64_t count = (uint64_t)1 << level;
    memory_work work;

    return begin(t, &work, count * ELEMENT_BYTES, row->place) &&
           invert(t, zkiln_host_view(work.wanted, PERIOD, ZKILN_FORM_PLAIN)) && restore(t, &work) &&
           bench_time(t, &(timed_work){run_in_place, check_in_place, &work, 1, count}, result);
}

static const workload copying = {"bytes", copy_needs, measure_copies};
static const workload in_place = {"elements", in_place_needs, measure_in_place};

const bench_row memory_rows[] = {
    {"copy 2^", 28, 24, " bytes there and back", .kind = &copying},
    {"vector invert bn254-fr 2^", 22, 14, " in place", &in_place, .place = IN_BUFFER},
    {"vector invert bn254-fr 2^", 22, 14, " in place, host", &in_place, .place = IN_HOST},
    {0},
};
