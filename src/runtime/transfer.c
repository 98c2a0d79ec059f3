#include "src/runtime/transfer.h"

#include <string.h>
#include <unistd.h>

/* A driver copies pageable memory at an eighth of the bus's speed. So large transfers go through
 * two pinned pieces: several threads fill one while the bus carries the other. */
enum {
    DIRECT_BYTES = 256 << 10, /* up to here, the driver's own copy is as fast */
    PIECE_BYTES = 16 << 20,
    THREAD_BYTES = 1 << 20, /* the least that pays for starting a thread */
    MAX_THREADS = 8
};

typedef struct {
    zk_direction direction;
    uint8_t *packed;
    zk_host_items items;
    uint64_t first, bytes;
} repack_task;

/* The same bytes, in as few items as possible. */
static zk_host_items merge_items(zk_host_items items)
{
    if (items.stride == items.size || items.count == 1) {
        items.size *= items.count;
        items.stride = items.row_pitch;
        items.count = items.rows;
        items.rows = 1;
    }
    if (items.rows == 1 && items.stride == items.size) {
        items.size *= items.count;
        items.count = 1;
    }
    return items;
}

static void *run_repack(void *argument)
{
    const repack_task *task = argument;
    const zk_host_items items = task->items;
    uint64_t within = task->first % items.size;
    uint64_t item = task->first / items.size % items.count;
    uint64_t row = task->first / items.size / items.count;
    for (uint64_t done = 0; done < task->bytes; within = 0) {
        uint8_t *host = items.start + row * items.row_pitch + item * items.stride + within;
        const uint64_t bytes = zk_smaller(items.size - within, task->bytes - done);
        if (task->direction == ZK_FROM_HOST)
            memcpy(task->packed + done, host, bytes);
        else
            memcpy(host, task->packed + done, bytes);
        done += bytes;
        if (++item == items.count) {
            item = 0;
            row++;
        }
    }
    return NULL;
}

void zk_repack(zk_direction direction, uint8_t *packed, zk_host_items items, uint64_t first,
               uint64_t bytes)
{
    if (bytes == 0)
        return;
    uint64_t parts = zk_smaller(zk_larger(bytes / THREAD_BYTES, 1), MAX_THREADS);
    if (parts > 1)
        parts = zk_smaller(parts, (uint64_t)sysconf(_SC_NPROCESSORS_ONLN));

    repack_task tasks[MAX_THREADS];
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    for (uint64_t part = 0; part < parts; part++) {
        const uint64_t from = bytes * part / parts;
        tasks[part] = (repack_task){direction, packed + from, merge_items(items), first + from,
                                    bytes * (part + 1) / parts - from};
        if (part + 1 < parts &&
            pthread_create(&threads[started], NULL, run_repack, &tasks[part]) == 0)
            started++;
        else
            run_repack(&tasks[part]);
    }
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

static bool enqueue_copy(zk_outcome *outcome, const zkiln_device *device, void *queue,
                         zk_direction direction, zk_memory memory, uint64_t offset, uint8_t *host,
                         uint64_t bytes)
{
    const zk_backend *backend = device->backend;
    return direction == ZK_FROM_HOST
               ? backend->upload(outcome, device->context, queue, memory, offset, host, bytes)
               : backend->download(outcome, device->context, queue, host, memory, offset, bytes);
}

/* Step i moves piece i over the bus, while the host fills piece i + 1 or empties piece i - 1. */
static bool transfer_in_pieces(zk_outcome *outcome, zkiln_stream *stream, void *queue,
                               zk_direction direction, zk_memory memory, uint64_t offset,
                               zk_host_items items, uint64_t total)
{
    zkiln_device *device = stream->device;
    const uint64_t piece = zk_smaller(total, PIECE_BYTES);
    const uint64_t pieces = zk_divide_up(total, piece);
    if (!zk_pinned_reserve(outcome, device, &stream->staging, zk_smaller(pieces, 2) * piece))
        return false;

    for (uint64_t step = 0; step <= pieces && zk_ok(outcome); step++) {
        /* Before piece 0, the index wraps to one that does not exist. */
        const uint64_t on_bus = direction == ZK_FROM_HOST ? step - 1 : step;
        const uint64_t on_host = direction == ZK_FROM_HOST ? step : step - 1;
        if (on_bus < pieces)
            enqueue_copy(outcome, device, queue, direction, memory, offset + on_bus * piece,
                         stream->staging.address + on_bus % 2 * piece,
                         zk_smaller(piece, total - on_bus * piece));
        if (on_host < pieces)
            zk_repack(direction, stream->staging.address + on_host % 2 * piece, items,
                      on_host * piece, zk_smaller(piece, total - on_host * piece));
        if (on_bus < pieces)
            device->backend->queue_wait(outcome, device->context, queue);
    }
    return zk_ok(outcome);
}

bool zk_transfer(zk_outcome *outcome, zkiln_stream *stream, void *queue, zk_direction direction,
                 zk_memory memory, uint64_t offset, zk_host_items items)
{
    zkiln_device *device = stream->device;
    const uint64_t total = items.size * items.count * items.rows;
    if (total == 0 || !zk_ok(outcome))
        return zk_ok(outcome);

    const bool packed_rows = items.stride == items.size || items.count == 1;
    const zk_host_items runs = merge_items(items);
    const bool direct =
        packed_rows &&
        ((runs.count == 1 && (total <= DIRECT_BYTES || device->info.kind == ZKILN_DEVICE_CPU)) ||
         zk_is_pinned(device, runs.start, (runs.count - 1) * runs.stride + runs.size));
    if (!direct)
        return transfer_in_pieces(outcome, stream, queue, direction, memory, offset, items, total);
    for (uint64_t run = 0; run < runs.count && zk_ok(outcome); run++)
        enqueue_copy(outcome, device, queue, direction, memory, offset + run * runs.size,
                     runs.start + run * runs.stride, runs.size);
    return zk_ok(outcome);
}
