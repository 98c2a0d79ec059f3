#include "src/runtime/pool.h"

#include "src/runtime/device.h"

#include <stdlib.h>
#include <sys/mman.h>

/* The cache may hold this share of the budget when a new block is needed, and no more. So calls of
 * many sizes do not fill a card that others use too. */
enum { CACHE_SHARE = 8 };

/* Only this many blocks of a list keep their topics: the most recently used. */
enum { MAX_TOPICS = 16 };

/* The start of a mapping. */
struct zk_host_pages {
    _Alignas(4096) uint64_t bytes; /* after this header */
};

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

zk_block *zk_block_unlink(zk_block **list, uint64_t bytes, uint64_t topic)
{
    for (size_t topics = 0; *list; list = &(*list)->next) {
        zk_block *block = *list;
        if (block->topic && ++topics > MAX_TOPICS)
            block->topic = 0;
        if (block->bytes == bytes && block->topic == topic) {
            *list = block->next;
            return block;
        }
    }
    return NULL;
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
    zk_block *block = zk_block_unlink(&pool->idle, bytes, 0);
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

zk_block *zk_pool_recall(zkiln_device *device, uint64_t bytes, uint64_t topic)
{
    zk_pool *pool = &device->pool;
    pthread_mutex_lock(&pool->lock);
    zk_block *block = zk_block_unlink(&pool->idle, bytes, topic);
    pool->cached -= block ? bytes : 0;
    pool->used += block ? bytes : 0;
    pthread_mutex_unlock(&pool->lock);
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

/* The system wipes pages before their next use. */
static void unmap(struct zk_host_pages *pages)
{
    if (pages)
        munmap(pages, sizeof *pages + pages->bytes);
}

uint8_t *zk_pool_take_pages(zkiln_device *device, uint64_t bytes)
{
    struct zk_host_pages *pages = device ? atomic_exchange(&device->pool.spare_pages, NULL) : NULL;
    if (pages && pages->bytes >= bytes)
        return (uint8_t *)(pages + 1);
    unmap(pages);
    const uint64_t mapped = sizeof *pages + bytes;
    pages = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    madvise(pages, mapped, MADV_HUGEPAGE); /* touching small pages takes longer still */
    pages->bytes = bytes;
    return (uint8_t *)(pages + 1);
}

void zk_pool_keep_pages(zkiln_device *device, uint8_t *start)
{
    struct zk_host_pages *pages = (struct zk_host_pages *)start - 1;
    if (device && pages->bytes <= device->pool.budget / CACHE_SHARE)
        pages = atomic_exchange(&device->pool.spare_pages, pages);
    unmap(pages);
}

void zk_pool_trim(zkiln_device *device)
{
    unmap(atomic_exchange(&device->pool.spare_pages, NULL));
    pthread_mutex_lock(&device->pool.lock);
    shrink_cache(device, 0);
    pthread_mutex_unlock(&device->pool.lock);
}
