/* The tables of a transform, which stay in their scratch from one call to the next. */
#ifndef ZK_NTT_TABLES_H
#define ZK_NTT_TABLES_H

#include "src/ntt/schedule.h"

/* The room for them, whatever the root, the shift and the schedule. If `allowance` bytes leave
 * plenty, it includes a table that only saves time. */
uint64_t zk_table_bytes(const zkiln_device *device, const zk_ntt_field *field, uint32_t bits,
                        uint64_t allowance);

/* Enqueues their building, unless the scratch still has them, and gives where each lies there. */
zk_ntt_tables zk_provide_tables(zk_call *call, const zk_passes *passes,
                                const zk_schedule *schedule);

#endif
