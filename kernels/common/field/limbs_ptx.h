/* The instructions of field/limbs.h in PTX. The carry lives in the hardware flag, so the `carry`
 * arguments are unused, and every statement is volatile to keep a chain in order. */
#ifndef ZK_FIELD_LIMBS_PTX_H
#define ZK_FIELD_LIMBS_PTX_H

#include "dialect.h"

#define LIMB_BITS 32
typedef u32 limb;

ZK_INLINE limb limb_add_first(limb a, limb b, limb *carry)
{
    (void)carry;
    limb sum;
    __asm__ volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
    return sum;
}

ZK_INLINE limb limb_add(limb a, limb b, limb *carry)
{
    (void)carry;
    limb sum;
    __asm__ volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
    return sum;
}

ZK_INLINE limb limb_sub_first(limb a, limb b, limb *borrow)
{
    (void)borrow;
    limb difference;
    __asm__ volatile("sub.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
    return difference;
}

ZK_INLINE limb limb_sub(limb a, limb b, limb *borrow)
{
    (void)borrow;
    limb difference;
    __asm__ volatile("subc.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
    return difference;
}

/* pair += a * b, as a link of a carry chain. ptxas fuses the two halves into one IMAD.WIDE. In one
 * statement, a factor that equals pair[0] could share its register, and be overwritten. */
ZK_INLINE void pair_add_product(limb *pair, limb a, limb b, bool first)
{
    if (first)
        __asm__ volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(pair[0]) : "r"(a), "r"(b));
    else
        __asm__ volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(pair[0]) : "r"(a), "r"(b));
    __asm__ volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(pair[1]) : "r"(a), "r"(b));
}

/* Ends a carry chain in a limb that has room for the carry. */
ZK_INLINE void limb_take_carry(limb *top)
{
    __asm__ volatile("addc.u32 %0, %0, 0;" : "+r"(*top));
}

#include "field/limbs_lanes.h"

#endif
