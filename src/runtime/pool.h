/* A device's memory: the budget, and a cache of scratch blocks, since drivers allocate slowly. */
#ifndef ZK_RUNTIME_POOL_H
#define ZK_RUNTIME_POOL_H

#include "backends/backend.h"

#include <pthread.h>

enum { ZK_NOTE_BYTES = 320 };

typedef struct zk_block {
    struct zk_block *next; /* for whoever holds the block */
    zk_memory memory;
    uint64_t bytes;
    /* If not 0, the block serves only work on this topic, which describes its contents in `note`.
     */
    uint64_t topic;
    uint8_t note[ZK_NOTE_BYTES];
} zk_block;

typedef struct {
    pthread_mutex_t lock;
    void *queue; /* for wiping */
    uint64_t budget;
    uint64_t used;   /* bytes in blocks that are held; used + cached <= budget */
    uint64_t cached; /* bytes in `idle` */
    zk_block *idle;  /* the most recently used first */
    struct zk_host_pages *_Atomic spare_pages;
} zk_pool;

bool zk_pool_open(zk_outcome *outcome, zkiln_device *device, uint64_t budget);
void zk_pool_close(zkiln_device *device);

/* The size of the scratch block for a need: at most an eighth more, so that blocks are reused. */
uint64_t zk_pool_scratch_size(uint64_t bytes);

/* The bytes that the budget still allows. */
uint64_t zk_pool_available(zkiln_device *device);

/* A block of exactly `bytes`, a multiple of 4, with any contents; NULL on failure. */
zk_block *zk_pool_take(zk_outcome *outcome, zkiln_device *device, uint64_t bytes);

/* The same for a cached block with this topic; NULL if there is none. */
zk_block *zk_pool_recall(zkiln_device *device, uint64_t bytes, uint64_t topic);

/* Gives back a block that no queue uses any more: to the cache, or wiped to the driver. */
void zk_pool_keep(zkiln_device *device, zk_block *block);
void zk_pool_free(zkiln_device *device, zk_block *block);

/* Host memory in pages of its own, with any contents; NULL if the host has no room. Fresh pages
 * take longer to touch than to fill, so the device, which may be NULL, keeps those last given back.
 */
uint8_t *zk_pool_take_pages(zkiln_device *device, uint64_t bytes);
void zk_pool_keep_pages(zkiln_device *device, uint8_t *start);

/* Empties the cache, and frees those pages. */
void zk_pool_trim(zkiln_device *device);

/* Unlinks a block of exactly `bytes` and this topic, or 0, from a list; NULL if it has none. */
zk_block *zk_block_unlink(zk_block **list, uint64_t bytes, uint64_t topic);

#endif
