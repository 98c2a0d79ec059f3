/* A device's memory: the budget, and a cache of scratch blocks, since drivers allocate slowly. */
#ifndef ZK_RUNTIME_POOL_H
#define ZK_RUNTIME_POOL_H

#include "backends/backend.h"

#include <pthread.h>

typedef struct zk_block {
    struct zk_block *next; /* for whoever holds the block */
    zk_memory memory;
    uint64_t bytes;
} zk_block;

typedef struct {
    pthread_mutex_t lock;
    void *queue; /* for wiping */
    uint64_t budget;
    uint64_t used;   /* bytes in blocks that are held; used + cached <= budget */
    uint64_t cached; /* bytes in `idle` */
    zk_block *idle;  /* the most recently used first */
} zk_pool;

bool zk_pool_open(zk_outcome *outcome, zkiln_device *device, uint64_t budget);
void zk_pool_close(zkiln_device *device);

/* The size of the scratch block for a need: at most an eighth more, so that blocks are reused. */
uint64_t zk_pool_scratch_size(uint64_t bytes);

/* The bytes that the budget still allows. */
uint64_t zk_pool_available(zkiln_device *device);

/* A block of exactly `bytes`, a multiple of 4, with any contents; NULL on failure. */
zk_block *zk_pool_take(zk_outcome *outcome, zkiln_device *device, uint64_t bytes);

/* Gives back a block that no queue uses any more: to the cache, or wiped to the driver. */
void zk_pool_keep(zkiln_device *device, zk_block *block);
void zk_pool_free(zkiln_device *device, zk_block *block);

/* Empties the cache. */
void zk_pool_trim(zkiln_device *device);

/* Unlinks a block of exactly `bytes` from a list; NULL if it has none. */
zk_block *zk_block_unlink(zk_block **list, uint64_t bytes);

#endif
