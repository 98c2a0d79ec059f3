/* Products of byte matrices on NVIDIA's tensor cores, where ZK_MMA is 1. The 32 work-items of a
 * warp must all make each call together. Whatever is built on these has a twin for other devices.
 *
 * A warp multiplies 16 rows by 8 columns. Work-item 4g + q holds, four bytes to a word:
 *
 *   a[0], a[1]   bytes 4q to 4q + 3 of rows g and g + 8      a[2], a[3]   the same, 16 bytes on
 *   b[0]         bytes 4q to 4q + 3 of column g              b[1]         the same, 16 bytes on
 *   sums[0], sums[1]   row g at columns 2q and 2q + 1        sums[2], sums[3]   row g + 8 there
 */
#ifndef ZK_WARP_MMA_H
#define ZK_WARP_MMA_H

#include "dialect.h"

#define ZK_WARP_SIZE 32

#if ZK_PTX && ZK_PTX_ARCH >= 75 && ZK_GROUP_SIZE % ZK_WARP_SIZE == 0
#define ZK_MMA 1

ZK_INLINE u32 zk_lane(void)
{
    return zk_local_id() % ZK_WARP_SIZE;
}

/* Orders the warp's accesses to local memory. */
ZK_INLINE void zk_warp_barrier(void)
{
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

ZK_INLINE u32 zk_local_address(ZK_LOCAL const void *pointer)
{
#ifdef __CUDACC__
    return (u32)__cvta_generic_to_shared(pointer);
#else
    return (u32)(size_t)pointer;
#endif
}

/* Loads a[0] and a[1] from local memory. Lane i, up to 15, points to the 16 aligned bytes of row i.
 */
ZK_INLINE void zk_mma_load_16(u32 *a, ZK_LOCAL const void *row)
{
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                     : "=r"(a[0]), "=r"(a[1])
                     : "r"(zk_local_address(row))
                     : "memory");
}

/* Loads all of a. Lane 16 + i points to the next 16 bytes of row i. */
ZK_INLINE void zk_mma_load_32(u32 *a, ZK_LOCAL const void *row)
{
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                     : "r"(zk_local_address(row))
                     : "memory");
}

/* sums += a * b, over 16 unsigned bytes: a has two words, and b one. */
ZK_INLINE void zk_mma_16(u32 *sums, const u32 *a, const u32 *b)
{
#if ZK_PTX_ARCH >= 80
    __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
                     : "r"(a[0]), "r"(a[1]), "r"(b[0]));
#else
    ZK_UNROLL
    for (u32 i = 0; i < 2; i++)
        __asm__ volatile("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 "
                         "{%0, %1}, {%2}, {%3}, {%0, %1};"
                         : "+r"(sums[2 * i]), "+r"(sums[2 * i + 1])
                         : "r"(a[i]), "r"(b[0]));
#endif
}

/* The same over 32 bytes: a has four words, and b two. */
ZK_INLINE void zk_mma_32(u32 *sums, const u32 *a, const u32 *b)
{
#if ZK_PTX_ARCH >= 80
    __asm__ volatile("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
    zk_mma_16(sums, a, b);
    zk_mma_16(sums, a + 2, b + 1);
#endif
}

#else
#define ZK_MMA 0
#endif

#endif
