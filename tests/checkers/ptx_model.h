/* The instructions of field/limbs_ptx.h as host C, so that the accumulator which GPUs use is tested
 * without one. A carry must be taken in before the next chain starts: that is what `fits` promises.
 */
#ifndef TESTS_CHECKERS_PTX_MODEL_H
#define TESTS_CHECKERS_PTX_MODEL_H

#define LIMB_BITS 32
typedef u32 limb;

static u32 carry_flag, borrow_flag;

static inline limb add_with_flag(limb a, limb b, bool first)
{
    ZK_ASSERT(!first || carry_flag == 0);
    const u64 sum = (u64)a + b + carry_flag;
    carry_flag = (u32)(sum >> 32);
    return (limb)sum;
}

static inline limb limb_add_first(limb a, limb b, limb *unused)
{
    (void)unused;
    return add_with_flag(a, b, true);
}

static inline limb limb_add(limb a, limb b, limb *unused)
{
    (void)unused;
    return add_with_flag(a, b, false);
}

static inline limb limb_sub(limb a, limb b, limb *unused)
{
    (void)unused;
    const u64 difference = (u64)a - b - borrow_flag;
    borrow_flag = (u32)(difference >> 63);
    return (limb)difference;
}

static inline limb limb_sub_first(limb a, limb b, limb *unused)
{
    ZK_ASSERT(carry_flag == 0);
    borrow_flag = 0;
    return limb_sub(a, b, unused);
}

static inline void pair_add_product(limb *pair, limb a, limb b, bool first)
{
    pair[0] = add_with_flag(pair[0], a * b, first);
    pair[1] = add_with_flag(pair[1], (limb)((u64)a * b >> 32), false);
}

static inline void limb_take_carry(limb *top)
{
    *top = add_with_flag(*top, 0, false);
    ZK_ASSERT(carry_flag == 0);
}

#include "field/limbs_lanes.h"

#endif
