/* Kernels whose launch overlaps the end of the kernel before them in the queue.
 *
 * The backend launches a kernel so if its name ends in `_early`. That kernel must call
 * zk_await_earlier_work before its first access to global memory.
 *
 * This is CUDA's programmatic dependent launch. The backend asks what architecture the kernel was
 * compiled for, so code for an older card, which has no wait, is never launched early on a newer.
 */
#ifndef ZK_EARLY_START_H
#define ZK_EARLY_START_H

#include "dialect.h"

#define ZK_EARLY_START_SUFFIX "_early"
#define ZK_EARLY_START_ARCH 90

#if defined(__CUDACC__) && ZK_PTX_ARCH >= ZK_EARLY_START_ARCH
/* It also lets the next kernel start, whose own wait ends only when this one has. */
ZK_INLINE void zk_await_earlier_work(void)
{
    __asm__ volatile("griddepcontrol.wait;" ::: "memory");
    __asm__ volatile("griddepcontrol.launch_dependents;");
}
#else
#define zk_await_earlier_work() ((void)0)
#endif

#endif
