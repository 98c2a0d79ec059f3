/* The nonce searches, in rounds.
 *
 * In a round the ranks take consecutive parts of the range, each as long as it can search in the
 * round's time. They then exchange reports, and all merge the parts in order, so the answers are
 * the smallest whoever found them first.
 */
#include <stdlib.h>
#include <string.h>

#include "card.h"

enum {
    SHORTEST_PART = 1 << 16,
    FIRST_PER_GPU_UNIT = 1 << 18, /* about a millisecond */
    PART_ANSWERS = 1 << 16,       /* the most that a rank finds in a round */
    ROUND_ANSWERS = 1 << 30,      /* and that all of them do, which an int must hold */
    /* The work past the last answer is at most one round, so a round lasts only this part of the
     * time so far, within the bounds below. */
    ROUND_FRACTION = 16
};
static const double SHORTEST_ROUND = 0.004, LONGEST_ROUND = 0.05; /* seconds */

typedef struct {
    uint64_t left;    /* candidates of its part that the rank did not cover */
    uint64_t wanted;  /* for the next round */
    uint32_t answers; /* that it found */
    uint32_t failed;
} report;

typedef struct search search;
struct search {
    zk_collective call;
    zkiln_device *device;
    zk_card card;
    /* zkiln_pow or zkiln_scan. */
    zkiln_status (*find)(search *s, void *answers, uint64_t room, uint64_t *found,
                         zkiln_range *range, const zkiln_options *options);
    const void *puzzle;
    uint32_t bits;
    uint64_t longest_part;

    uint8_t *answers; /* the caller's */
    size_t answer_bytes;
    uint64_t capacity, found;

    uint8_t *own_answers;
    /* One of each for every rank. */
    report *reports;
    zkiln_range *parts;
    int *counts, *starts;
};

/* Gives each rank the part that it wants, or if the rest is too short, the same fraction of it. */
static void deal(const search *s, zkiln_range rest)
{
    __extension__ typedef unsigned __int128 wide;
    uint64_t all = 0, before = 0;

    for (int rank = 0; rank < s->call.size; rank++)
        all += s->reports[rank].wanted;

    const uint64_t dealt = zk_mpi_smaller(all, rest.count);
    for (int rank = 0; rank < s->call.size; rank++) {
        const uint64_t first = (uint64_t)((wide)before * dealt / all);

        before += s->reports[rank].wanted;
        s->parts[rank] =
            (zkiln_range){rest.first + first, (uint64_t)((wide)before * dealt / all) - first};
    }
}

static double clamp(double value, double least, double most)
{
    return value < least ? least : value < most ? value : most;
}

static uint64_t first_part(const zkiln_device *device)
{
    const zkiln_device_info *info = zkiln_device_describe(device);

    return SHORTEST_PART + (info->kind == ZKILN_DEVICE_GPU
                                ? (uint64_t)info->compute_units * FIRST_PER_GPU_UNIT
                                : 0);
}

/* What this rank can search in the next round, going by the last, and still hold the answers of. */
static uint64_t next_part(const search *s, uint64_t covered, uint64_t found, double seconds,
                          double elapsed)
{
    const double round = clamp(elapsed / ROUND_FRACTION, SHORTEST_ROUND, LONGEST_ROUND);
    const double by_time = round / (seconds + MPI_Wtick());
    const double by_answers = PART_ANSWERS / 2.0 / (double)(found + 1);
    const double wanted = (double)covered * (by_time < by_answers ? by_time : by_answers);

    return zk_mpi_smaller((uint64_t)clamp(wanted, SHORTEST_PART, 0x1p40), s->longest_part);
}

