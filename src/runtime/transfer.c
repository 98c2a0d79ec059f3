#include "src/runtime/transfer.h"

#include <stdlib.h>
#include <string.h>

/* A driver copies pageable memory at an eighth of the bus's speed, and CUDA refuses a range that is
 * pinned only in part. So a transfer is cut into blocks, which several threads take in turn. Each
 * has two pinned slots, and fills or empties one while the bus carries the other. They share one
 * queue, since OpenCL does not let two change a buffer at once. */
enum { BLOCK_BYTES = 1 << 20 };

/* From this size on, blocks are twice as large: OpenCL takes commands more slowly than they come.
 */
enum { LONG_TRANSFER_BYTES = 1 << 26 };

/* A command costs the driver as much time as this many bytes do. */
enum { SHORT_RUN_BYTES = 1 << 16 };

/* A pending output of this size has pages of its own. */
enum { MAPPED_BYTES = 1 << 22 };

/* Some sets of items, packed one after another, in blocks for the members of a crew to take. */
typedef struct {
    const zk_host_items *sets;
    uint64_t bytes, block_bytes;
    _Atomic uint64_t taken; /* bytes */
} block_list;

typedef struct {
    uint64_t first, bytes; /* none once the list has no more */
} block;

typedef struct {
    block_list list;
    zkiln_stream *stream;
    void *queue;
    zk_direction direction;
    zk_memory memory;
    uint64_t offset;
    zk_outcome outcomes[ZK_MAX_COPY_THREADS];
} staged_transfer;

typedef struct {
    block_list list;
    uint8_t *pending;
} delivery;

/* Starts the list, and gives the size of a crew for it. */
static size_t list_blocks(block_list *list, const zk_host_items *sets, size_t count)
{
    list->sets = sets;
    list->bytes = 0;
    for (size_t i = 0; i < count; i++)
        list->bytes += zk_packed_bytes(sets[i]);
    list->block_bytes = zk_smaller(list->bytes, BLOCK_BYTES)
                        << (list->bytes >= LONG_TRANSFER_BYTES);
    atomic_init(&list->taken, 0);
    return zk_crew_size(zk_divide_up(list->bytes, zk_larger(list->block_bytes, 1)));
}

static block take_block(block_list *list)
{
    const uint64_t first =
        zk_smaller(atomic_fetch_add(&list->taken, list->block_bytes), list->bytes);
    return (block){first, zk_smaller(list->block_bytes, list->bytes - first)};
}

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
    if (direction == ZK_FROM_HOST && items.backup)
        memcpy(items.backup + first, packed, bytes);
}

