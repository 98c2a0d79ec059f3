/* What the files of the test backend share. */
#ifndef TESTS_FAULTS_WRAPPER_H
#define TESTS_FAULTS_WRAPPER_H

#include <string.h>

#include "faulty.h"
#include "src/runtime/call.h"

/* The name of a function of the library for its callers, and for its wrapper. */
#define WRAPPER_OF(name) __typeof__(name) wrapped_##name __asm__("__wrap_" #name)
#define ORIGINAL_OF(name) __typeof__(name) original_##name __asm__("__real_" #name)

typedef struct wrapper {
    const zk_backend *real;
    void *context;
    zkiln_device_info info;
    atomic_bool lost;

    /* Every module that was ever loaded. They are unloaded for real when the device closes. */
    struct kept_module *modules;

    bool watches_queues;
    _Atomic uint64_t use_count;
    pthread_mutex_t uses_lock; /* guards the next */
    struct pending_use *uses;

    pthread_mutex_t lock; /* guards the rest */
    void *queue;
    atomic_bool filling; /* the queue has rubbish to write */
    struct allocation *allocations;
} wrapper;

static inline bool is_cuda(const wrapper *w)
{
    return strncmp(w->info.spec, "cuda", 4) == 0;
}

/* sharing.c: follows each command. The second drops the uses of a queue or of some memory, as far
 * as `use_count` had come. */
void note_use(wrapper *w, const void *queue, zk_memory memory, bool writes);
void forget_uses(wrapper *w, const void *queue, zk_memory memory, uint64_t last);

/* backend.c: follows each block that the pool hands out. */
void note_peak(zkiln_device *device);

/* guards.c: the backend's memory, with its guard zones. */
bool guarded_allocate(zk_outcome *outcome, wrapper *w, zk_memory *memory, uint64_t bytes);
/* A handle for some bytes of other memory. In OpenCL it has to be released. */
zk_memory part_of_memory(const wrapper *w, zk_memory whole, uint64_t offset, uint64_t bytes);
/* Waits until the memory that was handed out is ready for use. */
void finish_filling(wrapper *w);
/* Returns the bytes that it had. */
uint64_t guarded_release(wrapper *w, zk_memory memory);
/* The bytes from this address to the end of its allocation; UINT64_MAX if it is not the library's.
 */
uint64_t guarded_extent(wrapper *w, zk_memory memory);

#endif
