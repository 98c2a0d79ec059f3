/* The search for the smallest candidate that passes a test.
 *
 * Candidates are numbered by their offset from the start of the caller's range. The work-items
 * claim bursts of them in ascending order, and each stops once it is past the best offset that any
 * has found. Nothing below the final best is skipped, so the answer does not depend on who finds it
 * first. A GPU favours some work-items over others, so fixed shares would end at different times.
 *
 *     for (u64 offset; wave_claim(wave, words, &offset);)
 *         for (u32 i = 0; i < wave.burst; i++, offset++)
 *             if (passes(wave.first + offset))
 *                 wave_offer(wave, words, offset);
 *     wave_leave(words, report);
 */
#ifndef ZK_SEARCH_WAVE_H
#define ZK_SEARCH_WAVE_H

#include "operand.h"

/* The part of a search that one launch covers. */
typedef struct {
    u64 first; /* the candidate at offset 0 */
    u64 begin, end;
    u32 burst;
    u32 patience; /* extra looks at the best before a burst, while others may be about to offer */
    u32 bits;
} zk_wave;

/* The words that a stream keeps on the device. All are ZK_UNSET between calls. */
typedef struct {
    u64 fault;
    u64 best;
    u64 last_claim, last_leaver; /* count up within a launch; ZK_UNSET stands for -1 */
} zk_stream_words;

#if !ZK_HOST

ZK_FN u64 wave_best(ZK_GLOBAL zk_stream_words *words)
{
    return zk_atomic_load64(&words->best);
}

/* Gives the start of the next burst, unless that is of no use. A new claim lies above every earlier
 * one, so any answer will do to stop before it. The last look overlaps the claim. */
ZK_FN bool wave_claim(zk_wave wave, ZK_GLOBAL zk_stream_words *words, u64 *offset)
{
    ZK_ROLLED
    for (u32 look = 0; look < wave.patience; look++)
        if (wave_best(words) != ZK_UNSET)
            return false;
    const u64 best = wave_best(words);
    *offset = wave.begin + (zk_atomic_add64(&words->last_claim, (u64)1) + 1) * wave.burst;
    return *offset < best && *offset < wave.end;
}

/* A burst may run past the end, so the range is checked here. */
ZK_FN void wave_offer(zk_wave wave, ZK_GLOBAL zk_stream_words *words, u64 offset)
{
    if (offset < wave.end) {
        zk_atomic_min64(&words->best, offset);
        zk_fence();
    }
}

/* Every work-item ends with this. The last one clears the counts, and if there is a report, moves
 * the best offset there for the host to read. */
ZK_FN void wave_leave(ZK_GLOBAL zk_stream_words *words, ZK_GLOBAL u64 *report)
{
    if (zk_atomic_add64(&words->last_leaver, (u64)1) + 2 != zk_global_size())
        return;
    zk_fence();
    zk_atomic_store64(&words->last_leaver, ZK_UNSET);
    zk_atomic_store64(&words->last_claim, ZK_UNSET);
    if (report) {
        *report = wave_best(words);
        zk_atomic_store64(&words->best, ZK_UNSET);
    }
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