static void repack_block(zk_direction direction, uint8_t *packed, const block_list *list, block b)
{
    for (const zk_host_items *set = list->sets; b.bytes > 0; set++) {
        const uint64_t skipped = zk_smaller(b.first, zk_packed_bytes(*set));
        const uint64_t run = zk_smaller(b.bytes, zk_packed_bytes(*set) - skipped);
        zk_repack(direction, packed, *set, skipped, run);
        packed += run;
        b = (block){b.first - skipped, b.bytes - run};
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
static void run_copier(void *context, size_t member)
{
    staged_transfer *t = context;
    const zkiln_device *device = t->stream->device;
    zk_outcome *outcome = &t->outcomes[member];
    uint8_t *slots = t->stream->staging.address + member * 2 * t->list.block_bytes;
    const bool upward = t->direction == ZK_FROM_HOST;
    block last = {0};
    uint64_t turn = 0;
    do {
        const block next = take_block(&t->list);
        const block on_bus = upward ? last : next;
        const block on_host = upward ? next : last;
        uint8_t *bus_slot = slots + turn % 2 * t->list.block_bytes;
        uint8_t *host_slot = slots + ++turn % 2 * t->list.block_bytes;
        if (on_bus.bytes > 0)
            enqueue_copy(outcome, device, t->queue, t->direction, t->memory,
                         t->offset + on_bus.first, bus_slot, on_bus.bytes);
        repack_block(t->direction, host_slot, &t->list, on_host);
        if (on_bus.bytes > 0)
            device->backend->queue_wait(outcome, device->context, t->queue);
        last = next;
    } while (last.bytes > 0 && zk_ok(outcome));
}

static bool run_staged(zk_outcome *outcome, zkiln_stream *stream, void *queue,
                       zk_direction direction, zk_memory memory, uint64_t offset,
                       const zk_host_items *sets, size_t count)
{
    zkiln_device *device = stream->device;
    staged_transfer t = {.stream = stream,
                         .queue = queue,
                         .direction = direction,
                         .memory = memory,
                         .offset = offset};
    const size_t members = list_blocks(&t.list, sets, count);
    /* A crew that waited for earlier work would keep every core busy meanwhile. */
    if ((members == 1 || device->backend->queue_wait(outcome, device->context, queue)) &&
        zk_pinned_reserve(outcome, device, &stream->staging, members * 2 * t.list.block_bytes))
        zk_crew_run(&stream->crew, members, run_copier, &t);
    for (size_t i = 0; i < members; i++)
        zk_adopt(outcome, &t.outcomes[i]);
    return zk_ok(outcome);
}

/* Many short runs are quicker staged too, if the call may wait. */
static bool needs_staging(const zkiln_stream *stream, zk_host_items items)
{
    zkiln_device *device = stream->device;
    if (zk_packed_bytes(items) == 0)
        return false;
    if (items.backup)
        return true;
    const bool packed_rows = items.stride == items.size || items.count == 1;
    const zk_host_items runs = merge_items(items);
    return !(packed_rows && (runs.count == 1 || runs.size >= SHORT_RUN_BYTES || stream->busy) &&
             ((runs.count == 1 && device->info.kind == ZKILN_DEVICE_CPU) ||
              zk_is_pinned(device, runs.start, (runs.count - 1) * runs.stride + runs.size)));
}

bool zk_transfer_sets(zk_outcome *outcome, zkiln_stream *stream, void *queue,
                      zk_direction direction, zk_memory memory, uint64_t offset,
                      const zk_host_items *sets, size_t count)
{
    const zkiln_device *device = stream->device;
    for (size_t i = 0; i < count && zk_ok(outcome); i++)
        if (needs_staging(stream, sets[i]))
            return run_staged(outcome, stream, queue, direction, memory, offset, sets, count);
    for (size_t i = 0; i < count; i++) {
        const zk_host_items runs = merge_items(sets[i]);
        for (uint64_t run = 0; run < runs.count && runs.size > 0 && zk_ok(outcome);
             run++, offset += runs.size)
            enqueue_copy(outcome, device, queue, direction, memory, offset,
                         runs.start + run * runs.stride, runs.size);
    }
    return zk_ok(outcome);
}

uint8_t *zk_pending_create(zk_outcome *outcome, zkiln_device *device, zk_host_items items)
{
    const uint64_t bytes = zk_packed_bytes(items);
    if (bytes < MAPPED_BYTES)
        return zk_allocate(outcome, bytes, 1);
    uint8_t *pending = zk_pool_take_pages(device, bytes);
    if (!pending)
        zk_record(outcome, ZKILN_ERR_MEMORY,
                  "the host has no room for an output of %" PRIu64 " bytes", bytes);
    return pending;
}

static void run_deliverer(void *context, size_t member)
{
    (void)member;
    delivery *d = context;
    for (block next; (next = take_block(&d->list)).bytes > 0;)
        repack_block(ZK_TO_HOST, d->pending + next.first, &d->list, next);
}

void zk_pending_end(zkiln_stream *stream, uint8_t *pending, zk_host_items items, bool deliver)
{
    delivery d = {.pending = pending};
    const size_t members = list_blocks(&d.list, &items, 1);
    if (deliver && stream)
        zk_crew_run(&stream->crew, members, run_deliverer, &d);
    else if (deliver)
        run_deliverer(&d, 0);

    if (d.list.bytes < MAPPED_BYTES) {
        explicit_bzero(pending, d.list.bytes);
        free(pending);
    } else {
        zk_pool_keep_pages(stream ? stream->device : NULL, pending);
    }
}
