/* What cuda.cu and opencl.c each supply. */
#ifndef OWN_KERNEL_LAUNCH_H
#define OWN_KERNEL_LAUNCH_H

#include <zkiln.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const char backend[];

/** Enqueues the kernel of sumcheck.h on zkiln's stream, or ends the program. */
void launch_sumcheck(zkiln_stream *stream, zkiln_buffer *transcript, zkiln_buffer *values,
                     zkiln_buffer *sums, uint32_t rounds);

#ifdef __cplusplus
}
#endif

#endif
