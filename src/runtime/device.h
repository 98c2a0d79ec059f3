/* An open device, and what it keeps: memory, pinned ranges, kernels and idle streams. */
#ifndef ZK_RUNTIME_DEVICE_H
#define ZK_RUNTIME_DEVICE_H

#include "backends/backend.h"
#include "src/runtime/pool.h"

#include <pthread.h>
#include <stdatomic.h>

struct zkiln_device {
    const zk_backend *backend;
    void *context;
    zkiln_device_info info;
    zk_capabilities can;
    /* The caller's, and one for each buffer, stream, pinned range, hasher and group's bases. */
    atomic_uint references;
    atomic_bool lost;

    uint32_t position;          /* in its group, or 0 */
    struct zk_members *members; /* only the first member of a group has them */

    zk_pool pool;

    pthread_mutex_t lock;       /* guards the next two */
    zkiln_stream *idle_streams; /* lent to calls that come without one */
    struct zk_pinned_range *pinned_ranges;

    pthread_mutex_t streams_lock; /* guards the next */
    zkiln_stream *callers_streams;

    pthread_mutex_t load_lock; /* held to add to the next, which is read without it */
    struct zk_loaded_module *_Atomic modules;
};

/* Opens device `index` of a backend, whose description is `info`. */
zkiln_device *zk_device_create(zk_outcome *outcome, const zk_backend *backend, uint32_t index,
                               const zkiln_device_info *info, uint64_t memory_budget);

/* zkiln_device_close undoes it. */
void zk_device_retain(zkiln_device *device);

/* Follows work on the device. If that lost it, so that what it holds cannot be trusted, the second
 * fails from then on, whatever the driver would say. */
void zk_device_note_loss(zkiln_device *device, const zk_outcome *outcome);
bool zk_device_usable(zk_outcome *outcome, const zkiln_device *device);

/* The work-items that keep all of the device's arithmetic units busy at once. */
uint32_t zk_device_lanes(const zkiln_device *device);

/* How many items of some work make a step of about ten milliseconds, if `per_gpu_unit` of them do
 * on one compute unit of a GPU. A CPU takes longer over its step. */
uint64_t zk_device_step(const zkiln_device *device, uint64_t per_gpu_unit);

/* kernels.c: finds a kernel, and loads its module at the first use. */
bool zk_kernel_find(zk_outcome *outcome, zkiln_device *device, void **kernel, zk_module module,
                    const char *name);
void zk_kernels_unload(zkiln_device *device);

/* pinned.c: whether the caller pinned all of these bytes. */
bool zk_is_pinned(zkiln_device *device, const void *address, uint64_t bytes);
/* Makes `pinned`, which may be zeroed, an allocation of at least `bytes`. Its contents are lost. */
bool zk_pinned_reserve(zk_outcome *outcome, zkiln_device *device, zk_pinned *pinned,
                       uint64_t bytes);
/* Wipes and frees an allocation, or unpins the caller's memory, and zeroes the struct. */
void zk_pinned_free(zkiln_device *device, zk_pinned *pinned);

#endif
