/* Device memory that outlives a call. */
#ifndef ZK_RUNTIME_BUFFER_H
#define ZK_RUNTIME_BUFFER_H

#include "src/runtime/device.h"
#include "zkiln/memory.h"

struct zkiln_buffer {
    zkiln_device *device;
    zk_memory memory;
    zk_location location;
    uint64_t bytes;
    zk_block *block;        /* NULL if the memory is borrowed, or there is none */
    bool cached;            /* its block goes back to the pool's cache, and not to the driver */
    atomic_uint references; /* the owner's, and one for each stream that holds it */
};

/* NULL on failure. */
zkiln_buffer *zk_buffer_create(zk_outcome *outcome, zkiln_device *device, uint64_t bytes);

#endif
