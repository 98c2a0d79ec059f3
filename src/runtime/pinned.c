/* Pinned host memory: the library's own, and the ranges that the caller has asked for. */
#include "src/runtime/stream.h"

#include <stdlib.h>
#include <string.h>

struct zk_pinned_range {
    struct zk_pinned_range *next;
    zk_pinned pinned;
};

void zk_pinned_free(zkiln_device *device, zk_pinned *pinned)
{
    if (!pinned->address)
        return;
    if (!pinned->registered)
        explicit_bzero(pinned->address, pinned->bytes);
    device->backend->unpin(device->context, pinned);
    *pinned = (zk_pinned){0};
}

bool zk_pinned_reserve(zk_outcome *outcome, zkiln_device *device, zk_pinned *pinned, uint64_t bytes)
{
    if (pinned->bytes >= bytes)
        return true;
    zk_pinned_free(device, pinned);
    zk_pinned larger = {.bytes = 4096};
    while (larger.bytes < bytes) /* doubling keeps the number of reallocations small */
        larger.bytes *= 2;
    if (!device->backend->pin(outcome, device->context, &larger))
        return false;
    *pinned = larger;
    return true;
}

/* The link to the first range that shares a byte with these, or to NULL. The lock is held. */
static struct zk_pinned_range **find_overlap(zkiln_device *device, const void *address,
                                             uint64_t bytes)
{
    const uintptr_t first = (uintptr_t)address;
    struct zk_pinned_range **link = &device->pinned_ranges;
    for (; *link; link = &(*link)->next) {
        const uintptr_t start = (uintptr_t)(*link)->pinned.address;
        if (first < start ? start - first < bytes : first - start < (*link)->pinned.bytes)
            break;
    }
    return link;
}

bool zk_is_pinned(zkiln_device *device, const void *address, uint64_t bytes)
{
    pthread_mutex_lock(&device->lock);
    const struct zk_pinned_range *range = *find_overlap(device, address, 1);
    const bool pinned = range && bytes <= (uintptr_t)range->pinned.address + range->pinned.bytes -
                                              (uintptr_t)address;
    pthread_mutex_unlock(&device->lock);
    return pinned;
}

/* Pins the caller's memory, or new memory if `address` is NULL. Returns it, or NULL. */
static void *add_range(zk_outcome *outcome, zkiln_device *device, void *address, uint64_t bytes)
{
    if (!zk_require(outcome, device, "device") || !zk_device_usable(outcome, device) ||
        (bytes == 0 && !zk_refuse(outcome, "bytes: must not be 0")))
        return NULL;
    struct zk_pinned_range *range = zk_allocate(outcome, 1, sizeof *range);
    if (!range)
        return NULL;
    range->pinned = (zk_pinned){.address = address, .bytes = bytes, .registered = address != NULL};

    pthread_mutex_lock(&device->lock);
    const bool added = (!address || !*find_overlap(device, address, bytes) ||
                        zk_refuse(outcome, "memory: overlaps memory that is pinned already")) &&
                       device->backend->pin(outcome, device->context, &range->pinned);
    if (added) {
        zk_device_retain(device);
        range->next = device->pinned_ranges;
        device->pinned_ranges = range;
    }
    pthread_mutex_unlock(&device->lock);
    zk_device_note_loss(device, outcome);
    if (added)
        return range->pinned.address;
    free(range);
    return NULL;
}

zkiln_status zkiln_pinned_alloc(zkiln_device *device, void **memory, uint64_t bytes,
                                zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (zk_require(&outcome, memory, "memory"))
        *memory = add_range(&outcome, device, NULL, bytes);
    return zk_conclude(&outcome, error);
}

zkiln_status zkiln_pinned_register(zkiln_device *device, void *memory, uint64_t bytes,
                                   zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (zk_require(&outcome, memory, "memory"))
        add_range(&outcome, device, memory, bytes);
    return zk_conclude(&outcome, error);
}

void zkiln_pinned_release(zkiln_device *device, void *memory)
{
    if (!device || !memory)
        return;
    pthread_mutex_lock(&device->lock);
    struct zk_pinned_range **link = find_overlap(device, memory, 1);
    struct zk_pinned_range *range = *link;
    if (range)
        *link = range->next;
    pthread_mutex_unlock(&device->lock);
    if (!range)
        return;
    zk_streams_wait_for_callers(device);
    zk_pinned_free(device, &range->pinned);
    free(range);
    zkiln_device_close(device);
}