static void search_own_part(search *s, double started)
{
    const zkiln_range part = s->parts[s->call.rank];
    const uint64_t room = zk_mpi_smaller(s->capacity - s->found, PART_ANSWERS);
    zkiln_options options = s->call.options;
    zkiln_range left = part;
    uint64_t found = 0;

    options.progress = NULL;
    const bool needless = zk_card_take(&s->call, &s->card);
    const double before = MPI_Wtime();
    const zkiln_status status =
        needless ? ZKILN_OK : s->find(s, s->own_answers, room, &found, &left, &options);
    const double after = MPI_Wtime();

    zk_card_pass(&s->call, &s->card, found == room);
    if (status >= ZKILN_CANCELLED && zk_collective_ok(&s->call))
        s->call.status = status;
    s->reports[s->call.rank] = (report){
        left.count, next_part(s, part.count - left.count, found, after - before, after - started),
        (uint32_t)found, !zk_collective_ok(&s->call)};
}

static bool exchange_reports(search *s)
{
    zk_collective *call = &s->call;

    if (call->over ||
        !zk_collective_mpi(call, MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, s->reports,
                                               sizeof(report), MPI_BYTE, call->comm)))
        return false;
    for (int rank = 0; rank < call->size; rank++)
        if (s->reports[rank].failed)
            return zk_collective_agree(call);
    return true;
}

/* Takes the answers of the parts in order, up to the first that is unfinished or fills the room. */
static void merge(search *s, zkiln_range *rest)
{
    const uint64_t room = zk_mpi_smaller(s->capacity - s->found, ROUND_ANSWERS);
    uint8_t *next = s->answers + s->found * s->answer_bytes;
    zkiln_range merged = *rest;
    uint64_t taken = 0, last = 0;

    for (int rank = 0; rank < s->call.size; rank++) {
        const zkiln_range part = s->parts[rank];
        const report *of = &s->reports[rank];
        const zkiln_range left = {part.first + part.count - of->left, of->left};
        const bool is_next = zkiln_range_merge(&merged, part, left);

        s->starts[rank] = (int)taken;
        s->counts[rank] = is_next ? (int)zk_mpi_smaller(of->answers, room - taken) : 0;
        taken += (uint64_t)s->counts[rank];
    }
    memcpy(next + (size_t)s->starts[s->call.rank] * s->answer_bytes, s->own_answers,
           (size_t)s->counts[s->call.rank] * s->answer_bytes);
    if (taken > 0 && !zk_collective_gather(&s->call, next, s->answer_bytes, s->counts, s->starts))
        return;
    s->found += taken;
    if (taken == room) {
        memcpy(&last, next + (taken - 1) * s->answer_bytes, s->answer_bytes);
        merged = (zkiln_range){last + 1, rest->count - (last + 1 - rest->first)};
    }
    *rest = merged;
}

/* A round in which any rank fails is dropped whole. */
static void run_rounds(search *s, zkiln_range *rest)
{
    const zkiln_options *options = &s->call.options;
    const uint64_t total = rest->count;
    const double started = MPI_Wtime();

    s->reports[s->call.rank].wanted = zk_mpi_smaller(first_part(s->device), s->longest_part);
    exchange_reports(s);
    while (rest->count > 0 && s->found < s->capacity && zk_collective_ok(&s->call)) {
        deal(s, *rest);
        search_own_part(s, started);
        if (!exchange_reports(s))
            return;
        merge(s, rest);
        if (options->progress)
            options->progress(options->progress_context, total - rest->count, total);
    }
}

/* The library checks the arguments for an estimate of the whole search, and does no work. */
static void check_arguments(search *s, const zkiln_range *range)
{
    zkiln_options options = s->call.options;
    uint64_t bytes, found;

    if (!zk_collective_require(&s->call, s->device, "device") ||
        !zk_collective_require(&s->call, range, "range"))
        return;
    zkiln_range whole = *range;
    options.estimate = &bytes;
    ZK_SHARE(&s->call, whole);
    ZK_SHARE(&s->call, s->capacity);
    if (zk_collective_ok(&s->call))
        s->call.status = s->find(s, s->answers, s->capacity, &found, &whole, &options);
}

