/* The kernel dialect: one source text that compiles as CUDA, as OpenCL C 1.2 and as host C.
 * Only this header spells the vendors' qualifiers, indices and atomics.
 *
 *   ZK_FN       a small function; always inlined on a GPU, where arrays must stay in registers
 *   ZK_INLINE   a function that must be inlined everywhere, because its loops depend on it
 *   ZK_OUTLINE  a large function that is never inlined, which keeps the build short
 *   ZK_KERNEL   a kernel; always launched in groups of ZK_GROUP_SIZE work-items
 *   ZK_KERNEL_PACKED(n)   one whose registers must let n groups share a compute unit
 *   ZK_KERNEL_SIZED(size, n)   the same with groups of another size, and no zk_global_id
 *   ZK_GLOBAL, ZK_LOCAL, ZK_CONSTANT   what a pointer points to
 *   ZK_SHARED, ZK_TABLE   where a variable lives: in the group, or in constant memory
 *   zk_fence()  orders a work-item's accesses to global memory, as the whole device sees them
 *   zk_local_memory(argument)   the local memory that a launch has sized for a ZK_LOCAL argument,
 *               which may be more than a ZK_SHARED variable can have
 *
 * ZK_PTX is 1 where inline PTX is accepted, and ZK_HOST is 1 in host C. On a device,
 * ZK_CHEAP_CALLS is 1 if a call passes large arguments in registers. ZK_PTX_ARCH is the compute
 * capability that the PTX is for, such as 90, or 0 without PTX. ZK_FAST_FP64 is 1 where a product
 * of doubles costs about as much as one of words.
 */
#ifndef ZK_DIALECT_H
#define ZK_DIALECT_H

/* The group size on a GPU. An OpenCL device may be given a smaller power of two. */
#define ZK_MAX_GROUP_SIZE 128

#if defined(__CUDACC__)

typedef unsigned char u8;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef int i32;
typedef long long i64;

#define ZK_HOST 0
#define ZK_PTX 1
#ifdef __CUDA_ARCH__
#define ZK_PTX_ARCH (__CUDA_ARCH__ / 10)
#else
/* The host's pass over a user's file must declare every table that a card's pass may have. */
#define ZK_PTX_ARCH 90
#endif
#define ZK_CHEAP_CALLS 1
#define ZK_GROUP_SIZE ZK_MAX_GROUP_SIZE
#define ZK_INLINE static __device__ __forceinline__
#define ZK_OUTLINE static __device__ __noinline__ __attribute__((unused))
#define ZK_KERNEL extern "C" __global__ __launch_bounds__(ZK_GROUP_SIZE)
#define ZK_KERNEL_SIZED(size, groups) extern "C" __global__ __launch_bounds__(size, groups)
#define ZK_GLOBAL
#define ZK_LOCAL
#define ZK_CONSTANT
#define ZK_SHARED __shared__
#define ZK_TABLE static __constant__ const

extern __shared__ __align__(16) u8 zk_launch_memory[];

#define zk_local_memory(argument) ((void)(argument), zk_launch_memory)
#define zk_local_id() (threadIdx.x)
#define zk_group_id() (blockIdx.x)
#define zk_group_count() (gridDim.x)
#define zk_barrier() __syncthreads()
#define zk_atomic_add(address, value) atomicAdd(address, value)
#define zk_fence() __threadfence()
#define zk_atomic_add64(address, value) atomicAdd(address, value)
#define zk_atomic_min64(address, value) atomicMin(address, value)

#elif defined(__OPENCL_C_VERSION__)

/* The backend defines ZK_GROUP_SIZE, ZK_PTX_ARCH and ZK_CPU. */
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

typedef uchar u8;
typedef uint u32;
typedef ulong u64;
typedef int i32;
typedef long i64;

#define ZK_HOST 0
#define ZK_CHEAP_CALLS 0
#ifdef __NV_CL_C_VERSION
#define ZK_PTX 1
#else
#define ZK_PTX 0
#endif
#define ZK_INLINE static inline __attribute__((always_inline))
#define ZK_OUTLINE static __attribute__((noinline))
#define ZK_KERNEL ZK_KERNEL_SIZED(ZK_GROUP_SIZE, 1)
#define ZK_KERNEL_SIZED(size, groups) __kernel __attribute__((reqd_work_group_size(size, 1, 1)))
#define ZK_GLOBAL __global
#define ZK_LOCAL __local
#define ZK_CONSTANT __constant
#define ZK_SHARED __local
#define ZK_TABLE __constant

