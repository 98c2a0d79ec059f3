#include "src/runtime/call.h"

#include "curve/digits.h"

#include <stdlib.h>

void zkiln_cancel_raise(zkiln_cancel *cancel)
{
    if (cancel)
        __atomic_store_n(&cancel->raised, 1, __ATOMIC_RELAXED);
}

void zk_call_begin(zk_call *call, zkiln_device *device, const zkiln_options *options)
{
    *call = (zk_call){.device = device, .idle = true};
    zk_outcome *outcome = &call->outcome;
    if (device && !device->members) /* a group may do without its first member */
        zk_device_usable(outcome, device);
    if (!options)
        return;
    call->options = *options;
    zk_require_zeros(outcome, options->reserved, sizeof options->reserved, "options");
    if (options->flags & ~(uint32_t)(ZKILN_CHECK_SUBGROUP | ZKILN_IN_SUBGROUP))
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "options: unknown flags 0x%" PRIx32, options->flags);
    if (options->window == 1 || options->window > ZK_MAX_WINDOW)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "options: the window is %" PRIu32 ", and must be 0 or from 2 to %d",
                  options->window, ZK_MAX_WINDOW);
    if (options->stream && options->stream->device != device)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "options: the stream is not of the call's device");
    if (options->estimate && zk_ok(outcome))
        *options->estimate = 0;
}

void zk_call_defer(zk_call *call, zk_operand *output)
{
    if (!zk_call_working(call) || call->enqueue_only || !zk_on_host(output))
        return;
    for (size_t i = 0; i < call->deferred_count; i++)
        if (call->deferred[i].pending == output->view.data)
            return;
    const zk_host_items items = zk_operand_host_items(output, 0, output->view.count / output->rows);
    uint8_t *pending = zk_pending_create(&call->outcome, call->device, items);
    if (!pending)
        return;
    if (output->access & ZK_READ)
        zk_repack(ZK_FROM_HOST, pending, items, 0, output->view.count * output->view.size);
    call->deferred[call->deferred_count++] = (struct zk_deferred){items, pending, ZK_COLLECTS};
    output->view.data = pending;
    output->view.offset = 0;
    output->view.stride = output->view.size;
}

void zk_call_back_up_instead(zk_call *call, zk_operand *output)
{
    for (size_t i = 0; i < call->deferred_count; i++) {
        struct zk_deferred *deferred = &call->deferred[i];
        if (deferred->pending == output->view.data) {
            deferred->state = ZK_AWAITS_BACKUP;
            output->view.data = deferred->items.start;
            output->view.stride = deferred->items.stride;
        }
    }
}

static bool can_be_enqueued(const zk_call *call, const zk_operand *operand)
{
    if (!zk_on_host(operand) || zk_operand_extent(operand) == 0)
        return true;
    const zkiln_view *view = &operand->view;
    return (view->stride == view->size || view->count == 1) &&
           zk_is_pinned(call->device, (const uint8_t *)view->data + view->offset,
                        zk_operand_extent(operand));
}

static void resolve_overlap(zk_call *call, zk_operand *output, const zk_operand *other,
                            bool in_place)
{
    if (in_place && zk_operands_coincide(output, other) &&
        (call->enqueue_only || !zk_on_host(output)))
        return;
    if (zk_on_host(output) && !((output->access & ZK_READ) || (other->access & ZK_WRITE))) {
        call->enqueue_only = false;
        zk_call_defer(call, output);
    } else {
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT, "%s: overlaps %s", output->name, other->name);
    }
}

/* The operands, and after them the list. */
static const zk_operand *nth_operand(const zk_call *call, const zk_operand *operands, size_t n)
{
    return n < ZK_MAX_OPERANDS ? &operands[n] : &call->list[n - ZK_MAX_OPERANDS];
}

void zk_call_place(zk_call *call, zk_operand *operands, bool in_place)
{
    if (!zk_call_ok(call) || call->placed)
        return;
    call->placed = true;
    call->enqueue_only = call->options.stream && !call->must_block;
    const size_t count = ZK_MAX_OPERANDS + call->list_count;
    for (size_t i = 0; i < count && call->enqueue_only; i++)
        call->enqueue_only = can_be_enqueued(call, nth_operand(call, operands, i));
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++)
        for (size_t j = 0; j < count && (operands[i].access & ZK_WRITE); j++)
            if (i != j && zk_operands_overlap(&operands[i], nth_operand(call, operands, j)))
                resolve_overlap(call, &operands[i], nth_operand(call, operands, j), in_place);
}

void zk_call_heed_cancel(zk_call *call)
{
    const zkiln_cancel *cancel = call->options.cancel;
    if (cancel && __atomic_load_n(&cancel->raised, __ATOMIC_RELAXED))
        zk_record(&call->outcome, ZKILN_CANCELLED, "the call was cancelled");
}

void zk_call_checkpoint(zk_call *call)
{
    if (call->options.cancel && !call->enqueue_only && zk_call_wait(call))
        zk_call_heed_cancel(call);
}

