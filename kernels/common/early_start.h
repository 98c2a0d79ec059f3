/* Kernels whose launch overlaps the end of the kernel before them in the queue.
 *
 *   ZK_STARTS_EARLY(kernel)     at file scope, lets the backend launch that kernel so
 *   zk_await_earlier_work()     must then come before its first access to global memory
 *
 * This is CUDA's programmatic dependent launch, from compute capability 9.0. The mark is compiled
 * with the wait or not at all, so code for an older card is never launched early on a newer one.
 */
#ifndef ZK_EARLY_START_H
#define ZK_EARLY_START_H

#include "dialect.h"

#if defined(__CUDACC__) && ZK_PTX_ARCH >= 90
#define ZK_STARTS_EARLY(kernel) __device__ u32 kernel##_starts_early;

/* It also lets the next kernel start, whose own wait ends only when this one has. */
ZK_INLINE void zk_await_earlier_work(void)
{
    __asm__ volatile("griddepcontrol.wait;" ::: "memory");
    __asm__ volatile("griddepcontrol.launch_dependents;");
}
#else
#define ZK_STARTS_EARLY(kernel)
#define zk_await_earlier_work() ((void)0)
#endif

#endif
