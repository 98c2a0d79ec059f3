/* Part of field/limbs_ptx.h: the products and the accumulator, from its instructions. */
#ifndef ZK_FIELD_LIMBS_LANES_H
#define ZK_FIELD_LIMBS_LANES_H

#define ACC_CAN_CARRY_LIMBS 1

ZK_INLINE u32 word_product_high(u32 a, u32 b, u64 addend)
{
    limb pair[2] = {(u32)addend, (u32)(addend >> 32)};
    pair_add_product(pair, a, b, true);
    return pair[1];
}

/* The sum of two lanes. A product of limbs that starts at an even position goes to lane 0, and one
 * at an odd position to lane 1. So within a lane the products of a row do not overlap, and each
 * falls on an aligned pair of registers, as IMAD.WIDE needs. */
typedef struct {
    limb lane[2][2 * ZK_MAX_FIELD_WORDS + 2];
} accumulator;

ZK_INLINE void acc_start(accumulator *acc, const limb *value, u32 count)
{
    ZK_UNROLL
    for (u32 i = 0; i < 2 * ZK_MAX_FIELD_WORDS + 2; i++) {
        acc->lane[0][i] = i < count ? value[i] : 0;
        acc->lane[1][i] = 0;
    }
}

/* If the modulus ends in the limb 1, the factor that cancels a limb is its negative, and their sum
 * carries. With all ones added to the limbs that are to be cancelled, the factor is the complement
 * instead: the limbs end as all ones again, nothing carries, and what lies above them is the same.
 */
ZK_INLINE void acc_will_cancel(accumulator *acc, const limb *modulus, u32 count)
{
    ZK_UNROLL
    for (u32 i = 0; i < count; i++)
        acc->lane[1][i] = modulus[0] == 1 ? ~0u : 0;
}

/* Ends the chain over the odd (parity 1), and then the even limbs of a row of n, an even number.
 * If the sum fits, the odd chain cannot carry, and its top limb has room for the even one's. */
ZK_INLINE void acc_end_chain(accumulator *acc, u32 at, u32 parity, u32 n, bool fits)
{
    limb *top = &acc->lane[(at + (fits ? 1 : parity)) % 2][at + parity + n];
    if (parity == 0 || !fits)
        limb_take_carry(top);
}

ZK_INLINE void acc_add_row(accumulator *acc, u32 at, const limb *vector, u32 from, u32 n,
                           limb factor, bool fits)
{
    ZK_UNROLL
    for (u32 parity = 2; parity-- > 0;) {
        ZK_UNROLL
        for (u32 j = parity; j < n; j += 2)
            if (j >= from)
                pair_add_product(&acc->lane[(at + j) % 2][at + j], vector[j], factor, j < from + 2);
        if (from + 2 <= n + parity)
            acc_end_chain(acc, at, parity, n, fits);
    }
}

ZK_INLINE void acc_cancel_limb(accumulator *acc, u32 at, const limb *modulus, u32 n,
                               limb neg_inverse, bool fits)
{
    /* Gather limb `at` in its own lane. The carry goes on into the chain of the odd limbs. */
    limb carry;
    limb *low = &acc->lane[at % 2][at];
    *low = limb_add_first(*low, acc->lane[(at + 1) % 2][at], &carry);
    const limb factor = modulus[0] == 1 ? ~*low : *low * neg_inverse;

    const u32 from = modulus[0] == 1 ? 1 : 0;
    ZK_UNROLL
    for (u32 parity = 2; parity-- > 0;) {
        ZK_UNROLL
        for (u32 j = parity; j < n; j += 2)
            if (j >= from)
                pair_add_product(&acc->lane[(at + j) % 2][at + j], factor, modulus[j],
                                 j == 2 * from);
        acc_end_chain(acc, at, parity, n, fits);
    }
}

/* A limb is worth as much as itself times (1 + neg_inverse * modulus) / 2^32, one place higher.
 * That constant is below the modulus, and using it saves the product that finds the factor. */
ZK_INLINE void acc_carry_limb(accumulator *acc, u32 at, const limb *modulus, u32 n,
                              limb neg_inverse, bool fits)
{
    limb inverse[ZK_MAX_FIELD_WORDS];
    u64 sum = 1 + (u64)neg_inverse * modulus[0];
    ZK_UNROLL
    for (u32 j = 0; j < n; j++) {
        sum = (sum >> 32) + (j + 1 < n ? (u64)neg_inverse * modulus[j + 1] : 0);
        inverse[j] = (limb)sum;
    }

    limb carry;
    const limb low = limb_add_first(acc->lane[0][at], acc->lane[1][at], &carry);
    ZK_UNROLL
    for (u32 parity = 0; parity < 2; parity++) {
        ZK_UNROLL
        for (u32 j = parity; j < n; j += 2)
            pair_add_product(&acc->lane[(at + 1 + j) % 2][at + 1 + j], low, inverse[j], j == 1);
        acc_end_chain(acc, at + 1, parity, n, fits);
    }
}

ZK_INLINE void acc_read(limb *out, const accumulator *acc, u32 from, u32 count)
{
    ZK_ASSERT(bytes_are_zero(acc->lane[0] + from + count, acc->lane[1]) &&
              bytes_are_zero(acc->lane[1] + from + count, acc + 1));
    limb carry;
    out[0] = limb_add_first(acc->lane[0][from], acc->lane[1][from], &carry);
    ZK_UNROLL
    for (u32 i = 1; i < count; i++)
        out[i] = limb_add(acc->lane[0][from + i], acc->lane[1][from + i], &carry);
}

#endif
