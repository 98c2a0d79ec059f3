/* The header scan. The device lists the hits of a range in no order; the host sorts them, hashes
 * each again, and hands them over. */
#include "hash/blake2s.h"
#include "src/runtime/share.h"
#include "src/search/search.h"
#include "zkiln/blake2s.h"

#include <stdlib.h>

enum { LIST };
enum {
    LIST_CAPACITY = 1 << 14,
    COUNTERS_PER_ITEM = 128,
    SHRINK = 16,   /* when the list overflows, the launch is redone this much shorter */
    FEW_HITS = 255 /* come back with their count, in one copy */
};

typedef struct {
    zk_job job;
    zk_scan scan;
    uint32_t first;
    uint64_t covered;
    uint64_t launch_size; /* counters; it only shrinks */
    uint32_t *hits;
    uint64_t capacity, hit_count;
} scan_job;

static zk_scan scan_of(const zkiln_scan_work *work)
{
    uint32_t block[16];
    memcpy(block, work->header, sizeof block);
    zk_scan scan = {.midstate = blake2s_compress(blake2s_start(), block, sizeof block, false, 1),
                    .big_endian = work->order == ZKILN_NONCE_BE};
    memcpy(scan.tail, work->header + sizeof block, sizeof scan.tail);
    memcpy(&scan.target, work->target, sizeof scan.target);
    return scan;
}

static void plan_scan(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    plan->max_chunk = zk_smaller(zk_device_step(call->device, ZK_BLAKE2S_STEP), INT32_MAX);
    ((scan_job *)job)->launch_size = plan->max_chunk;
    plan->scratch[LIST].fixed = (1 + LIST_CAPACITY) * sizeof(uint32_t);
}

/* Scans the next `count` counters. Returns the list: the number of hits and, unless that is above
 * LIST_CAPACITY, the hits. NULL on failure. */
static uint32_t *list_hits(zk_call *call, const scan_job *scan, zk_memory list, uint64_t count)
{
    /* More groups than the device holds at once, so that none is left to finish alone. */
    const uint64_t items =
        zk_larger((uint64_t)zk_device_lanes(call->device) * ZK_BLAKE2S_GROUPS_PER_UNIT,
                  count / COUNTERS_PER_ITEM);
    zk_call_fill(call, list, 0, sizeof(uint32_t));
    ZK_LAUNCH(call, ((zk_module){"blake2s", ""}), "scan_search", zk_smaller(items, count),
              ZK_VALUE(list), ZK_U32(LIST_CAPACITY), ZK_VALUE(scan->scan),
              ZK_U32(scan->first + scan->covered), ZK_U32(count), ZK_U32(1));
    uint32_t *found = zk_call_fetch(call, list, (1 + FEW_HITS) * sizeof *found);
    if (found && found[0] > FEW_HITS && found[0] <= LIST_CAPACITY)
        found = zk_call_fetch(call, list, (1 + found[0]) * sizeof *found);
    return found;
}

