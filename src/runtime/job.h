/* The one driver of all operations.
 *
 * An operation describes its work as a job over `count` items, and supplies a plan, a step over a
 * range, and perhaps a finish. The driver fits a chunk to the memory, brings host operands to the
 * device and back while the previous step runs, reports progress, and heeds the cancel token.
 */
#ifndef ZK_RUNTIME_JOB_H
#define ZK_RUNTIME_JOB_H

#include "src/runtime/members.h"

enum { ZK_MAX_SCRATCH = 11 };

/* The part of an operand that one step works on, on the device. */
typedef struct {
    zk_memory memory; /* 0 if there is no such operand */
    zk_layout layout;
    uint64_t row_pitch;
} zk_span;

/* All of an operand, where it lies. One in host memory has no `memory`. */
zk_span zk_whole_span(const zk_operand *operand);

/* A span as two kernel arguments. */
#define ZK_SPAN(span) ZK_VALUE((span).memory), ZK_VALUE((span).layout)

typedef struct {
    uint64_t first, count; /* of the job's items */
    zk_span operands[ZK_MAX_OPERANDS];
    zk_memory scratch[ZK_MAX_SCRATCH]; /* the same for every step, with any contents at first */
} zk_step;

typedef struct {
    uint64_t max_chunk; /* the driver may take fewer items, to fit the memory or the options */
    uint64_t min_chunk; /* the fewest that are worth a step, where items are large; 0 for 64 */
    uint64_t granule;   /* if not 0, a larger chunk is cut to a multiple of this many items */
    /* Nothing hides the copy of the first chunk. If not 0, that one may be this short instead. */
    uint64_t short_start;
    struct {
        uint64_t fixed, per_item; /* bytes */
        uint64_t topic;           /* if not 0, for zk_call_scratch_on */
    } scratch[ZK_MAX_SCRATCH];
} zk_plan;

/* An operation makes this the first member of its own state. */
typedef struct zk_job zk_job;
struct zk_job {
    uint64_t count;
    uint64_t first; /* the job leaves out this many items at the start of its operands */
    zk_operand operands[ZK_MAX_OPERANDS];
    bool in_place; /* an output may coincide with an input */
    /* Operands 0 and 1 are alike and on the host, and a step can work in place: one copy serves. */
    bool shares_copy;

    /* Some of the call's list, which the job walks through: each has a `per_item`, or is empty.
     * Before each step the driver fills a span for each. */
    const zk_operand *listed;
    zk_span *listed_spans;
    size_t listed_count;

    /* Fills a zeroed plan. If its fixed part is a choice, it should leave room in `allowance`
     * bytes for a chunk. It is called again with less if the device turns out to be fuller. */
    void (*plan)(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance);
    /* Enqueues the work on some items. It may wait if the call blocks, and may set `done`. */
    void (*step)(zk_call *call, zk_job *job, const zk_step *step);
    /* If not NULL, runs once after the last step, or alone if there are no items. */
    void (*finish)(zk_call *call, zk_job *job, const zk_step *step);
    bool done;

    /* If `bytes` is not 0, the items are independent, and no step changes the operation's state,
     * which has that size. A group then shares the job by itself. */
    struct {
        zk_work kind;
        size_t bytes;
    } sharing;

    /* Where a call is made of several jobs: its progress is before + weight * items, of total. */
    struct {
        uint64_t before, weight, total;
    } progress;
};

/* Runs the job, or only estimates it. It needs a device, and does nothing after a failure. */
void zk_run(zk_call *call, zk_job *job);

/* shared_job.c: what zk_run does on a group. */
void zk_share_job(zk_call *call, zk_job *job);

/* Whether the driver has to copy any of the job's chunks. */
bool zk_job_streams(const zk_job *job);

#endif
