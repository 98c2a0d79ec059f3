/* Copies between the caller's memory, as it lies, and packed device memory. */
#ifndef ZK_RUNTIME_TRANSFER_H
#define ZK_RUNTIME_TRANSFER_H

#include "src/runtime/stream.h"

/* `rows` rows of `count` items of `size` bytes in host memory. */
typedef struct {
    uint8_t *start;
    uint64_t size;
    uint64_t count;
    uint64_t stride;
    uint64_t rows;
    uint64_t row_pitch;
    uint8_t *backup; /* if not NULL, a copy from the host also leaves the items here, packed */
} zk_host_items;

static inline uint64_t zk_packed_bytes(zk_host_items items)
{
    return items.size * items.count * items.rows;
}

typedef enum { ZK_FROM_HOST, ZK_TO_HOST } zk_direction;

/* Copies sets of items to or from `memory`, where they follow each other, in the order of one of
 * the stream's queues. Packed rows in pinned memory are only enqueued; other items may make it wait
 * for the queue. Either way, the copy is complete only once the queue is. */
bool zk_transfer_sets(zk_outcome *outcome, zkiln_stream *stream, void *queue,
                      zk_direction direction, zk_memory memory, uint64_t offset,
                      const zk_host_items *sets, size_t count);

static inline bool zk_transfer(zk_outcome *outcome, zkiln_stream *stream, void *queue,
                               zk_direction direction, zk_memory memory, uint64_t offset,
                               zk_host_items items)
{
    return zk_transfer_sets(outcome, stream, queue, direction, memory, offset, &items, 1);
}

/* Copies bytes [first, first + bytes) of the packed items to or from host memory. */
void zk_repack(zk_direction direction, uint8_t *packed, zk_host_items items, uint64_t first,
               uint64_t bytes);

/* Memory in which the items of an output are collected, packed; NULL on failure. The device may be
 * NULL. */
uint8_t *zk_pending_create(zk_outcome *outcome, zkiln_device *device, zk_host_items items);

/* Copies it to the items if told to `deliver`, and gives it up. The stream may be NULL. */
void zk_pending_end(zkiln_stream *stream, uint8_t *pending, zk_host_items items, bool deliver);

#endif
