/* What the calls of libzkiln-snarkvm share, since its interface has no handles. */
#ifndef COMPAT_SHARED_H
#define COMPAT_SHARED_H

#include <zkiln.h>

/** The process's device. Each call tries to open it until one has succeeded. */
zkiln_status zk_snarkvm_device(zkiln_device **device, zkiln_error *error);

/** Lends a buffer of exactly 2^log_bytes bytes on that device, for log_bytes below 64. */
zkiln_status zk_snarkvm_take_buffer(zkiln_buffer **buffer, uint32_t log_bytes, zkiln_error *error);

void zk_snarkvm_return_buffer(zkiln_buffer *buffer, uint32_t log_bytes);

#endif
