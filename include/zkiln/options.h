/* What every operation can be told besides its operands. */
#ifndef ZKILN_OPTIONS_H
#define ZKILN_OPTIONS_H

#include "device.h"

/** A cancel token. Start it zeroed; any number of calls may watch one. */
typedef struct zkiln_cancel {
    uint32_t raised;
} zkiln_cancel;

/** Makes the calls that watch the token return ZKILN_CANCELLED after their current chunk.
 *  Safe from any thread, and from a signal handler. */
ZKILN_API void zkiln_cancel_raise(zkiln_cancel *cancel);

/** Called on the calling thread after each chunk, with the items done so far. */
typedef void (*zkiln_progress)(void *context, uint64_t done, uint64_t total);

enum {
    /* Refuse input points outside the prime-order subgroup. */
    ZKILN_CHECK_SUBGROUP = 1,
    /* The caller promises that the input points are in that subgroup, which allows shortcuts.
     * A false promise may give a wrong result. */
    ZKILN_IN_SUBGROUP = 2
};

/** Zero is the default of every member. */
typedef struct zkiln_options {
    /* With a stream, a call whose operands are all in buffers, or packed in pinned memory, only
     * enqueues its work: leave them alone until zkiln_stream_wait. It reports no progress, and
     * what it has enqueued cannot be cancelled. Any other call blocks. It first waits for the
     * stream, and if that gives a status other than ZKILN_OK, it returns that and does nothing. */
    zkiln_stream *stream;

    const zkiln_cancel *cancel;
    zkiln_progress progress;
    void *progress_context;

    /* When set, the call checks its arguments, stores here the bytes of device memory that it
     * would take beyond its operands, and does no work. */
    uint64_t *estimate;

    /* Results do not depend on the next two. */
    uint64_t max_chunk; /* the most items to take in one step */
    uint32_t window;    /* bits in a digit of a scalar, or stages in a pass of an NTT: 2 to 23 */
    uint32_t flags;
    uint64_t reserved[5]; /* must be zero */
} zkiln_options;

/** The candidates first, first + 1, ..., first + count - 1 of a search.
 *
 *  A search that blocks leaves in its range the part that it has not covered, whether it found an
 *  answer, was cancelled or failed. To resume, or to find the next answer, pass the range again.
 */
typedef struct zkiln_range {
    uint64_t first;
    uint64_t count;
} zkiln_range;

#endif