#define zk_local_memory(argument) ((__local u8 *)(argument))
#define zk_local_id() ((u32)get_local_id(0))
#define zk_group_id() ((u32)get_group_id(0))
#define zk_group_count() ((u32)get_num_groups(0))
#define zk_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define zk_atomic_add(address, value) atomic_add(address, value)
#if ZK_PTX
#define zk_fence() __asm__ volatile("membar.gl;" ::: "memory")
#else
#define zk_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif
#define zk_atomic_add64(address, value) atom_add(address, value)
#define zk_atomic_min64(address, value) atom_min(address, value)

#else

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int32_t i32;
typedef int64_t i64;

#define ZK_HOST 1
#define ZK_PTX 0
#define ZK_PTX_ARCH 0
#define ZK_INLINE static inline __attribute__((always_inline))
#define ZK_OUTLINE static __attribute__((noinline, unused))
#define ZK_GLOBAL
#define ZK_CONSTANT
#define ZK_TABLE static const

#endif

/* Of NVIDIA's cards, those for data centres: compute capabilities 6.0, 7.0 and so on to 10.0. */
#if (ZK_PTX_ARCH % 10 == 0 && ZK_PTX_ARCH >= 60 && ZK_PTX_ARCH <= 100) ||                          \
    (defined(cl_khr_fp64) && ZK_CPU)
#define ZK_FAST_FP64 1
#else
#define ZK_FAST_FP64 0
#endif
#if ZK_FAST_FP64 && defined(__OPENCL_C_VERSION__)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

/* For a word on which other work-items use atomics. A GPU moves it whole anyway, and quicker. */
#if defined(__OPENCL_C_VERSION__) && ZK_CPU
#define zk_atomic_load64(address) atom_add(address, (u64)0)
#define zk_atomic_store64(address, value) atom_xchg(address, value)
#else
#define zk_atomic_load64(address) (*(volatile ZK_GLOBAL const u64 *)(address))
#define zk_atomic_store64(address, value) (*(address) = (value))
#endif

/* Forced inlining makes a CPU's OpenCL compiler a hundred times slower, and gains nothing. */
#if ZK_PTX
#define ZK_FN ZK_INLINE
#else
#define ZK_FN static inline
#endif

#if ZK_HOST
#define ZK_UNROLL _Pragma("GCC unroll 32")
#define ZK_ROLLED
#define ZK_VECTOR_ALIGNED
#else
#define ZK_UNROLL _Pragma("unroll")
#define ZK_ROLLED _Pragma("unroll 1")
#define ZK_KERNEL_PACKED(groups) ZK_KERNEL_SIZED(ZK_GROUP_SIZE, groups)
/* Lets the compiler move a value with 16-byte loads and stores. */
#define ZK_VECTOR_ALIGNED __attribute__((aligned(16)))
/* A launch has fewer than 2^32 work-items. */
#define zk_global_id() (zk_group_id() * ZK_GROUP_SIZE + zk_local_id())
#define zk_global_size() (zk_group_count() * ZK_GROUP_SIZE)
#endif

#define ZK_PASTE_EXPANDED(a, b) a##b
#define ZK_PASTE(a, b) ZK_PASTE_EXPANDED(a, b)

ZK_FN u32 zk_min(u32 a, u32 b)
{
    return a < b ? a : b;
}

/* Starts to bring a word into a GPU's cache. */
ZK_FN void zk_prefetch(ZK_GLOBAL const u32 *word)
{
#if ZK_PTX
    __asm__ volatile("prefetch.global.L2 [%0];" : : "l"(word));
#else
    (void)word;
#endif
}

ZK_FN u32 zk_swap_bytes(u32 word)
{
#if ZK_PTX
    __asm__("prmt.b32 %0, %0, 0, 0x0123;" : "+r"(word));
    return word;
#else
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
#endif
}

#endif
