/* Where a kernel finds a matrix, and the reversal of its indices. */
#ifndef ZK_NTT_GRID_H
#define ZK_NTT_GRID_H

#include "dialect.h"

/* Element i of column j starts offset + i * row_stride + j * column_stride bytes into a memory. */
typedef struct {
    u64 offset, row_stride, column_stride;
} zk_grid;

ZK_FN u64 zk_grid_offset(zk_grid grid, u64 row, u64 column)
{
    return grid.offset + row * grid.row_stride + column * grid.column_stride;
}

/* The lowest `count` bits, at most 32, of an index that has no others, in reverse. */
ZK_FN u32 zk_reverse_bits(u32 index, u32 count)
{
#if ZK_PTX
    __asm__("brev.b32 %0, %0;" : "+r"(index));
    __asm__("shr.u32 %0, %0, %1;" : "+r"(index) : "r"(32 - count)); /* which may be by 32 */
    return index;
#else
    index = (index & 0x55555555) << 1 | (index >> 1 & 0x55555555);
    index = (index & 0x33333333) << 2 | (index >> 2 & 0x33333333);
    index = (index & 0x0f0f0f0f) << 4 | (index >> 4 & 0x0f0f0f0f);
    return (u32)((u64)zk_swap_bytes(index) >> (32 - count));
#endif
}

ZK_FN u32 zk_reversed_if(bool reverse, u32 index, u32 count)
{
    return reverse ? zk_reverse_bits(index, count) : index;
}

/* The logarithm of a constant up to 128, rounded up. */
#define ZK_SMALL_LOG(n)                                                                            \
    (((n) > 1) + ((n) > 2) + ((n) > 4) + ((n) > 8) + ((n) > 16) + ((n) > 32) + ((n) > 64))

#if !ZK_HOST
/* Whether every element of a matrix starts at a multiple of `bytes`. */
ZK_FN bool zk_grid_is_aligned(ZK_GLOBAL const u8 *memory, zk_grid grid, u32 bytes)
{
    return ((size_t)memory | grid.offset | grid.row_stride | grid.column_stride) % bytes == 0;
}
#endif

#endif
