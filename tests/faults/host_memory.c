/* The library's host allocations, which can fail and be counted. */
#include <stdlib.h>

#include "wrapper.h"

enum { MAX_COUNTED = 1024 };

WRAPPER_OF(zk_allocate);
ORIGINAL_OF(zk_allocate);
WRAPPER_OF(free);
ORIGINAL_OF(free);

static atomic_bool counting;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *counted[MAX_COUNTED];
static size_t count;

void start_counting_host_memory(void)
{
    count = 0;
    counting = true;
}

uint64_t stop_counting_host_memory(void)
{
    counting = false;
    return count;
}

void *wrapped_zk_allocate(zk_outcome *outcome, size_t items, size_t size)
{
    if (fault_strikes(HOST_MEMORY_FAULT)) {
        zk_record(outcome, ZKILN_ERR_MEMORY, "a planted fault: no host memory");
        return NULL;
    }

    void *memory = original_zk_allocate(outcome, items, size);
    if (memory == NULL || !atomic_load_explicit(&counting, memory_order_relaxed))
        return memory;
    pthread_mutex_lock(&lock);
    if (count < MAX_COUNTED)
        counted[count++] = memory;
    else
        record_violation("the library holds more host allocations than can be counted");
    pthread_mutex_unlock(&lock);
    return memory;
}

void wrapped_free(void *memory)
{
    if (atomic_load_explicit(&counting, memory_order_relaxed)) {
        pthread_mutex_lock(&lock);
        for (size_t i = 0; i < count; i++)
            if (counted[i] == memory)
                counted[i] = counted[--count];
        pthread_mutex_unlock(&lock);
    }
    original_free(memory);
}
