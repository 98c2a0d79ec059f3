/* One call of an operation, from its arguments to its status.
 *
 * A call keeps its first failure, and after one its functions do nothing. So an operation is
 * written as a straight line of checks and launches, and its status is read once, at the end.
 */
#ifndef ZK_RUNTIME_CALL_H
#define ZK_RUNTIME_CALL_H

#include "src/runtime/view.h"

enum { ZK_MAX_OPERANDS = 4 };

/* For zk_device_step: the bytes of a step that only copies, to or from the host. */
enum { ZK_BUS_BYTES_PER_UNIT = 1 << 20 };

typedef struct {
    zk_outcome outcome;
    zkiln_device *device;
    zkiln_options options;

    /* Inputs beside the operands, if the operation takes a list. It sets them before it places. */
    const zk_operand *list;
    size_t list_count;
    /* In an estimate, the memory that the call would hold by now, such as the handle it makes. */
    uint64_t supposed;

    bool is_part;      /* of a call on a group; see members.h */
    bool must_block;   /* the operation says so, before zk_call_place */
    bool placed;       /* zk_call_place has run */
    bool enqueue_only; /* the call returns without waiting */
    zkiln_stream *stream;
    bool idle; /* nothing was enqueued since the last wait */
    zk_block *blocks;

    /* Host outputs that are collected in `pending`, and written only if the call succeeds. */
    struct zk_deferred {
        zk_host_items items;
        uint8_t *pending;
        /* Or else they are written at once, and a failure brings back what `pending` has kept. */
        enum { ZK_COLLECTS, ZK_AWAITS_BACKUP, ZK_HAS_BACKUP } state;
    } deferred[ZK_MAX_OPERANDS];
    size_t deferred_count;
} zk_call;

/* Checks the options. The device may be NULL for an operation that can run on the host. */
void zk_call_begin(zk_call *call, zkiln_device *device, const zkiln_options *options);

/* Waits unless the call only enqueues, releases all that it took, and returns its status. */
zkiln_status zk_call_end(zk_call *call, zkiln_error *error);

static inline bool zk_call_ok(const zk_call *call)
{
    return zk_ok(&call->outcome);
}

/* Whether the call has succeeded so far, and is to do work rather than an estimate. */
static inline bool zk_call_working(const zk_call *call)
{
    return zk_call_ok(call) && !call->options.estimate;
}

/* Decides from its ZK_MAX_OPERANDS operands whether the call only enqueues, and deals with outputs
 * that overlap inputs. With `in_place`, an output may coincide with an input. */
void zk_call_place(zk_call *call, zk_operand *operands, bool in_place);

/* Makes a host output of a blocking call point to memory of the call's own until it succeeds. */
void zk_call_defer(zk_call *call, zk_operand *output);

/* Undoes that, for an output whose items are about to be uploaded all at once, and then not read
 * again. The upload makes a backup, which costs less than a delivery at the end. */
void zk_call_back_up_instead(zk_call *call, zk_operand *output);

/* Gives the call its stream, unless it is cancelled. One that blocks first waits for what the
 * caller has enqueued; one that does not keeps the buffers of its operands alive. */
bool zk_call_take_stream(zk_call *call, const zk_operand *operands);

/* Records ZKILN_CANCELLED if the token is raised. */
void zk_call_heed_cancel(zk_call *call);

/* Between two parts of long work: if the call blocks and has a token, waits and heeds that. */
void zk_call_checkpoint(zk_call *call);

/* Device memory until zk_call_release_scratch or the end of the call; 0 on failure. */
zk_memory zk_call_scratch(zk_call *call, uint64_t bytes);
void zk_call_release_scratch(zk_call *call);

/* Scratch that, if possible, is as an earlier call on the same topic left it: a hash, not 0, of
 * what it is to hold. Only its block's note can tell, which is zeros until a call writes it. */
zk_memory zk_call_scratch_on(zk_call *call, uint64_t bytes, uint64_t topic);
zk_block *zk_call_block(const zk_call *call, zk_memory scratch);

/* Waits for all that the call has enqueued, and records any fault. */
bool zk_call_wait(zk_call *call);

/* Each of these enqueues on the call's stream. */
void zk_call_fill(zk_call *call, zk_memory memory, uint32_t word, uint64_t bytes);
void zk_call_transfer(zk_call *call, zk_direction direction, zk_memory memory, uint64_t offset,
                      zk_host_items items);
void zk_call_copy(zk_call *call, zk_memory to, uint64_t to_offset, zk_memory from,
                  uint64_t from_offset, uint64_t bytes);

/* A transfer on the stream's copy queue, beside the kernels. The caller waits for it. */
void zk_call_transfer_aside(zk_call *call, zk_direction direction, zk_memory memory,
                            uint64_t offset, zk_host_items items);

/* Enqueues the upload of sets of items, one after another; `aside`, on the copy queue. */
void zk_call_upload_sets(zk_call *call, bool aside, zk_memory memory, const zk_host_items *sets,
                         size_t count);

/* The stream's zk_stream_words, for a kernel that may raise a fault. */
zk_memory zk_call_faults(zk_call *call);

/* Waits, and gives the first bytes of some memory until the next fetch or report; NULL on failure.
 */
void *zk_call_fetch(zk_call *call, zk_memory memory, uint64_t bytes);

/* The quickest way from a kernel to the host, for a blocking call. The first gives the memory that
 * the kernel is to write to: pinned memory if it can, and otherwise `scratch`. The second is
 * like a fetch of it. */
zk_memory zk_call_open_report(zk_call *call, zk_memory scratch, uint64_t bytes);
void *zk_call_read_report(zk_call *call, zk_memory scratch, uint64_t bytes);

/* Launches at least `items` work-items, fewer than 2^32; none if that is 0. */
void zk_call_launch(zk_call *call, zk_module module, const char *kernel, uint64_t items,
                    const zk_argument *arguments, uint32_t count);

/* Kernel arguments: a variable as it is, or a value as one of two types. */
/* clang-format off */
#define ZK_VALUE(variable) {&(variable), sizeof(variable)}
#define ZK_U32(value) {&(uint32_t){(uint32_t)(value)}, sizeof(uint32_t)}
#define ZK_MEMORY(memory) {&(zk_memory){memory}, sizeof(zk_memory)}
/* clang-format on */

#define ZK_LAUNCH(call, module, kernel, items, ...)                                                \
    do {                                                                                           \
        const zk_argument launch_arguments[] = {__VA_ARGS__};                                      \
        _Static_assert(ZK_COUNT(launch_arguments) <= ZK_MAX_KERNEL_ARGUMENTS, "too many");         \
        zk_call_launch(call, module, kernel, items, launch_arguments, ZK_COUNT(launch_arguments)); \
    } while (0)

#endif
