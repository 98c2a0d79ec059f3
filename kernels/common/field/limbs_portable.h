/* The leaves of field/limbs.h in plain C, with 64-bit limbs where the compiler has 128-bit
 * integers. */
#ifndef ZK_FIELD_LIMBS_PORTABLE_H
#define ZK_FIELD_LIMBS_PORTABLE_H

#include "field/bounds.h"

#define ACC_CAN_CARRY_LIMBS 0

#ifdef __SIZEOF_INT128__
#define LIMB_BITS 64
typedef u64 limb;
typedef unsigned __int128 double_limb;
#else
#define LIMB_BITS 32
typedef u32 limb;
typedef u64 double_limb;
#endif

ZK_INLINE limb limb_add(limb a, limb b, limb *carry)
{
    const double_limb sum = (double_limb)a + b + *carry;
    *carry = (limb)(sum >> LIMB_BITS);
    return (limb)sum;
}

ZK_INLINE limb limb_add_first(limb a, limb b, limb *carry)
{
    *carry = 0;
    return limb_add(a, b, carry);
}

ZK_INLINE limb limb_sub(limb a, limb b, limb *borrow)
{
    const double_limb difference = (double_limb)a - b - *borrow;
    *borrow = (limb)(difference >> LIMB_BITS) & 1;
    return (limb)difference;
}

ZK_INLINE limb limb_sub_first(limb a, limb b, limb *borrow)
{
    *borrow = 0;
    return limb_sub(a, b, borrow);
}

ZK_INLINE u32 word_product_high(u32 a, u32 b, u64 addend)
{
    ZK_ASSERT((u64)a * b <= ~addend);
    return (u32)(((u64)a * b + addend) >> 32);
}

typedef struct {
    limb at[2 * ZK_MAX_FIELD_WORDS * 32 / LIMB_BITS + 2];
} accumulator;

ZK_INLINE void acc_start(accumulator *acc, const limb *value, u32 count)
{
    ZK_UNROLL
    for (u32 i = 0; i < sizeof acc->at / sizeof(limb); i++)
        acc->at[i] = i < count ? value[i] : 0;
}

ZK_INLINE void acc_will_cancel(accumulator *acc, const limb *modulus, u32 count)
{
    (void)acc, (void)modulus, (void)count;
}

ZK_INLINE void acc_add_row(accumulator *acc, u32 at, const limb *vector, u32 from, u32 n,
                           limb factor, bool fits)
{
    limb high = 0;
    ZK_UNROLL
    for (u32 j = 0; j < n; j++) {
        if (j < from)
            continue;
        const double_limb sum = (double_limb)vector[j] * factor + acc->at[at + j] + high;
        acc->at[at + j] = (limb)sum;
        high = (limb)(sum >> LIMB_BITS);
    }
    limb carry;
    acc->at[at + n] = limb_add_first(acc->at[at + n], high, &carry);
    ZK_ASSERT(!fits || carry == 0);
    if (!fits)
        acc->at[at + n + 1] += carry;
}

ZK_INLINE void acc_cancel_limb(accumulator *acc, u32 at, const limb *modulus, u32 n,
                               limb neg_inverse, bool fits)
{
    acc_add_row(acc, at, modulus, 0, n, acc->at[at] * neg_inverse, fits);
}

ZK_INLINE void acc_read(limb *out, const accumulator *acc, u32 from, u32 count)
{
    ZK_ASSERT(bytes_are_zero(acc, acc->at + from) &&
              bytes_are_zero(acc->at + from + count, acc + 1));
    ZK_UNROLL
    for (u32 i = 0; i < count; i++)
        out[i] = acc->at[from + i];
}

#endif