static void run(search *s, zkiln_range *range)
{
    zk_collective *call = &s->call;
    const uint64_t ranks = (uint64_t)call->size;

    check_arguments(s, range);
    s->own_answers =
        zk_collective_allocate(call, zk_mpi_smaller(s->capacity, PART_ANSWERS), s->answer_bytes);
    s->reports = zk_collective_allocate(call, ranks, sizeof *s->reports);
    s->parts = zk_collective_allocate(call, ranks, sizeof *s->parts);
    s->counts = zk_collective_allocate(call, ranks, sizeof *s->counts);
    s->starts = zk_collective_allocate(call, ranks, sizeof *s->starts);
    if (zk_card_agree(call, &s->card, s->device))
        run_rounds(s, range);
    if (s->found == 0)
        zk_collective_fail(call, ZKILN_NOT_FOUND, "no candidate of the range passes");
    zk_card_release(&s->card);
    free(s->own_answers);
    free(s->reports);
    free(s->parts);
    free(s->counts);
    free(s->starts);
}

static zkiln_status find_nonce(search *s, void *answers, uint64_t room, uint64_t *found,
                               zkiln_range *range, const zkiln_options *options)
{
    const zkiln_status status = zkiln_pow(
        s->device, zkiln_host_view(answers, room, ZKILN_FORM_PLAIN),
        zkiln_host_view(s->puzzle, 1, ZKILN_FORM_BYTES), s->bits, range, options, &s->call.details);

    *found = status == ZKILN_OK;
    return status;
}

zkiln_status zkiln_mpi_pow(MPI_Comm comm, zkiln_device *device, uint64_t *nonce,
                           const uint8_t seed[32], uint32_t bits, zkiln_range *range,
                           const zkiln_options *options, zkiln_error *error)
{
    search s = {.device = device,
                .find = find_nonce,
                .puzzle = seed,
                .bits = bits,
                .answers = (uint8_t *)nonce,
                .answer_bytes = sizeof *nonce,
                .capacity = 1};

    zk_collective_begin(&s.call, comm, __func__, options);
    zk_collective_share(&s.call, seed, seed ? 32 : 0);
    ZK_SHARE(&s.call, bits);
    /* A round goes no further than the mean distance to an answer. */
    s.longest_part = bits < 64 ? (UINT64_C(1) << bits) / (uint64_t)s.call.size + 1 : UINT64_MAX;
    run(&s, range);
    return zk_collective_end(&s.call, error);
}

static zkiln_status find_hits(search *s, void *answers, uint64_t room, uint64_t *found,
                              zkiln_range *range, const zkiln_options *options)
{
    return zkiln_scan(s->device, answers, room, found, s->puzzle, range, options, &s->call.details);
}

zkiln_status zkiln_mpi_scan(MPI_Comm comm, zkiln_device *device, uint32_t *hits, uint64_t capacity,
                            uint64_t *hit_count, const zkiln_scan_work *work, zkiln_range *range,
                            const zkiln_options *options, zkiln_error *error)
{
    search s = {.device = device,
                .find = find_hits,
                .puzzle = work,
                .longest_part = UINT64_MAX,
                .answers = (uint8_t *)hits,
                .answer_bytes = sizeof *hits,
                .capacity = capacity};

    zk_collective_begin(&s.call, comm, __func__, options);
    if (zk_collective_require(&s.call, hit_count, "hit_count") && work) {
        zk_collective_share(&s.call, work->header, sizeof work->header - sizeof *hits);
        ZK_SHARE(&s.call, work->target);
        ZK_SHARE(&s.call, work->order);
    }
    run(&s, range);
    if (zk_collective_ok(&s.call) && range->count > 0)
        zk_collective_fail(&s.call, ZKILN_MORE, "hits: the array is full; resume at %" PRIu64,
                           range->first);
    if (hit_count)
        *hit_count = s.found;
    return zk_collective_end(&s.call, error);
}
