#include "src/runtime/stream.h"

#include "search/wave.h"

#include <stdlib.h>

bool zk_stream_unset_words(zk_outcome *outcome, zkiln_stream *stream)
{
    const zkiln_device *device = stream->device;
    if (!stream->words_are_unset)
        stream->words_are_unset = device->backend->fill(
            outcome, device->context, stream->queue, stream->words, ~0U, sizeof(zk_stream_words));
    return stream->words_are_unset;
}

/* Its queue is idle. */
static void stream_free(zkiln_stream *stream)
{
    zkiln_device *device = stream->device;
    if (stream->words)
        device->backend->release(device->context, stream->words);
    zk_crew_dismiss(stream->crew);
    zk_pinned_free(device, &stream->fault);
    zk_pinned_free(device, &stream->report);
    zk_pinned_free(device, &stream->staging);
    if (stream->copy_queue)
        device->backend->queue_destroy(device->context, stream->copy_queue);
    if (stream->queue && !stream->queue_is_borrowed)
        device->backend->queue_destroy(device->context, stream->queue);
    free(stream);
}

static zkiln_stream *stream_new(zk_outcome *outcome, zkiln_device *device, void *native)
{
    zkiln_stream *stream = zk_allocate(outcome, 1, sizeof *stream);
    if (!stream)
        return NULL;
    const zk_backend *backend = device->backend;
    *stream =
        (zkiln_stream){.device = device, .queue = native, .queue_is_borrowed = native != NULL};
    zk_memory words;
    if (backend->queue_open(outcome, device->context, &stream->queue) &&
        backend->queue_open(outcome, device->context, &stream->copy_queue) &&
        zk_pinned_reserve(outcome, device, &stream->fault, sizeof(uint64_t)) &&
        backend->allocate(outcome, device->context, &words, sizeof(zk_stream_words))) {
        stream->words = words;
        return stream;
    }
    zk_device_note_loss(device, outcome);
    stream_free(stream);
    return NULL;
}

static zkiln_stream *take_idle(zkiln_device *device)
{
    pthread_mutex_lock(&device->lock);
    zkiln_stream *stream = device->idle_streams;
    if (stream)
        device->idle_streams = stream->next;
    pthread_mutex_unlock(&device->lock);
    return stream;
}

zkiln_stream *zk_stream_borrow(zk_outcome *outcome, zkiln_device *device)
{
    zkiln_stream *stream = take_idle(device);
    return stream ? stream : stream_new(outcome, device, NULL);
}

void zk_stream_give_back(zkiln_stream *stream)
{
    zkiln_device *device = stream->device;
    pthread_mutex_lock(&device->lock);
    stream->next = device->idle_streams;
    device->idle_streams = stream;
    pthread_mutex_unlock(&device->lock);
}

void zk_streams_free_idle(zkiln_device *device)
{
    for (zkiln_stream *stream; (stream = take_idle(device)) != NULL;)
        stream_free(stream);
}

void zk_streams_wait_for_callers(zkiln_device *device)
{
    zk_outcome outcome = {0};
    pthread_mutex_lock(&device->streams_lock);
    for (const zkiln_stream *stream = device->callers_streams; stream; stream = stream->next)
        device->backend->queue_wait(&outcome, device->context, stream->queue);
    pthread_mutex_unlock(&device->streams_lock);
    zk_device_note_loss(device, &outcome);
}

bool zk_stream_hold(zk_outcome *outcome, zkiln_stream *stream, zkiln_buffer *buffer)
{
    for (size_t i = 0; i < stream->held_count; i++)
        if (stream->held[i] == buffer)
            return true;
    zkiln_buffer **held = reallocarray(stream->held, stream->held_count + 1, sizeof(void *));
    if (!held)
        return zk_fail(outcome, ZKILN_ERR_MEMORY, "the host is out of memory");
    atomic_fetch_add(&buffer->references, 1);
    held[stream->held_count++] = buffer;
    stream->held = held;
    return true;
}

