/* How a transform is cut into passes, from its size, its layout and the device. */
#ifndef ZK_NTT_SCHEDULE_H
#define ZK_NTT_SCHEDULE_H

#include "src/ntt/passes.h"

/* Memory is written in sectors. To write halves of them takes longer than another pass does. */
enum { ZK_SECTOR_BYTES = 32 };

typedef struct {
    bool wide; /* its tiles are those of the module ntt_wide */
    uint32_t tile_bits;
    uint32_t count;
    uint32_t stages[ZK_NTT_MAX_BITS];
} zk_schedule;

zk_schedule zk_choose_schedule(const zk_call *call, const zk_passes *passes);

/* The module that can run any pass of a schedule. */
static inline zk_module zk_general_module(const zk_passes *passes, const zk_schedule *schedule)
{
    return (zk_module){schedule->wide ? "ntt_wide" : "ntt", passes->field->field->instance};
}

/* The largest tile that any schedule can have. */
uint32_t zk_most_tile_bits(const zkiln_device *device, const zk_ntt_field *field);

/* The log of the lines that are interleaved in a matrix, if the digit is its rows' lowest. */
uint32_t zk_interleaved_log(const zk_passes *passes, zk_columns matrix);

static inline bool zk_is_row_major(const zk_passes *passes, zk_columns matrix)
{
    return passes->width > 1 && matrix.column_stride < matrix.row_stride;
}

#endif
