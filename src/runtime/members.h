/* A group of devices. Its handle is that of its first member, so whatever is not shared runs there.
 *
 * A call on a group has its members do *parts*: calls of their own, which are never shared again.
 */
#ifndef ZK_RUNTIME_MEMBERS_H
#define ZK_RUNTIME_MEMBERS_H

#include "src/runtime/call.h"

/* Two devices may compare differently in each of these, so each has its own measured speeds. */
typedef enum { ZK_SEARCHES, ZK_MSMS, ZK_HASHES, ZK_TRANSFORMS, ZK_TREES, ZK_WORK_KINDS } zk_work;

typedef struct {
    double steps_per_second;
    uint32_t trust; /* how often it was measured, up to a limit */
} zk_pace;

typedef struct zk_members {
    uint32_t count;
    zkiln_device *devices[ZKILN_MAX_MEMBERS];
    zkiln_failure_handler on_failure;
    void *failure_context;

    pthread_mutex_t lock; /* guards the rest */
    struct {
        uint64_t items, failures;
        zk_pace paces[ZK_WORK_KINDS];
    } records[ZKILN_MAX_MEMBERS];
} zk_members;

/* Makes the first of these devices a group, which then owns the others. */
bool zk_members_join(zk_outcome *outcome, zkiln_device *const *devices, uint32_t count,
                     const zkiln_device_options *options);
void zk_members_close(zk_members *members);

/* Whether the call is on a group, and is not a part. */
static inline bool zk_call_on_group(const zk_call *call)
{
    return zk_call_ok(call) && call->device && call->device->members && !call->is_part;
}

/* ... and any member could do it: it has no stream, and these operands are all on the host. */
bool zk_call_shares(const zk_call *call, const zk_operand *operands, size_t count);

/* Begins a member's part of a call, with all the options but the progress. zk_call_end ends it. */
void zk_part_begin(zk_call *part, const zk_call *call, uint32_t member);

/* Whether a part failed through its device, so that another member may succeed. */
static inline bool zk_member_failed(const zk_outcome *outcome)
{
    return outcome->status == ZKILN_ERR_DEVICE || outcome->status == ZKILN_ERR_MEMORY;
}

/* Tells the caller of a failure that the group makes up for. For the calling thread only. */
void zk_tell_of_failure(const zk_call *call, uint32_t member, const zk_outcome *outcome);

/* Gives the call a part's status, but not its loss, which would mark the first member. */
void zk_adopt_part(zk_call *call, zk_outcome outcome);

/* Ends a call that no member is left to do, with the `last` failure if it has had one. */
void zk_give_up(zk_call *call, const zk_outcome *last);

/* Gives a shared call a stream if its first member can, for zk_pending_end: with one, that copies
 * on several threads and keeps the pages for the next call. */
void zk_lend_stream(zk_call *call);

typedef void zk_part_task(zk_call *part, void *context);

/* Runs a task on all members at once, and succeeds if any does. An estimate is their largest. */
void zk_on_each_member(zk_call *call, zk_part_task *task, void *context);

/* Runs a task on the first member that does not fail at it. */
void zk_on_first_member(zk_call *call, zk_part_task *task, void *context);

#endif