static int compare_counters(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void stop_if_full(zk_call *call, const scan_job *scan)
{
    if (scan->hit_count == scan->capacity && scan->covered < scan->job.count)
        zk_record(&call->outcome, ZKILN_MORE, "hits: the array is full; resume at %" PRIu64,
                  scan->first + scan->covered);
}

/* Hands over the hits of the next `count` counters, for as far as there is room. */
static void take_hits(zk_call *call, scan_job *scan, uint32_t *found, uint32_t found_count,
                      uint64_t count)
{
    const uint64_t end = scan->covered + count;
    qsort(found, found_count, sizeof *found, compare_counters);
    for (uint32_t i = 0; i < found_count && scan->hit_count < scan->capacity; i++) {
        const uint64_t offset = (uint64_t)found[i] - scan->first;
        if (offset < scan->covered || offset >= end || !scan_accepts(scan->scan, found[i])) {
            zk_record(&call->outcome, ZKILN_ERR_DEVICE,
                      "the device's hit, %" PRIu32 ", does not pass on the host", found[i]);
            return;
        }
        scan->hits[scan->hit_count++] = found[i];
        scan->covered = offset + 1;
    }
    if (found_count == 0 || scan->hits[scan->hit_count - 1] == found[found_count - 1])
        scan->covered = end;
    stop_if_full(call, scan);
}

static void step_scan(zk_call *call, zk_job *job, const zk_step *step)
{
    scan_job *scan = (scan_job *)job;
    const uint64_t end = step->first + step->count;
    while (scan->covered < end && zk_call_ok(call)) {
        const uint64_t count = zk_smaller(scan->launch_size, end - scan->covered);
        uint32_t *found = list_hits(call, scan, step->scratch[LIST], count);
        if (found && found[0] > LIST_CAPACITY)
            scan->launch_size = zk_larger(count / SHRINK, LIST_CAPACITY);
        else if (found)
            take_hits(call, scan, found + 1, found[0], count);
        if (scan->covered < end)
            zk_call_heed_cancel(call);
    }
}

/* On a group, each piece is a scan of its own. */
typedef struct {
    zk_shared shared;
    scan_job *scan;
} shared_scan;

typedef struct {
    scan_job scan;
    uint32_t hits[];
} scanned_piece;

static uint64_t step_of(const zk_call *part, zk_shared *shared)
{
    (void)shared;
    return zk_device_step(part->device, ZK_BLAKE2S_STEP);
}

static void scan_piece(zk_call *part, const zk_shared *shared, zk_piece *piece)
{
    const scan_job *whole = ((const shared_scan *)shared)->scan;
    const uint64_t capacity = zk_smaller(whole->capacity, piece->count);
    scanned_piece *own = zk_allocate(&part->outcome, 1, sizeof *own + capacity * sizeof *own->hits);
    if (!own)
        return;
    own->scan = (scan_job){.job = {.count = piece->count, .plan = plan_scan, .step = step_scan},
                           .scan = whole->scan,
                           .first = (uint32_t)(whole->first + piece->first),
                           .hits = own->hits,
                           .capacity = capacity};
    piece->result = own;
    zk_run(part, &own->scan.job);
}

static void merge_piece(zk_call *call, zk_shared *shared, const zk_piece *piece)
{
    scan_job *whole = ((shared_scan *)shared)->scan;
    const scan_job *own = piece->result;
    const uint64_t taken = zk_smaller(own->hit_count, whole->capacity - whole->hit_count);
    memcpy(whole->hits + whole->hit_count, own->hits, taken * sizeof *own->hits);
    whole->hit_count += taken;
    whole->covered = taken < own->hit_count ? own->hits[taken - 1] - whole->first + UINT64_C(1)
                                            : piece->first + own->covered;
    stop_if_full(call, whole);
}

static void share_scan(zk_call *call, scan_job *scan)
{
    shared_scan whole = {{.kind = ZK_SEARCHES,
                          .count = scan->job.count,
                          .slices = ZK_SEARCH_SLICES,
                          .horizon = UINT64_MAX,
                          .step = step_of,
                          .run = scan_piece,
                          .merge = merge_piece},
                         scan};
    zk_share(call, &whole.shared);
}

zkiln_status zkiln_scan(zkiln_device *device, uint32_t *hits, uint64_t capacity,
                        uint64_t *hit_count, const zkiln_scan_work *work, zkiln_range *range,
                        const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_outcome *outcome = &call.outcome;
    if (hit_count)
        *hit_count = 0;
    if (!zk_require(outcome, hits, "hits") || !zk_require(outcome, hit_count, "hit_count") ||
        !zk_require(outcome, work, "work") || !zk_require_range(outcome, range, UINT32_MAX))
        return zk_call_end(&call, error);
    zk_require_zeros(outcome, work->reserved, sizeof work->reserved, "work");
    if (work->order != ZKILN_NONCE_LE && work->order != ZKILN_NONCE_BE)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "work: the order must be ZKILN_NONCE_LE or ZKILN_NONCE_BE");
    if (capacity == 0)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "capacity: there must be room for a hit");

    scan_job scan = {.job = {.count = range->count, .plan = plan_scan, .step = step_scan},
                     .scan = scan_of(work),
                     .first = (uint32_t)range->first,
                     .hits = hits,
                     .capacity = capacity};
    call.must_block = true;
    if (zk_call_shares(&call, NULL, 0))
        share_scan(&call, &scan);
    else
        zk_run(&call, &scan.job);
    if (zk_call_working(&call) && scan.hit_count == 0)
        zk_record_fault(outcome, ZK_FAULT_NOT_FOUND);
    *hit_count = scan.hit_count;
    range->first += scan.covered;
    range->count -= scan.covered;
    return zk_call_end(&call, error);
}
