/* A job on a group: each member runs a copy of it over a range of the items. */
#include "src/runtime/job.h"
#include "src/runtime/share.h"

#include <stdlib.h>

typedef struct {
    zk_shared shared;
    zk_job *job;
} shared_job;

/* It also lowers the granule to the least that the members' plans have. */
static uint64_t step_of(const zk_call *part, zk_shared *shared)
{
    zk_job *job = ((shared_job *)shared)->job;
    zk_plan plan = {0};
    job->plan(part, job, &plan, zk_pool_available(part->device));
    shared->granule = zk_smaller(shared->granule, zk_larger(plan.granule, 1));
    return zk_larger(plan.max_chunk, 1);
}

static void run_piece(zk_call *part, const zk_shared *shared, zk_piece *piece)
{
    const zk_job *job = ((const shared_job *)shared)->job;
    zk_job *copy = zk_allocate(&part->outcome, 1, job->sharing.bytes);
    if (!copy)
        return;
    memcpy(copy, job, job->sharing.bytes);
    copy->first = piece->first;
    copy->count = piece->count;
    zk_run(part, copy);
    free(copy);
}

void zk_share_job(zk_call *call, zk_job *job)
{
    shared_job whole = {{.kind = job->sharing.kind,
                         .count = job->count,
                         .granule = call->options.max_chunk ? 1 : UINT32_MAX,
                         .slices = 2,
                         .step = step_of,
                         .run = run_piece},
                        job};
    zk_share(call, &whole.shared);
}
