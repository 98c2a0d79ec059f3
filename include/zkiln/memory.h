/* Device buffers, pinned host memory, and copies. Memory is wiped before the driver gets it back.
 */
#ifndef ZKILN_MEMORY_H
#define ZKILN_MEMORY_H

#include "options.h"
#include "view.h"

/** Allocates device memory, within the device's budget. Its contents are unspecified.
 *
 *  On OpenCL, while a call writes to a buffer, no other thread or stream may use any part of it.
 */
ZKILN_API zkiln_status zkiln_buffer_create(zkiln_device *device, zkiln_buffer **buffer,
                                           uint64_t bytes, zkiln_error *error);

/** Makes a buffer of memory that stays the caller's, and that must outlive the buffer.
 *
 *  native  A CUdeviceptr of the device's primary context, or a cl_mem of its cl_context that
 *          both kernels and the host may read and write. A sub-buffer overlaps its parent, and any
 *          other that shares a byte with it, wherever the views lie.
 */
ZKILN_API zkiln_status zkiln_buffer_borrow(zkiln_device *device, zkiln_buffer **buffer,
                                           uintptr_t native, uint64_t bytes, zkiln_error *error);

/** The buffer's CUdeviceptr or cl_mem, for the caller's own kernels. */
ZKILN_API uintptr_t zkiln_buffer_native(const zkiln_buffer *buffer);

/** Releases a buffer. Calls that are already enqueued keep it alive until their stream is waited
 *  for. */
ZKILN_API void zkiln_buffer_destroy(zkiln_buffer *buffer);

/** Allocates pinned host memory, which the device copies at full speed and in stream order. Use it
 *  in host views like any other memory. */
ZKILN_API zkiln_status zkiln_pinned_alloc(zkiln_device *device, void **memory, uint64_t bytes,
                                          zkiln_error *error);

/** Pins memory that stays the caller's. It may not overlap memory that is pinned already. */
ZKILN_API zkiln_status zkiln_pinned_register(zkiln_device *device, void *memory, uint64_t bytes,
                                             zkiln_error *error);

/** Waits for the device's streams, and frees what zkiln_pinned_alloc gave or unpins what was
 *  registered.
 *  `device` is the one that pinned it, and is valid for this call even after it was closed. */
ZKILN_API void zkiln_pinned_release(zkiln_device *device, void *memory);

/** Copies between any two places. Both views have ZKILN_FORM_BYTES, an item of one byte, no
 *  stride, and the same count. */
ZKILN_API zkiln_status zkiln_copy(zkiln_device *device, zkiln_view to, zkiln_view from,
                                  const zkiln_options *options, zkiln_error *error);

#endif
