/* The test backend. It wraps the real one of every device that tests/check opens, and can make any
 * one of its operations fail. It also fills scratch with rubbish and puts guard zones around all
 * device memory, and watches what OpenCL's queues share, unless ZKILN_TEST_BARE is set: a memory or
 * race checker sees more without that.
 *
 * It gets between the library's files through the linker's --wrap, so the library has no part in
 * it.
 */
#ifndef TESTS_FAULTS_FAULTY_H
#define TESTS_FAULTS_FAULTY_H

#include <stdbool.h>
#include <zkiln.h>

typedef enum fault_kind {
    HOST_MEMORY_FAULT,
    ALLOCATION_FAULT,
    PINNING_FAULT,
    QUEUE_FAULT,
    LOAD_FAULT,
    COPY_FAULT,
    FILL_FAULT,
    LAUNCH_FAULT,
    /* A wait fails, and the driver then carries on as if nothing had happened. */
    PASSING_LOSS,
    /* Any operation fails, and so do all after it. */
    LASTING_LOSS,
    FAULT_KIND_COUNT
} fault_kind;

const char *fault_name(fault_kind kind);

/* Makes the n-th operation of a kind fail, counted from 1. Disarming tells whether it came to that.
 */
void fault_arm(fault_kind kind, uint64_t n);
bool fault_disarm(void);

/* Counts an operation of the backend or the host, and tells whether it is the one to fail. */
bool fault_strikes(fault_kind kind);

/* Undoes a planted loss. */
void revive(zkiln_device *device);

/* Brings a device back to how it was before its first call, though it compiles nothing again. */
void forget_everything(zkiln_device *device);

/* What the library holds of the backends, on all devices. */
typedef struct holdings {
    uint64_t handles;    /* of memory, pinned memory, queues, modules and kernels */
    uint64_t bytes;      /* of device memory */
    uint64_t peak_bytes; /* the most of those at once, less the cache, which gives way at need */
    uint64_t pinned_bytes;
} holdings;

holdings current_holdings(void);
void forget_peak(void);

/* Makes the backends as full as if other processes had taken all but this; UINT64_MAX ends that. */
void leave_room_for(uint64_t bytes);

/* host_memory.c: the library's allocations since the start that it has not freed. */
void start_counting_host_memory(void);
uint64_t stop_counting_host_memory(void);

/* guards.c: looks at the memory that was handed out since the last look. The device is idle. */
void check_guard_zones(zkiln_device *device);

/* What went wrong unseen since the last call of this, such as a write to a guard zone; or NULL. */
const char *take_violation(void);
void record_violation(const char *what);

#endif
