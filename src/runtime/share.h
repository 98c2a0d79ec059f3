/* The one driver that shares a call among the members of a group.
 *
 * An operation says how a member runs a piece of its items, and how that is merged. The driver cuts
 * the pieces by the members' speeds, gives those of a member that fails to the others, and merges
 * in ascending order. So the call ends at the first piece that would have ended it on one device.
 */
#ifndef ZK_RUNTIME_SHARE_H
#define ZK_RUNTIME_SHARE_H

#include "src/runtime/members.h"

typedef struct {
    uint64_t first, count;
    void *result; /* from zk_allocate, if the operation wants one; the driver frees it */
    bool last;    /* the operation needs nothing after this piece */
} zk_piece;

/* An operation makes this the first member of its own state. */
typedef struct zk_shared zk_shared;
struct zk_shared {
    zk_work kind;
    uint64_t count;
    uint64_t granule; /* if not 0, every piece starts at a multiple of this */
    uint64_t weight;  /* if not 0, the progress counts this many for each item */
    /* A member takes 1 / slices of its share of what is left. More slices end more evenly, and
     * fewer are more efficient. */
    uint32_t slices;
    /* If not 0, the call may end early, after about this many items. No piece is then longer than a
     * step, since the call has to wait for those past its end. */
    uint64_t horizon;

    /* The items that take the part's device about ten milliseconds; 0 if it cannot take part. */
    uint64_t (*step)(const zk_call *part, zk_shared *shared);
    /* Runs or estimates a piece, on any thread. After a failure its items may be run again. */
    void (*run)(zk_call *part, const zk_shared *shared, zk_piece *piece);
    /* If not NULL, takes each piece in turn, before its status becomes the call's. */
    void (*merge)(zk_call *call, zk_shared *shared, const zk_piece *piece);
};

/* Runs the work on a group, or only estimates it. */
void zk_share(zk_call *call, zk_shared *shared);

#endif
