/* A stream: a queue, and all that the work in it still needs. One thread uses it at a time. */
#ifndef ZK_RUNTIME_STREAM_H
#define ZK_RUNTIME_STREAM_H

#include "src/runtime/buffer.h"
#include "src/runtime/crew.h"

struct zkiln_stream {
    zkiln_device *device;
    zkiln_stream *next; /* among the device's idle streams, or among those of its callers */
    void *queue;
    bool queue_is_borrowed;
    void *copy_queue; /* for transfers beside the kernels, of memory that those do not use */
    zk_crew *crew;

    zk_memory words;      /* a zk_stream_words */
    bool words_are_unset; /* or were, before the work in the queue */
    bool may_fault;       /* a kernel that was given the words has not been waited for */
    zk_pinned fault;      /* where the fault word is read to */
    zk_pinned report;     /* see zk_call_open_report */
    zk_pinned staging;    /* two slots for each thread that copies */

    /* Of calls that only enqueued. Later ones may use this scratch again, in stream order. */
    bool busy;
    zk_outcome failure; /* of one that stopped halfway, which the next wait repeats */
    zk_block *scratch;
    zkiln_buffer **held;
    size_t held_count;
};

/* One of the device's own streams, for a call that came without one; NULL on failure. */
zkiln_stream *zk_stream_borrow(zk_outcome *outcome, zkiln_device *device);
void zk_stream_give_back(zkiln_stream *stream);
void zk_streams_free_idle(zkiln_device *device);

/* Waits for all that callers have enqueued on any stream, and leaves them their statuses. */
void zk_streams_wait_for_callers(zkiln_device *device);

/* Readies the stream's words for a call. */
bool zk_stream_unset_words(zk_outcome *outcome, zkiln_stream *stream);

/* Keeps a buffer alive until the next zk_stream_finish. */
bool zk_stream_hold(zk_outcome *outcome, zkiln_stream *stream, zkiln_buffer *buffer);

/* Waits for the queue, even after a failure, and records any fault that a kernel raised. */
bool zk_stream_sync(zk_outcome *outcome, zkiln_stream *stream);

/* Waits for the queue, and gives back the scratch and the buffers that only the stream still holds.
 * A fault is kept for later. */
void zk_stream_drain(zk_outcome *outcome, zkiln_stream *stream);

/* Does both, and lets go of the buffers. */
bool zk_stream_finish(zk_outcome *outcome, zkiln_stream *stream);

/* Records what a fault word means. */
void zk_record_fault(zk_outcome *outcome, uint64_t fault);

#endif
