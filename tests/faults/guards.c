/* Rubbish and guard zones. Each time that the pool hands a block out, it is filled with rubbish, as
 * is a zone on either side. The zones must still be rubbish when it is released. At the end of a
 * test, so must the bytes just after the most that were asked for.
 *
 * A wait takes milliseconds on a card that other processes use, so a call's fills share one.
 */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "wrapper.h"

/* A multiple of every device's alignment. */
enum { GUARD_BYTES = 1024 };

/* A CPU would be slow to fill larger blocks, whose fresh pages it has not even touched. */
#define MAX_CPU_BYTES (UINT64_C(16) << 20)

/* It is no small integer, and no reduced element of any field. */
enum { RUBBISH = 0xfd };

WRAPPER_OF(zk_pool_take);
ORIGINAL_OF(zk_pool_take);
WRAPPER_OF(zk_call_scratch);
ORIGINAL_OF(zk_call_scratch);

typedef struct allocation {
    struct allocation *next;
    zk_memory memory;
    zk_memory with_guards; /* 0 if it has none */
    uint64_t bytes;
    uint64_t asked; /* the most bytes that were wanted of it since its last check; 0 if unused */
} allocation;

static _Thread_local uint64_t scratch_wanted;

/* OpenCL has no pointers, so there a part is a sub-buffer. */
zk_memory part_of_memory(const wrapper *w, zk_memory whole, uint64_t offset, uint64_t bytes)
{
    enum { CL_BUFFER_CREATE_TYPE_REGION = 0x1220 };
    if (is_cuda(w))
        return whole + offset;

    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW), *symbol = dlsym(loader, "clCreateSubBuffer");
    zk_memory (*create)(zk_memory, uint64_t, uint32_t, const void *, int32_t *);
    memcpy(&create, &symbol, sizeof symbol);

    const zk_memory part =
        create(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, (size_t[]){offset, bytes}, NULL);
    dlclose(loader);
    return part;
}

static bool wants_guards(const wrapper *w, uint64_t bytes)
{
    return getenv("ZKILN_TEST_BARE") == NULL &&
           bytes <=
               (w->info.kind == ZKILN_DEVICE_CPU ? MAX_CPU_BYTES : w->info.max_buffer_bytes / 2);
}

bool guarded_allocate(zk_outcome *outcome, wrapper *w, zk_memory *memory, uint64_t bytes)
{
    const bool guarded = wants_guards(w, bytes);
    allocation *made = calloc(1, sizeof *made);

    if (made == NULL || !w->real->allocate(outcome, w->context, memory,
                                           guarded ? bytes + 2UL * GUARD_BYTES : bytes)) {
        free(made);
        return zk_fail(outcome, ZKILN_ERR_MEMORY, "the test backend is out of memory");
    }
    if (guarded) {
        made->with_guards = *memory;
        *memory = part_of_memory(w, made->with_guards, GUARD_BYTES, bytes);
    }
    made->memory = *memory;
    made->bytes = bytes;
    pthread_mutex_lock(&w->lock);
    made->next = w->allocations;
    w->allocations = made;
    pthread_mutex_unlock(&w->lock);
    return true;
}

/* The link to the allocation that holds an address, or to NULL. The lock is held. */
static allocation **find(wrapper *w, zk_memory memory)
{
    allocation **link = &w->allocations;

    while (*link != NULL && memory - (*link)->memory >= (is_cuda(w) ? (*link)->bytes : 1))
        link = &(*link)->next;
    return link;
}

/* The lock is held. */
static void check_zones(wrapper *w, const allocation *a, uint64_t end)
{
    uint8_t zones[2][GUARD_BYTES];
    zk_outcome outcome = {0};

    if (a->asked == 0)
        return;
    w->real->download(&outcome, w->context, w->queue, zones[0], a->with_guards, 0, GUARD_BYTES);
    w->real->download(&outcome, w->context, w->queue, zones[1], a->with_guards, GUARD_BYTES + end,
                      GUARD_BYTES);
    if (!w->real->queue_wait(&outcome, w->context, w->queue) || !zk_ok(&outcome))
        record_violation("the guard zones could not be read");
    for (size_t i = 0; i < 2 && zk_ok(&outcome); i++)
        if (zones[i][0] != RUBBISH || memcmp(zones[i], zones[i] + 1, GUARD_BYTES - 1) != 0)
            record_violation(i == 0 ? "something wrote before the start of device memory"
                                    : "something wrote past the end of device memory");
}

