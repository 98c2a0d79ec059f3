/* Module: what all searches share. */
#include "search/wave.h"

/* Moves the best offset so far to where the host can read it. */
ZK_KERNEL void search_report(ZK_GLOBAL u64 *report, ZK_GLOBAL zk_stream_words *words)
{
    if (zk_global_id() == 0) {
        *report = words->best;
        words->best = ZK_UNSET;
    }
}
