/* The checking build, in which ZK_CHECK_BOUNDS is defined. There ZK_ASSERT ends the program if a
 * bound that lazy reduction relies on is broken. Elsewhere it is nothing.
 *
 * The comparisons use no carry chain, so an assertion may stand anywhere.
 */
#ifndef ZK_FIELD_BOUNDS_H
#define ZK_FIELD_BOUNDS_H

#include "dialect.h"

#ifndef ZK_CHECK_BOUNDS
#define ZK_ASSERT(condition) ((void)0)
#else

#if ZK_HOST
#include <assert.h>
#define ZK_ASSERT(condition) assert(condition)
#elif ZK_PTX
#error "a checking build is for the host, and for OpenCL on a CPU"
#else
/* PoCL 3.1 would also reach a trap that stands before a barrier where the condition holds. */
#define ZK_ASSERT(condition) ((condition) || (*(volatile __global u8 *)8 = 0))
#endif

/* Whether a < multiple * b + addend. */
ZK_OUTLINE bool words_below(const u32 *a, u32 multiple, const u32 *b, u32 addend, u32 count)
{
    u64 limit = addend;
    bool below = false;
    for (u32 i = 0; i < count; i++, limit >>= 32) {
        limit += (u64)multiple * b[i];
        below = a[i] == (u32)limit ? below : a[i] < (u32)limit;
    }
    return below || limit != 0;
}

ZK_OUTLINE bool bytes_are_zero(const void *begin, const void *end)
{
    u8 any = 0;
    for (const u8 *byte = (const u8 *)begin; byte < (const u8 *)end; byte++)
        any |= *byte;
    return any == 0;
}

#endif

#endif
