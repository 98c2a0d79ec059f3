/* A search on a group. A piece ends at its first answer, and the call at the first such piece. */
#include "src/runtime/share.h"
#include "src/search/search.h"

typedef struct {
    zk_shared shared;
    zk_search *search;
} shared_search;

typedef struct {
    zk_job job;
    const zk_search *search;
    zk_piece *piece;
} piece_job;

static uint64_t step_of(const zk_call *part, zk_shared *shared)
{
    return zk_device_step(part->device, ((const shared_search *)shared)->search->per_unit);
}

static void plan_piece(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    zk_search_plan(call, ((const piece_job *)job)->search, plan);
}

/* The piece's result is the number of its candidates that are known to fail. */
static void step_piece(zk_call *call, zk_job *job, const zk_step *step)
{
    const piece_job *own = (const piece_job *)job;
    zk_step shifted = *step;
    shifted.first += own->piece->first;
    const uint64_t best = zk_search_step(call, own->search, &shifted);
    if (!zk_call_ok(call))
        return;
    job->done = own->piece->last = best != ZK_UNSET;
    *(uint64_t *)own->piece->result =
        job->done ? best - own->piece->first : step->first + step->count;
    if (job->done)
        zk_search_accept(call, own->search, best, false);
}

static void run_piece(zk_call *part, const zk_shared *shared, zk_piece *piece)
{
    piece_job own = {{.count = piece->count, .plan = plan_piece, .step = step_piece},
                     ((const shared_search *)shared)->search,
                     piece};
    piece->result = zk_allocate(&part->outcome, 1, sizeof(uint64_t));
    zk_run(part, &own.job);
}

static void merge_piece(zk_call *call, zk_shared *shared, const zk_piece *piece)
{
    (void)call;
    zk_search *search = ((shared_search *)shared)->search;
    search->covered = piece->first + *(const uint64_t *)piece->result;
    search->best = piece->last ? search->covered : ZK_UNSET;
}

void zk_search_share(zk_call *call, zk_search *search)
{
    shared_search whole = {{.kind = ZK_SEARCHES,
                            .count = search->job.count,
                            .slices = ZK_SEARCH_SLICES,
                            .horizon = zk_search_spacing(search, 0),
                            .step = step_of,
                            .run = run_piece,
                            .merge = merge_piece},
                           search};
    zk_share(call, &whole.shared);
}
