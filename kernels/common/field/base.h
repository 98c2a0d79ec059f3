/* What the kernels over vectors share. A prime field is its own base, so that one kernel serves
 * prime fields and extensions. */
#ifndef ZK_FIELD_BASE_H
#define ZK_FIELD_BASE_H

#if FP_DEGREE == 1
typedef fp base;
#define base_is_zero fp_is_zero
#define base_mul fp_mul
#define base_one fp_one
#define base_select fp_select
#define base_to_stored fp_to_stored
#define fp_scale fp_mul
#endif

/* Only wide elements gain by spreading a factor that is used often. */
#if FP_BITS <= 64
typedef fp fp_shared;
#define fp_share(b) (b)
#define fp_mul_shared(a, b) fp_mul(a, *(b))
#endif

/* Keeps arrays in a GPU's registers. With wide elements, or on a CPU, that would only make the
 * code slow to compile. */
#if ZK_PTX && FP_BITS <= 64
#define UNROLL_IF_NARROW ZK_UNROLL
#else
#define UNROLL_IF_NARROW ZK_ROLLED
#endif

/* Starts to bring an element into the cache. Its first use then need not wait so long. */
ZK_FN void prefetch_element(ZK_GLOBAL const void *element)
{
#if ZK_PTX
    __asm__ volatile("prefetch.global.L1 [%0];" ::"l"(element));
#else
    (void)element;
#endif
}

/* The same operand, with its elements taken as they are stored. */
ZK_FN zk_layout as_montgomery(zk_layout layout)
{
    layout.montgomery = true;
    return layout;
}

#endif
