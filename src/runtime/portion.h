/* How much of a shared call each member takes, by its measured speed. */
#ifndef ZK_RUNTIME_PORTION_H
#define ZK_RUNTIME_PORTION_H

#include "src/runtime/share.h"

typedef struct {
    const zk_shared *shared;
    zk_members *members;
    struct zk_taker {
        bool able, busy;
        uint64_t step;
        uint64_t least; /* the fewest items that are worth a piece */
        zk_pace pace;
    } takers[ZKILN_MAX_MEMBERS];
} zk_portions;

void zk_portions_begin(zk_portions *portions, const zk_call *call, zk_shared *shared);

/* How many members are worth a thread, when all the items are left. */
uint32_t zk_portions_takers(const zk_portions *portions);

/* Picks the fastest idle member that should take a piece, when `left` items are not yet done. It
 * always finds one if any is able and none is busy. */
bool zk_portions_pick(const zk_portions *portions, uint64_t left, uint32_t *member);

/* How many of `available` consecutive items that member takes. */
uint64_t zk_portion(const zk_portions *portions, uint32_t member, uint64_t left,
                    uint64_t available);

/* Learns from a member's piece, for this call and for later ones. 0 seconds tell nothing. */
void zk_portions_learn(zk_portions *portions, uint32_t member, uint64_t items, double seconds);

#endif
