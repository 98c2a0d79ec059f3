#include "src/runtime/buffer.h"

#include <stdlib.h>

static zkiln_buffer *new_handle(zk_outcome *outcome, zkiln_device *device, uint64_t bytes)
{
    zkiln_buffer *buffer = zk_allocate(outcome, 1, sizeof *buffer);
    if (!buffer)
        return NULL;
    zk_device_retain(device);
    buffer->device = device;
    buffer->bytes = bytes;
    atomic_init(&buffer->references, 1);
    return buffer;
}

static zkiln_buffer *attach(zkiln_buffer *buffer, zk_memory memory)
{
    if (buffer) {
        buffer->memory = memory;
        buffer->location = buffer->device->backend->locate(buffer->device->context, memory);
    }
    return buffer;
}

zkiln_buffer *zk_buffer_create(zk_outcome *outcome, zkiln_device *device, uint64_t bytes)
{
    zkiln_buffer *buffer = new_handle(outcome, device, bytes);
    if (!buffer || bytes == 0)
        return buffer;
    buffer->block =
        zk_pool_take(outcome, device, zk_divide_up(zk_smaller(bytes, UINT64_MAX - 3), 4) * 4);
    if (!buffer->block) {
        zkiln_buffer_destroy(buffer);
        return NULL;
    }
    return attach(buffer, buffer->block->memory);
}

static bool check_handles(zk_outcome *outcome, const zkiln_device *device, zkiln_buffer **buffer)
{
    if (buffer)
        *buffer = NULL;
    return zk_require(outcome, device, "device") && zk_require(outcome, buffer, "buffer") &&
           zk_device_usable(outcome, device);
}

zkiln_status zkiln_buffer_create(zkiln_device *device, zkiln_buffer **buffer, uint64_t bytes,
                                 zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (check_handles(&outcome, device, buffer))
        *buffer = zk_buffer_create(&outcome, device, bytes);
    return zk_conclude(&outcome, error);
}

zkiln_status zkiln_buffer_borrow(zkiln_device *device, zkiln_buffer **buffer, uintptr_t native,
                                 uint64_t bytes, zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (check_handles(&outcome, device, buffer) &&
        (native != 0 || zk_refuse(&outcome, "native: must not be 0")) &&
        device->backend->accept(&outcome, device->context, native, bytes))
        *buffer = attach(new_handle(&outcome, device, bytes), native);
    if (device)
        zk_device_note_loss(device, &outcome);
    return zk_conclude(&outcome, error);
}

uintptr_t zkiln_buffer_native(const zkiln_buffer *buffer)
{
    return buffer ? buffer->memory : 0;
}

void zkiln_buffer_destroy(zkiln_buffer *buffer)
{
    if (!buffer || atomic_fetch_sub(&buffer->references, 1) != 1)
        return;
    if (buffer->cached)
        zk_pool_keep(buffer->device, buffer->block);
    else if (buffer->block)
        zk_pool_free(buffer->device, buffer->block);
    zkiln_device_close(buffer->device);
    free(buffer);
}
