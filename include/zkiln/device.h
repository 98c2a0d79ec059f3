/* Devices and streams. */
#ifndef ZKILN_DEVICE_H
#define ZKILN_DEVICE_H

#include "status.h"

typedef struct zkiln_device zkiln_device;
typedef struct zkiln_stream zkiln_stream;

typedef enum zkiln_device_kind { ZKILN_DEVICE_GPU = 1, ZKILN_DEVICE_CPU = 2 } zkiln_device_kind;

typedef struct zkiln_device_info {
    char spec[32];    /* what zkiln_device_open takes, such as "cuda:0" */
    char name[128];   /* as the driver gives it */
    char driver[128]; /* the driver's name and version */
    char uuid[40];    /* 8-4-4-4-12 hex digits, or empty if the driver gives none */
    zkiln_device_kind kind;
    uint32_t compute_units;
    uint64_t memory_bytes;
    uint64_t max_buffer_bytes;
    uint64_t reserved[4];
} zkiln_device_info;

/** Called on the calling thread when a member of a group has failed, with ZKILN_ERR_DEVICE or
 *  ZKILN_ERR_MEMORY, and the call goes on without it. */
typedef void (*zkiln_failure_handler)(void *context, uint32_t member, zkiln_status status,
                                      const zkiln_error *error);

typedef struct zkiln_device_options {
    /* The most device memory that this handle may hold, buffers and scratch together, on each of
     * its devices. Operations work in chunks to stay below it. 0 means all of the memory. */
    uint64_t memory_budget;
    zkiln_failure_handler on_failure;
    void *failure_context;
    uint64_t reserved[5]; /* must be zero */
} zkiln_device_options;

enum { ZKILN_MAX_MEMBERS = 16 };

/** One device of a group, and what it has done there. */
typedef struct zkiln_member {
    zkiln_device_info info;
    uint64_t items;       /* that it has done of shared calls, in the units of their progress */
    uint64_t failures;    /* that a call went on without it */
    uint64_t memory_used; /* as zkiln_device_memory_used counts it */
    uint32_t lost;        /* 1 once it takes no more work */
    uint32_t reserved[7];
} zkiln_member;

/** The name of a backend, "cuda" or "opencl", in order of preference; NULL past the last. */
ZKILN_API const char *zkiln_backend_name(uint32_t index);

/** Lists the devices of one backend, and opens only that backend's driver.
 *
 *  Fills at most `capacity` entries, and sets *count to the number of devices present.
 *  Returns ZKILN_ERR_NO_DEVICE, with the reason, when there are none.
 */
ZKILN_API zkiln_status zkiln_device_list(const char *backend, zkiln_device_info *infos,
                                         uint32_t capacity, uint32_t *count, zkiln_error *error);

/** Opens a device, or a group of them.
 *
 *  spec  "cuda:1" or "opencl:0" for one device, "cuda" or "opencl" for that backend's best, or a
 *        UUID (with or without "GPU-"), in any letter case. NULL or "" stands for the environment
 *        variable ZKILN_DEVICE and, if that is unset or empty, for the best device present.
 *        "all" is every GPU, once even if both backends show it. A list such as "cuda:0,opencl:1"
 *        is a group of at most ZKILN_MAX_MEMBERS, and may name a device twice.
 *
 *  A group shares among its members the searches, MSMs, batches of hashes and of transforms, and
 *  zkiln_merkle_commit, when the call has no stream and its operands are in host memory or are
 *  prepared bases. In all else, such as buffers, streams and pinned memory, it is its first member.
 *
 *  A device that was asked for is never swapped for another: the call returns
 *  ZKILN_ERR_NO_DEVICE, or ZKILN_ERR_ARGUMENT for a malformed spec. On failure *device is NULL.
 */
ZKILN_API zkiln_status zkiln_device_open(zkiln_device **device, const char *spec,
                                         const zkiln_device_options *options, zkiln_error *error);

/** Releases the handle. The device lives on until all that was made from it is released too. */
ZKILN_API void zkiln_device_close(zkiln_device *device);

/** Describes an open device. The pointer is valid as long as the handle. */
ZKILN_API const zkiln_device_info *zkiln_device_describe(const zkiln_device *device);

/** Fills at most `capacity` entries, in the order of the spec, and returns the number of members.
 *  A handle that is no group has one, which has shared nothing. */
ZKILN_API uint32_t zkiln_device_members(zkiln_device *device, zkiln_member *states,
                                        uint32_t capacity);

/** The bytes of device memory now in buffers, prepared data and running calls. */
ZKILN_API uint64_t zkiln_device_memory_used(zkiln_device *device);

/** Wipes the scratch memory that the device keeps for later calls, and returns it to the driver. */
ZKILN_API void zkiln_device_trim(zkiln_device *device);

/** Creates a stream: a queue whose calls run in order. See zkiln_options for how to use one.
 *
 *  native  NULL for a new queue. Or a CUstream of the device's primary context, or an in-order
 *          cl_command_queue of its cl_context, which stays the caller's and must outlive the
 *          stream. CU_STREAM_PER_THREAD is refused. Never capture a CUDA graph on the stream:
 *          a wait that fails, as it then would, loses the device.
 */
ZKILN_API zkiln_status zkiln_stream_create(zkiln_device *device, zkiln_stream **stream,
                                           void *native, zkiln_error *error);

/** Waits for all that was enqueued.
 *
 *  Returns a status that depended on the data (ZKILN_ERR_DATA, ZKILN_NOT_FOUND), or that of a call
 *  that failed after enqueuing some of its work, once. The outputs
 *  of that call, and whatever was computed from them, are unspecified.
 */
ZKILN_API zkiln_status zkiln_stream_wait(zkiln_stream *stream, zkiln_error *error);

/** Waits for the stream, and releases it. */
ZKILN_API void zkiln_stream_destroy(zkiln_stream *stream);

/** The stream's CUstream or cl_command_queue, for the caller's own kernels. */
ZKILN_API void *zkiln_stream_native(const zkiln_stream *stream);

#endif
