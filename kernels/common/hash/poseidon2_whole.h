/* Whole numbers below 2^53 in doubles: the leaves of hash/poseidon2_doubles.h.
 *
 * NVIDIA's GPUs take subnormal numbers at full speed, so there the unit is the least of them,
 * 2^-1074. A number that is not negative then has the bits of the same 64-bit integer, and every
 * product rounds to a whole number by itself. Elsewhere the unit is 1.
 */
#ifndef ZK_HASH_POSEIDON2_WHOLE_H
#define ZK_HASH_POSEIDON2_WHOLE_H

#include "dialect.h"

typedef double whole;

#if ZK_PTX

#define WHOLE_INVERSE_ROOT_OF_UNIT 0x1p537
#define whole_multiply_add fma

ZK_INLINE whole whole_of_word(u32 word)
{
    whole x;
    __asm__("mov.b64 %0, {%1, 0};" : "=d"(x) : "r"(word));
    return x;
}

/* x modulo 2^32, if x is not negative. */
ZK_INLINE u32 whole_low_word(whole x)
{
    u32 low;
    __asm__("{ .reg .b32 high; mov.b64 {%0, high}, %1; }" : "=r"(low) : "d"(x));
    return low;
}

/* The whole number nearest to a * b + c. It is fused even where c is 0, because ptxas 13.0 takes
 * the low word of a bare product of doubles for a product of words, and regroups its factors. */
ZK_INLINE whole whole_nearest(double a, double b, whole c)
{
    return fma(a, b, c);
}

/* a * b + c, which the compiler may not regroup into sums that need more registers. */
ZK_INLINE u32 word_multiply_add(u32 a, u32 b, u32 c)
{
    __asm__("mad.lo.u32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
    return c;
}

#else

#define WHOLE_INVERSE_ROOT_OF_UNIT 1.0
#define whole_multiply_add __builtin_fma /* PoCL's fma() is several times slower */

ZK_INLINE whole whole_of_word(u32 word)
{
    return word;
}

ZK_INLINE u32 whole_low_word(whole x)
{
    return (u32)(i64)x;
}

ZK_INLINE whole whole_nearest(double a, double b, whole c)
{
    const double shift = 0x1.8p52; /* at which doubles are 1 apart */
    return whole_multiply_add(a, b, c + shift) - shift;
}

ZK_INLINE u32 word_multiply_add(u32 a, u32 b, u32 c)
{
    return a * b + c;
}

#endif

#endif