void check_guard_zones(zkiln_device *device)
{
    wrapper *w = device->context;

    pthread_mutex_lock(&w->lock);
    for (allocation *a = w->allocations; a != NULL; a = a->next) {
        check_zones(w, a, a->asked);
        a->asked = 0;
    }
    pthread_mutex_unlock(&w->lock);
}

uint64_t guarded_release(wrapper *w, zk_memory memory)
{
    pthread_mutex_lock(&w->lock);

    allocation **link = find(w, memory), *found = *link;
    if (found != NULL) {
        *link = found->next;
        check_zones(w, found, found->bytes);
    }
    pthread_mutex_unlock(&w->lock);
    if (found == NULL) {
        record_violation("device memory was released twice");
        return 0;
    }

    const uint64_t bytes = found->bytes;
    if (found->with_guards == 0 || !is_cuda(w))
        w->real->release(w->context, found->memory);
    if (found->with_guards != 0)
        w->real->release(w->context, found->with_guards);
    free(found);
    return bytes;
}

uint64_t guarded_extent(wrapper *w, zk_memory memory)
{
    pthread_mutex_lock(&w->lock);

    const allocation *found = *find(w, memory);
    const uint64_t extent = found != NULL ? found->memory + found->bytes - memory : UINT64_MAX;
    pthread_mutex_unlock(&w->lock);
    return extent;
}

static void fill_with_rubbish(wrapper *w, allocation *a, uint64_t asked)
{
    const bool whole = a->asked == 0;
    zk_outcome outcome = {0};

    a->asked = zk_larger(a->asked, asked);
    if (w->queue != NULL || w->real->queue_open(&outcome, w->context, &w->queue))
        w->real->fill(&outcome, w->context, w->queue, whole ? a->with_guards : a->memory,
                      RUBBISH * 0x01010101U,
                      whole ? a->bytes + 2UL * GUARD_BYTES : zk_divide_up(a->asked, 4) * 4);
    w->filling = true;
    if (!zk_ok(&outcome))
        record_violation("device memory could not be filled with rubbish");
}

void finish_filling(wrapper *w)
{
    if (!atomic_load_explicit(&w->filling, memory_order_acquire))
        return;
    pthread_mutex_lock(&w->lock);
    w->real->queue_wait(&(zk_outcome){0}, w->context, w->queue);
    w->filling = false;
    pthread_mutex_unlock(&w->lock);
}

/* A block that a stream uses again cannot be filled, since its last call may still be running. */
static void hand_out(wrapper *w, zk_memory memory, uint64_t asked, bool idle)
{
    if (memory == 0 || !wants_guards(w, 0))
        return;
    pthread_mutex_lock(&w->lock);

    allocation *found = *find(w, memory);
    if (found == NULL)
        record_violation("the pool handed out memory that was released");
    else if (found->with_guards != 0 && idle)
        fill_with_rubbish(w, found, asked);
    else if (found->with_guards != 0)
        found->asked = zk_larger(found->asked, asked);
    pthread_mutex_unlock(&w->lock);
}

zk_block *wrapped_zk_pool_take(zk_outcome *outcome, zkiln_device *device, uint64_t bytes)
{
    zk_block *block = original_zk_pool_take(outcome, device, bytes);

    note_peak(device);
    if (block != NULL)
        hand_out(device->context, block->memory, scratch_wanted > 0 ? scratch_wanted : bytes, true);
    return block;
}

zk_memory wrapped_zk_call_scratch(zk_call *call, uint64_t bytes)
{
    scratch_wanted = bytes;

    const zk_memory memory = original_zk_call_scratch(call, bytes);
    scratch_wanted = 0;
    hand_out(call->device->context, memory, bytes, false);
    return memory;
}
