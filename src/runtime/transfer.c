#include "src/runtime/transfer.h"

#include <string.h>
#include <unistd.h>

/* A driver copies pageable memory at an eighth of the bus's speed, and CUDA refuses a range that is
 * pinned only in part. So a transfer is cut into blocks, which several threads take in turn. Each
 * has a queue and two pinned slots, and fills or empties one while the bus carries the other. */
enum { BLOCK_BYTES = 1 << 20 };

typedef struct {
    const zkiln_device *device;
    zk_direction direction;
    zk_memory memory;
    uint64_t offset;
    zk_host_items items;
    uint64_t bytes, block_bytes;
    _Atomic uint64_t taken; /* bytes */
} staged_transfer;

typedef struct {
    staged_transfer *transfer;
    void *queue;
    uint8_t *slots;
    pthread_t thread;
    zk_outcome outcome;
} copier;

typedef struct {
    uint64_t first, bytes; /* none once the transfer has no more */
    uint8_t *slot;
} block;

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

void zk_repack(zk_direction direction, uint8_t *packed, zk_host_items items, uint64_t first,
               uint64_t bytes)
{
    if (bytes == 0)
        return;
    items = merge_items(items);
    uint64_t within = first % items.size;
    uint64_t item = first / items.size % items.count;
    uint64_t row = first / items.size / items.count;
    for (uint64_t done = 0; done < bytes; within = 0) {
        uint8_t *host = items.start + row * items.row_pitch + item * items.stride + within;
        const uint64_t run = zk_smaller(items.size - within, bytes - done);
        if (direction == ZK_FROM_HOST)
            memcpy(packed + done, host, run);
        else
            memcpy(host, packed + done, run);
        done += run;
        if (++item == items.count) {
            item = 0;
            row++;
        }
    }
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

/* Each turn takes a new block through its first leg, and the last one through its second. */
static void *run_copier(void *argument)
{
    copier *own = argument;
    staged_transfer *t = own->transfer;
    block last = {0};
    uint64_t turn = 0;
    do {
        const uint64_t first = zk_smaller(atomic_fetch_add(&t->taken, t->block_bytes), t->bytes);
        const block next = {first, zk_smaller(t->block_bytes, t->bytes - first),
                            own->slots + turn++ % 2 * t->block_bytes};
        const block on_bus = t->direction == ZK_FROM_HOST ? last : next;
        const block on_host = t->direction == ZK_FROM_HOST ? next : last;
        if (on_bus.bytes > 0)
            enqueue_copy(&own->outcome, t->device, own->queue, t->direction, t->memory,
                         t->offset + on_bus.first, on_bus.slot, on_bus.bytes);
        zk_repack(t->direction, on_host.slot, t->items, on_host.first, on_host.bytes);
        if (on_bus.bytes > 0)
            t->device->backend->queue_wait(&own->outcome, t->device->context, own->queue);
        last = next;
    } while (last.bytes > 0 && zk_ok(&own->outcome));
    return NULL;
}

static bool run_staged(zk_outcome *outcome, zkiln_stream *stream, staged_transfer *t)
{
    zkiln_device *device = stream->device;
    const uint64_t cores = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    const uint64_t threads = zk_smaller(zk_divide_up(t->bytes, t->block_bytes),
                                        zk_smaller(zk_larger(cores, 1), ZK_MAX_COPY_THREADS));
    for (size_t i = 0; i < threads && zk_ok(outcome); i++)
        if (!stream->copy_queues[i])
            device->backend->queue_open(outcome, device->context, &stream->copy_queues[i]);
    if (!zk_ok(outcome) ||
        !zk_pinned_reserve(outcome, device, &stream->staging, threads * 2 * t->block_bytes))
        return false;

    /* The calling thread is the first copier. If a thread cannot start, the others do its share. */
    copier copiers[ZK_MAX_COPY_THREADS];
    size_t started = 0;
    do {
        copiers[started] =
            (copier){.transfer = t,
                     .queue = stream->copy_queues[started],
                     .slots = stream->staging.address + started * 2 * t->block_bytes};
    } while ((started == 0 ||
              pthread_create(&copiers[started].thread, NULL, run_copier, &copiers[started]) == 0) &&
             ++started < threads);
    run_copier(&copiers[0]);
    for (size_t i = 0; i < started; i++) {
        if (i > 0)
            pthread_join(copiers[i].thread, NULL);
        if (zk_ok(outcome))
            *outcome = copiers[i].outcome;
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
        ((runs.count == 1 && device->info.kind == ZKILN_DEVICE_CPU) ||
         zk_is_pinned(device, runs.start, (runs.count - 1) * runs.stride + runs.size));
    if (!direct) {
        staged_transfer staged = {
            device, direction, memory, offset, items, total, zk_smaller(total, BLOCK_BYTES), 0};
        return device->backend->queue_wait(outcome, device->context, queue) &&
               run_staged(outcome, stream, &staged);
    }
    for (uint64_t run = 0; run < runs.count && zk_ok(outcome); run++)
        enqueue_copy(outcome, device, queue, direction, memory, offset + run * runs.size,
                     runs.start + run * runs.stride, runs.size);
    return zk_ok(outcome);
}
