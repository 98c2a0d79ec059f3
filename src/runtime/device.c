/* The life of a device handle. */
#include "src/runtime/device.h"

#include "src/runtime/members.h"

#include <stdlib.h>

zkiln_device *zk_device_create(zk_outcome *outcome, const zk_backend *backend, uint32_t index,
                               const zkiln_device_info *info, uint64_t memory_budget)
{
    zkiln_device *device = zk_allocate(outcome, 1, sizeof *device);
    if (!device || !backend->open(outcome, &device->context, index, &device->can)) {
        free(device);
        return NULL;
    }
    device->backend = backend;
    device->info = *info;
    atomic_init(&device->references, 1);
    pthread_mutex_init(&device->lock, NULL);
    pthread_mutex_init(&device->streams_lock, NULL);
    pthread_mutex_init(&device->load_lock, NULL);
    if (zk_pool_open(outcome, device, memory_budget))
        return device;
    zkiln_device_close(device);
    return NULL;
}

void zk_device_retain(zkiln_device *device)
{
    atomic_fetch_add(&device->references, 1);
}

void zkiln_device_close(zkiln_device *device)
{
    if (!device || atomic_fetch_sub(&device->references, 1) != 1)
        return;
    zk_members_close(device->members);
    zk_streams_free_idle(device);
    zk_pool_close(device);
    zk_kernels_unload(device);
    device->backend->close(device->context);
    pthread_mutex_destroy(&device->load_lock);
    pthread_mutex_destroy(&device->streams_lock);
    pthread_mutex_destroy(&device->lock);
    free(device);
}

void zk_device_note_loss(zkiln_device *device, const zk_outcome *outcome)
{
    if (outcome->lost)
        device->lost = true;
}

bool zk_device_usable(zk_outcome *outcome, const zkiln_device *device)
{
    if (!device->lost)
        return true;
    zk_record_loss(outcome, "it failed in an earlier call, and has to be closed");
    return false;
}

void zkiln_device_trim(zkiln_device *device)
{
    for (uint32_t i = 0; i < zkiln_device_members(device, NULL, 0); i++) {
        zkiln_device *member = i ? device->members->devices[i] : device;
        zk_streams_free_idle(member);
        zk_pool_trim(member);
    }
}

const zkiln_device_info *zkiln_device_describe(const zkiln_device *device)
{
    return device ? &device->info : NULL;
}

uint32_t zk_device_lanes(const zkiln_device *device)
{
    return device->info.compute_units * device->can.group_size;
}

uint64_t zk_device_step(const zkiln_device *device, uint64_t per_gpu_unit)
{
    const uint64_t step = device->info.compute_units * per_gpu_unit;
    return zk_larger(device->info.kind == ZKILN_DEVICE_CPU ? step / 8 : step,
                     zk_device_lanes(device));
}
