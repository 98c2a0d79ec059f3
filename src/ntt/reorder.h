/* Bit reversal, for the transforms. */
#ifndef ZK_NTT_REORDER_H
#define ZK_NTT_REORDER_H

#include "src/ntt/columns.h"

/* Enqueues the reversal of 2^height_log rows of `width` elements. `to` may be `from`. */
void zk_enqueue_reversal(zk_call *call, zk_columns to, zk_columns from, uint32_t height_log,
                         uint64_t width, uint64_t element_bytes);

#endif