void zk_record_fault(zk_outcome *outcome, uint64_t fault)
{
    static const char *const point_faults[] = {
        [ZK_FAULT_POINT_FLAGS] = "has invalid flags",
        [ZK_FAULT_POINT_RANGE] = "has a coordinate that is not below the modulus",
        [ZK_FAULT_POINT_CURVE] = "is not on the curve",
        [ZK_FAULT_POINT_SUBGROUP] = "is not in the prime-order subgroup",
    };
    const uint64_t reason = fault % ZK_FAULT_IN_SECOND_OPERAND;
    if (!zk_ok(outcome))
        return;
    if (reason == ZK_FAULT_NOT_FOUND) {
        zk_record(outcome, ZKILN_NOT_FOUND, "no candidate of the range passes");
    } else if (reason == ZK_FAULT_CHALLENGER_STATE) {
        zk_record(outcome, ZKILN_ERR_DATA,
                  "state: a count is out of range, or an element is not below its modulus");
    } else if (reason == ZK_FAULT_LEAF_INDEX) {
        zk_record(outcome, ZKILN_ERR_DATA, "indices: item %" PRIu64 " is past the last leaf",
                  fault >> 8);
        outcome->details.index = fault >> 8;
    } else if (reason != ZK_FAULT_NONE && reason < ZK_COUNT(point_faults)) {
        zk_record(outcome, ZKILN_ERR_DATA, "%spoint %" PRIu64 " %s",
                  fault & ZK_FAULT_IN_SECOND_OPERAND ? "b: " : "", fault >> 8,
                  point_faults[reason]);
        outcome->details.index = fault >> 8;
    } else {
        zk_record(outcome, ZKILN_ERR_DEVICE, "the device reported an unknown fault");
    }
}

bool zk_stream_sync(zk_outcome *outcome, zkiln_stream *stream)
{
    zkiln_device *device = stream->device;
    uint64_t *fault = (void *)stream->fault.address;
    *fault = ZK_UNSET;
    zk_adopt(outcome, &stream->failure);
    stream->failure.status = ZKILN_OK;
    if (stream->may_fault && stream->words_are_unset)
        device->backend->download(outcome, device->context, stream->queue, fault, stream->words,
                                  offsetof(zk_stream_words, fault), sizeof *fault);
    stream->may_fault = false;
    if (device->backend->queue_wait(outcome, device->context, stream->queue) && *fault != ZK_UNSET)
        zk_record_fault(outcome, *fault);
    zk_device_note_loss(device, outcome);
    zk_device_usable(outcome, device);

    /* A failure may also have cut a search short. Nothing of either may reach the next call. */
    if (outcome->status >= ZKILN_CANCELLED || *fault != ZK_UNSET)
        stream->words_are_unset = false;
    return zk_ok(outcome);
}

void zk_stream_drain(zk_outcome *outcome, zkiln_stream *stream)
{
    zkiln_device *device = stream->device;
    if (stream->scratch || (stream->busy && stream->held_count > 0))
        device->backend->queue_wait(outcome, device->context, stream->queue);
    zk_device_note_loss(device, outcome);
    while (stream->scratch) {
        zk_block *block = stream->scratch;
        stream->scratch = block->next;
        zk_pool_keep(device, block);
    }
    for (size_t i = stream->held_count; i-- > 0;) {
        if (atomic_load(&stream->held[i]->references) == 1) {
            zkiln_buffer_destroy(stream->held[i]);
            stream->held[i] = stream->held[--stream->held_count];
        }
    }
    stream->busy = false;
}

bool zk_stream_finish(zk_outcome *outcome, zkiln_stream *stream)
{
    zk_stream_sync(outcome, stream);
    stream->busy = false;
    zk_stream_drain(outcome, stream);
    while (stream->held_count > 0)
        zkiln_buffer_destroy(stream->held[--stream->held_count]);
    free(stream->held);
    stream->held = NULL;
    return zk_ok(outcome);
}

zkiln_status zkiln_stream_create(zkiln_device *device, zkiln_stream **stream, void *native,
                                 zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (!zk_require(&outcome, stream, "stream"))
        return zk_conclude(&outcome, error);
    *stream = zk_require(&outcome, device, "device") && zk_device_usable(&outcome, device)
                  ? stream_new(&outcome, device, native)
                  : NULL;
    if (*stream) {
        zk_device_retain(device);
        pthread_mutex_lock(&device->streams_lock);
        (*stream)->next = device->callers_streams;
        device->callers_streams = *stream;
        pthread_mutex_unlock(&device->streams_lock);
    }
    return zk_conclude(&outcome, error);
}

zkiln_status zkiln_stream_wait(zkiln_stream *stream, zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (zk_require(&outcome, stream, "stream"))
        zk_stream_finish(&outcome, stream);
    return zk_conclude(&outcome, error);
}

void zkiln_stream_destroy(zkiln_stream *stream)
{
    if (!stream)
        return;
    zkiln_device *device = stream->device;
    zk_stream_finish(&(zk_outcome){0}, stream);
    pthread_mutex_lock(&device->streams_lock);
    zkiln_stream **link = &device->callers_streams;
    while (*link != stream)
        link = &(*link)->next;
    *link = stream->next;
    pthread_mutex_unlock(&device->streams_lock);
    stream_free(stream);
    zkiln_device_close(device);
}

void *zkiln_stream_native(const zkiln_stream *stream)
{
    return stream ? stream->queue : NULL;
}
