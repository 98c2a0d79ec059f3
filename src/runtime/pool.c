#include "src/runtime/pool.h"

#include "src/runtime/device.h"

#include <stdlib.h>

/* The cache may hold this share of the budget when a new block is needed, and no more. So calls of
 * many sizes do not fill a card that others use too. */
enum { CACHE_SHARE = 8 };

bool zk_pool_open(zk_outcome *outcome, zkiln_device *device, uint64_t budget)
{
    zk_pool *pool = &device->pool;
    pthread_mutex_init(&pool->lock, NULL);
    pool->budget = zk_smaller(budget ? budget : UINT64_MAX, device->info.memory_bytes);
    return device->backend->queue_open(outcome, device->context, &pool->queue);
}

void zk_pool_close(zkiln_device *device)
{
    zk_pool_trim(device);
    if (device->pool.queue)
        device->backend->queue_destroy(device->context, device->pool.queue);
    pthread_mutex_destroy(&device->pool.lock);
}

uint64_t zk_pool_scratch_size(uint64_t bytes)
{
    uint64_t unit = 256;
    while (unit <= bytes / 16)
        unit *= 2;
    return zk_divide_up(bytes, unit) * unit;
}

uint64_t zkiln_device_memory_used(zkiln_device *device)
{
    if (!device)
        return 0;
    pthread_mutex_lock(&device->pool.lock);
    const uint64_t used = device->pool.used;
    pthread_mutex_unlock(&device->pool.lock);
    return used;
}

uint64_t zk_pool_available(zkiln_device *device)
{
    return device->pool.budget - zkiln_device_memory_used(device);
}

zk_block *zk_block_unlink(zk_block **list, uint64_t bytes)
{
    while (*list && (*list)->bytes != bytes)
        list = &(*list)->next;
    zk_block *block = *list;
    if (block)
        *list = block->next;
    return block;
}

/* Scalars are often secrets, and the driver may hand this memory to another process. */
static void wipe_and_release(zkiln_device *device, zk_block *block)
{
    zk_outcome ignored = {0}; /* a device that cannot wipe is lost, with all its memory */
    device->backend->fill(&ignored, device->context, device->pool.queue, block->memory, 0,
                          block->bytes);
    device->backend->queue_wait(&ignored, device->context, device->pool.queue);
    zk_device_note_loss(device, &ignored);
    device->backend->release(device->context, block->memory);
    free(block);
}

/* Frees the cached blocks beyond the most recent `limit` bytes. The lock is held. */
static void shrink_cache(zkiln_device *device, uint64_t limit)
{
    zk_pool *pool = &device->pool;
    pool->cached = 0;
    for (zk_block **link = &pool->idle; *link;) {
        zk_block *block = *link;
        if (pool->cached + block->bytes <= limit) {
            pool->cached += block->bytes;
            link = &block->next;
        } else {
            *link = block->next;
            wipe_and_release(device, block);
        }
    }
}

static zk_block *allocate_block(zk_outcome *outcome, zkiln_device *device, uint64_t bytes)
{
    zk_pool *pool = &device->pool;
    const uint64_t room = zk_smaller(pool->budget - pool->used, device->info.max_buffer_bytes);
    if (bytes > room) {
        zk_record(outcome, ZKILN_ERR_MEMORY,
                  "%" PRIu64 " bytes of device memory are needed in one piece, and the budget and "
                  "the device allow %" PRIu64,
                  bytes, room);
        return NULL;
    }
    zk_block *block = zk_allocate(outcome, 1, sizeof *block);
    if (!block)
        return NULL;
    block->bytes = bytes;

    shrink_cache(device, zk_smaller(pool->budget - pool->used - bytes, pool->budget / CACHE_SHARE));
    if (pool->cached > 0 &&
        device->backend->allocate(&(zk_outcome){0}, device->context, &block->memory, bytes))
        return block;
    shrink_cache(device, 0);
    if (device->backend->allocate(outcome, device->context, &block->memory, bytes))
        return block;
    free(block);
    return NULL;
}

zk_block *zk_pool_take(zk_outcome *outcome, zkiln_device *device, uint64_t bytes)
{
    zk_pool *pool = &device->pool;
    pthread_mutex_lock(&pool->lock);
    zk_block *block = zk_block_unlink(&pool->idle, bytes);
    if (block)
        pool->cached -= bytes;
    else
        block = allocate_block(outcome, device, bytes);
    if (block)
        pool->used += bytes;
    pthread_mutex_unlock(&pool->lock);
    zk_device_note_loss(device, outcome);
    return block;
}

void zk_pool_keep(zkiln_device *device, zk_block *block)
{
    zk_pool *pool = &device->pool;
    pthread_mutex_lock(&pool->lock);
    pool->used -= block->bytes;
    pool->cached += block->bytes;
    block->next = pool->idle;
    pool->idle = block;
    pthread_mutex_unlock(&pool->lock);
}

void zk_pool_free(zkiln_device *device, zk_block *block)
{
    const uint64_t bytes = block->bytes;
    wipe_and_release(device, block); /* which may take long, so not under the lock */
    pthread_mutex_lock(&device->pool.lock);
    device->pool.used -= bytes;
    pthread_mutex_unlock(&device->pool.lock);
}

void zk_pool_trim(zkiln_device *device)
{
    pthread_mutex_lock(&device->pool.lock);
    shrink_cache(device, 0);
    pthread_mutex_unlock(&device->pool.lock);
}
