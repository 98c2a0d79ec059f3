/* The host's side of a search for the smallest candidate that passes; see search/wave.h. */
#ifndef ZK_SEARCH_SEARCH_H
#define ZK_SEARCH_SEARCH_H

#include "search/wave.h"
#include "src/runtime/job.h"

/* On a group, a call waits for the pieces past its answer, so they are a small part of a share. */
enum { ZK_SEARCH_SLICES = 8 };

/* An operation makes this the first member of its own state, and fills all down to `conclude`. */
typedef struct zk_search zk_search;
struct zk_search {
    zk_job job;               /* only its operands */
    uint32_t bits;            /* one candidate in 2^bits passes */
    uint64_t per_unit;        /* candidates in a step, as zk_device_step takes them */
    uint32_t groups_per_unit; /* that the kernel keeps on a compute unit at once */
    bool slow;                /* a candidate takes far longer than a look at memory */

    /* Enqueues the kernel for a wave, with this many work-items. `report` is for wave_leave. */
    void (*launch)(zk_call *call, const zk_search *search, const zk_step *step, zk_wave wave,
                   uint64_t items, zk_memory report);
    /* With `on_host`: whether a candidate passes there too. If so, it may `hand_over` the answer.
     */
    bool (*accept)(const zk_search *search, uint64_t candidate, bool hand_over);
    /* Otherwise: enqueues a kernel that gives `offset` to wave_conclude. */
    void (*conclude)(zk_call *call, const zk_search *search, const zk_step *step, uint64_t offset);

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

/* The parts of that which a group's members need too. */

/* The mean distance between answers, times 2^shift, as far as 64 bits go. */
uint64_t zk_search_spacing(const zk_search *search, uint32_t shift);
void zk_search_plan(const zk_call *call, const zk_search *search, zk_plan *plan);
/* Searches a step's offsets and waits. Returns the first that passes, or ZK_UNSET. */
uint64_t zk_search_step(zk_call *call, const zk_search *search, const zk_step *step);
/* Calls `accept`, and blames the device if that fails. */
void zk_search_accept(zk_call *call, const zk_search *search, uint64_t offset, bool hand_over);

/* shared.c: sets `covered` and `best` of a search that is `on_host`. */
void zk_search_share(zk_call *call, zk_search *search);

#endif