bool zk_call_take_stream(zk_call *call, const zk_operand *operands)
{
    zk_call_heed_cancel(call);
    if (!zk_call_ok(call) || call->stream || !zk_device_usable(&call->outcome, call->device))
        return zk_call_ok(call);
    call->stream = call->options.stream;
    if (!call->stream)
        call->stream = zk_stream_borrow(&call->outcome, call->device);
    else if (!call->enqueue_only)
        zk_stream_finish(&call->outcome, call->stream);
    for (size_t i = 0; call->enqueue_only && i < ZK_MAX_OPERANDS + call->list_count; i++) {
        const zk_operand *operand = nth_operand(call, operands, i);
        if (operand->name && !zk_on_host(operand))
            zk_stream_hold(&call->outcome, call->stream, operand->view.data);
    }
    return zk_call_ok(call);
}

static zk_memory hold(zk_call *call, zk_block *block)
{
    block->next = call->blocks;
    call->blocks = block;
    return block->memory;
}

zk_memory zk_call_scratch(zk_call *call, uint64_t bytes)
{
    if (!zk_call_ok(call) || bytes == 0)
        return 0;
    bytes = zk_pool_scratch_size(bytes);
    zk_block *block = zk_block_unlink(&call->stream->scratch, bytes, 0);
    if (!block)
        block = zk_pool_take(&call->outcome, call->device, bytes);
    return block ? hold(call, block) : 0;
}

zk_memory zk_call_scratch_on(zk_call *call, uint64_t bytes, uint64_t topic)
{
    if (!zk_call_ok(call))
        return 0;
    bytes = zk_pool_scratch_size(bytes);
    zk_block *block = zk_block_unlink(&call->stream->scratch, bytes, topic);
    if (!block)
        block = zk_pool_recall(call->device, bytes, topic);
    if (block)
        return hold(call, block);

    const zk_memory memory = zk_call_scratch(call, bytes);
    if (memory) {
        call->blocks->topic = topic;
        memset(call->blocks->note, 0, ZK_NOTE_BYTES);
    }
    return memory;
}

zk_block *zk_call_block(const zk_call *call, zk_memory scratch)
{
    zk_block *block = call->blocks;
    while (block->memory != scratch)
        block = block->next;
    return block;
}

void zk_call_release_scratch(zk_call *call)
{
    if (!call->enqueue_only)
        zk_call_wait(call);
    const bool in_use = call->enqueue_only && call->stream->busy;
    while (call->blocks) {
        zk_block *block = call->blocks;
        call->blocks = block->next;
        if (in_use) {
            block->next = call->stream->scratch;
            call->stream->scratch = block;
        } else {
            zk_pool_keep(call->device, block);
        }
    }
}

bool zk_call_wait(zk_call *call)
{
    if (!call->idle)
        zk_stream_sync(&call->outcome, call->stream);
    call->idle = true;
    return zk_call_ok(call);
}

zkiln_status zk_call_end(zk_call *call, zkiln_error *error)
{
    if (call->stream) {
        zk_call_release_scratch(call);
        if (!call->idle && !zk_call_ok(call))
            call->stream->failure = call->outcome;
    }
    while (call->deferred_count > 0) {
        const struct zk_deferred *output = &call->deferred[--call->deferred_count];
        zk_pending_end(call->stream, output->pending, output->items,
                       output->state == (zk_call_ok(call) ? ZK_COLLECTS : ZK_HAS_BACKUP));
    }
    if (call->stream && !call->options.stream)
        zk_stream_give_back(call->stream);
    if (call->device)
        zk_device_note_loss(call->device, &call->outcome);
    return zk_conclude(&call->outcome, error);
}

/* Whether to enqueue something, which is then on record. */
static bool will_enqueue(zk_call *call)
{
    if (!zk_call_ok(call))
        return false;
    call->idle = false;
    call->stream->busy = call->enqueue_only;
    return zk_stream_unset_words(&call->outcome, call->stream);
}

void zk_call_fill(zk_call *call, zk_memory memory, uint32_t word, uint64_t bytes)
{
    if (bytes > 0 && will_enqueue(call))
        call->device->backend->fill(&call->outcome, call->device->context, call->stream->queue,
                                    memory, word, bytes);
}

/* Some whole rows from item `first` on, or else a part of one, of at most about `limit` bytes. */
static zk_host_items next_piece(zk_host_items items, uint64_t first, uint64_t limit)
{
    const uint64_t row = first / items.count;
    const uint64_t within = first % items.count;
    const uint64_t most = zk_larger(limit / items.size, 1);
    items.start += row * items.row_pitch + within * items.stride;
    items.backup = items.backup ? items.backup + first * items.size : NULL;
    items.rows = zk_smaller(zk_larger(most / items.count, 1), items.rows - row);
    items.count = zk_smaller(most, items.count - within);
    return items;
}

