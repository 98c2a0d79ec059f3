/* The host's side of a search for the smallest candidate that passes; see search/wave.h. */
#ifndef ZK_SEARCH_SEARCH_H
#define ZK_SEARCH_SEARCH_H

#include "search/wave.h"
#include "src/runtime/job.h"

/* An operation makes this the first member of its own state, and fills all down to `conclude`. */
typedef struct zk_search zk_search;
struct zk_search {
    zk_job job;               /* only its operands */
    uint32_t bits;            /* one candidate in 2^bits passes */
    uint64_t per_unit;        /* candidates in a step, as zk_device_step takes them */
    uint32_t groups_per_unit; /* that the kernel keeps on a compute unit at once */
    bool slow;                /* a candidate takes far longer than a look at memory */

    /* Enqueues the kernel for a wave, with this many work-items. `report` is for wave_leave. */
    void (*launch)(zk_call *call, zk_search *search, const zk_step *step, zk_wave wave,
                   uint64_t items, zk_memory report);
    /* Hands over the answer. On the host it is at `offset`, and the function returns whether it
     * passes there too. Otherwise it enqueues a kernel that gives `offset` to wave_conclude. */
    bool (*conclude)(zk_call *call, zk_search *search, const zk_step *step, uint64_t offset);

    /* With no stream and all operands on the host, these move here and the job has none. The
     * kernel takes them as arguments, which saves three copies in a call of some microseconds. */
    bool on_host;
    zk_operand host[ZK_MAX_OPERANDS];

    uint64_t first;   /* the candidate at offset 0 */
    uint64_t covered; /* offsets that are known to lie below the answer */
    uint64_t best;
};

/* Whether a search with these operands takes them on the host. */
bool zk_runs_on_host(const zk_call *call, const zk_operand *operands);

/* Refuses a range that is NULL, or whose last candidate is above `last`. */
bool zk_require_range(zk_outcome *outcome, const zkiln_range *range, uint64_t last);

/* Runs the search, and leaves in the range what it has not covered. */
void zk_search_run(zk_call *call, zk_search *search, zkiln_range *range);

#endif
