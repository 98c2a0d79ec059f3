/* What a backend gives the run time: one table of functions that know no algorithm.
 *
 * Every function may be called from any thread. One that returns false has recorded why. Copies,
 * fills and launches only enqueue; a queue runs them in order, and has them under way on return.
 */
#ifndef ZK_BACKEND_H
#define ZK_BACKEND_H

#include "src/runtime/outcome.h"
#include "zkiln/device.h"

enum { ZK_MAX_DEVICES = 64, ZK_MAX_KERNEL_ARGUMENTS = 12 };

/* Device memory, as a kernel argument holds it: a CUdeviceptr or a cl_mem. 0 is none. */
typedef uintptr_t zk_memory;

/* Where memory starts. Two handles share bytes only if they are parts of the same whole. */
typedef struct {
    zk_memory whole;
    uint64_t offset;
    /* While a handle is written, no other may be used if both claim a byte. OpenCL's claim all that
     * they span, whichever bytes a call touches, and CUDA's none. */
    uint64_t claimed_bytes;
} zk_location;

/* Pinned host memory. */
typedef struct {
    uint8_t *address;
    uint64_t bytes;
    zk_memory memory; /* the backend's handle for it */
    bool registered;  /* the memory is the caller's */
} zk_pinned;

typedef struct {
    uint32_t group_size;  /* work-items in every group: the kernels' ZK_GROUP_SIZE */
    uint32_t local_bytes; /* the most local memory that a group can have */
    bool maps_pinned;     /* kernels can write to pinned memory through its handle */
} zk_capabilities;

/* A file of kernels/common/modules, compiled for one field, group or challenger, or for "". */
typedef struct {
    const char *source;
    const char *instance;
} zk_module;

/* One without a value asks for `size` bytes of local memory. A kernel has at most one such. */
typedef struct {
    const void *value;
    size_t size;
} zk_argument;

typedef struct {
    /* Describes up to ZK_MAX_DEVICES devices, all but their specs. Fails if there are none. */
    bool (*list)(zk_outcome *outcome, zkiln_device_info *infos, uint32_t *count);
    bool (*open)(zk_outcome *outcome, void **context, uint32_t index, zk_capabilities *can);
    void (*close)(void *context);

    /* Accepts the caller's queue if *queue is one, and otherwise creates one. */
    bool (*queue_open)(zk_outcome *outcome, void *context, void **queue);
    /* If this fails, nobody knows what the queue has done, so it records a loss. */
    bool (*queue_wait)(zk_outcome *outcome, void *context, void *queue);
    void (*queue_destroy)(void *context, void *queue);

    bool (*allocate)(zk_outcome *outcome, void *context, zk_memory *memory, uint64_t bytes);
    /* Checks that the caller's memory belongs to this device, and has that many bytes. */
    bool (*accept)(zk_outcome *outcome, void *context, zk_memory memory, uint64_t bytes);
    zk_location (*locate)(void *context, zk_memory memory);
    void (*release)(void *context, zk_memory memory);
    /* Registers `address` if `registered` is set, and otherwise allocates. */
    bool (*pin)(zk_outcome *outcome, void *context, zk_pinned *pinned);
    void (*unpin)(void *context, const zk_pinned *pinned);

    bool (*upload)(zk_outcome *outcome, void *context, void *queue, zk_memory to, uint64_t offset,
                   const void *from, uint64_t bytes);
    bool (*download)(zk_outcome *outcome, void *context, void *queue, void *to, zk_memory from,
                     uint64_t offset, uint64_t bytes);
    bool (*copy)(zk_outcome *outcome, void *context, void *queue, zk_memory to, uint64_t to_offset,
                 zk_memory from, uint64_t from_offset, uint64_t bytes);
    /* Fills the first `bytes`, a multiple of 4, with a word. */
    bool (*fill)(zk_outcome *outcome, void *context, void *queue, zk_memory memory, uint32_t word,
                 uint64_t bytes);

    bool (*module_load)(zk_outcome *outcome, void *context, void **program, zk_module module);
    void (*module_unload)(void *context, void *program);
    bool (*kernel_load)(zk_outcome *outcome, void *context, void **kernel, void *program,
                        const char *name);
    void (*kernel_unload)(void *kernel);
    bool (*launch)(zk_outcome *outcome, void *context, void *queue, void *kernel, uint32_t groups,
                   const zk_argument *arguments, uint32_t count);
} zk_backend;

extern const zk_backend zk_cuda_backend;
extern const zk_backend zk_opencl_backend;

#endif