/* A call that can be cancelled copies in pieces, and looks at its token between them. */
static uint64_t piece_limit(const zk_call *call)
{
    const bool watched = call->options.cancel && !call->enqueue_only;
    return watched ? zk_device_step(call->device, ZK_BUS_BYTES_PER_UNIT) : UINT64_MAX;
}

static void pause_between_pieces(zk_call *call, void *queue)
{
    if (call->device->backend->queue_wait(&call->outcome, call->device->context, queue))
        zk_call_heed_cancel(call);
}

static void transfer(zk_call *call, void *queue, zk_direction direction, zk_memory memory,
                     uint64_t offset, zk_host_items items)
{
    const uint64_t total = items.size && items.count ? items.rows * items.count : 0;
    for (uint64_t done = 0; done < total && zk_call_ok(call);) {
        const zk_host_items piece = next_piece(items, done, piece_limit(call));
        zk_transfer(&call->outcome, call->stream, queue, direction, memory,
                    offset + done * items.size, piece);
        done += piece.rows * piece.count;
        if (done < total)
            pause_between_pieces(call, queue);
    }
}

void zk_call_transfer(zk_call *call, zk_direction direction, zk_memory memory, uint64_t offset,
                      zk_host_items items)
{
    struct zk_deferred *awaiting = NULL;
    for (size_t i = 0; i < call->deferred_count; i++)
        if (call->deferred[i].state == ZK_AWAITS_BACKUP &&
            call->deferred[i].items.start == items.start)
            awaiting = &call->deferred[i];
    items.backup = awaiting ? awaiting->pending : NULL;
    if (will_enqueue(call))
        transfer(call, call->stream->queue, direction, memory, offset, items);
    if (awaiting && zk_call_ok(call))
        awaiting->state = ZK_HAS_BACKUP;
}

void zk_call_transfer_aside(zk_call *call, zk_direction direction, zk_memory memory,
                            uint64_t offset, zk_host_items items)
{
    transfer(call, call->stream->copy_queue, direction, memory, offset, items);
}

void zk_call_upload_sets(zk_call *call, bool aside, zk_memory memory, const zk_host_items *sets,
                         size_t count)
{
    void *queue = aside ? call->stream->copy_queue : call->stream->queue;
    uint64_t offset = 0;
    for (size_t first = 0, end = 0;
         first < count && (aside ? zk_call_ok(call) : will_enqueue(call)); first = end) {
        uint64_t bytes = zk_packed_bytes(sets[end++]);
        while (end < count && bytes + zk_packed_bytes(sets[end]) <= piece_limit(call))
            bytes += zk_packed_bytes(sets[end++]);
        if (end == first + 1)
            transfer(call, queue, ZK_FROM_HOST, memory, offset, sets[first]);
        else
            zk_transfer_sets(&call->outcome, call->stream, queue, ZK_FROM_HOST, memory, offset,
                             sets + first, end - first);
        offset += bytes;
        if (end < count)
            pause_between_pieces(call, queue);
    }
}

void zk_call_copy(zk_call *call, zk_memory to, uint64_t to_offset, zk_memory from,
                  uint64_t from_offset, uint64_t bytes)
{
    if (bytes > 0 && will_enqueue(call))
        call->device->backend->copy(&call->outcome, call->device->context, call->stream->queue, to,
                                    to_offset, from, from_offset, bytes);
}

zk_memory zk_call_faults(zk_call *call)
{
    call->stream->may_fault = true;
    return call->stream->words;
}

void *zk_call_fetch(zk_call *call, zk_memory memory, uint64_t bytes)
{
    zkiln_device *device = call->device;
    zk_pinned *report = &call->stream->report;
    if (will_enqueue(call) && zk_pinned_reserve(&call->outcome, device, report, bytes))
        device->backend->download(&call->outcome, device->context, call->stream->queue,
                                  report->address, memory, 0, bytes);
    return zk_call_wait(call) ? report->address : NULL;
}

zk_memory zk_call_open_report(zk_call *call, zk_memory scratch, uint64_t bytes)
{
    zk_pinned *report = &call->stream->report;
    if (!zk_call_ok(call) || !zk_pinned_reserve(&call->outcome, call->device, report, bytes))
        return 0;
    return call->device->can.maps_pinned ? report->memory : scratch;
}

void *zk_call_read_report(zk_call *call, zk_memory scratch, uint64_t bytes)
{
    if (!call->device->can.maps_pinned)
        return zk_call_fetch(call, scratch, bytes);
    return zk_call_wait(call) ? call->stream->report.address : NULL;
}

void zk_call_launch(zk_call *call, zk_module module, const char *kernel, uint64_t items,
                    const zk_argument *arguments, uint32_t count)
{
    zkiln_device *device = call->device;
    void *handle;
    if (items > 0 && will_enqueue(call) &&
        zk_kernel_find(&call->outcome, device, &handle, module, kernel))
        device->backend->launch(&call->outcome, device->context, call->stream->queue, handle,
                                (uint32_t)zk_divide_up(items, device->can.group_size), arguments,
                                count);
}
