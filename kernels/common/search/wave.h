/* The search for the smallest candidate that passes a test.
 *
 * Candidates are numbered by their offset from the start of the caller's range. The work-items
 * walk upward side by side, and each stops once it is past the best offset that any has found.
 * Nothing below the final best is skipped, so the answer does not depend on who finds it first:
 *
 *     for (u64 offset = wave_start(wave); wave_goes_on(wave, best, offset);)
 *         for (u32 i = 0; i < wave.burst; i++, offset += zk_global_size())
 *             if (passes(wave.first + offset))
 *                 wave_offer(wave, best, offset);
 */
#ifndef ZK_SEARCH_WAVE_H
#define ZK_SEARCH_WAVE_H

#include "operand.h"

/* The part of a search that one launch covers. */
typedef struct {
    u64 first; /* the candidate at offset 0 */
    u64 begin, end;
    u32 burst; /* candidates that a work-item tests between two looks at the best */
    u32 bits;
} zk_wave;

/* The words that a stream keeps on the device. Both are ZK_UNSET between calls. */
typedef struct {
    u64 fault;
    u64 best;
} zk_stream_words;

#if !ZK_HOST

ZK_FN u64 wave_start(zk_wave wave)
{
    return wave.begin + zk_global_id();
}

ZK_FN bool wave_goes_on(zk_wave wave, ZK_GLOBAL const zk_stream_words *words, u64 offset)
{
    return offset < wave.end && offset < *(volatile ZK_GLOBAL const u64 *)&words->best;
}

/* A burst may run past the end, so the range is checked here. */
ZK_FN void wave_offer(zk_wave wave, ZK_GLOBAL zk_stream_words *words, u64 offset)
{
    if (offset < wave.end)
        zk_atomic_min64(&words->best, offset);
}

/* Ends a search, in one work-item: takes the best offset, or raises a fault if there is none.
 * `known` is the best offset if the host has taken it already, and otherwise ZK_UNSET. */
ZK_FN u64 wave_conclude(ZK_GLOBAL zk_stream_words *words, u64 known)
{
    const u64 best = known != ZK_UNSET ? known : words->best;
    words->best = ZK_UNSET;
    if (best == ZK_UNSET)
        zk_raise(&words->fault, 0, ZK_FAULT_NOT_FOUND);
    return best;
}

#endif

#endif
