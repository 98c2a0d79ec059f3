/* Signed digits of scalars.
 *
 * Inside kernels a scalar is an integer in two's complement, of ZK_SCALAR_WORDS words. Booth's
 * recoding cuts it at any bit positions into digits that do not depend on each other: the digit of
 * the bits [start, start + width) is those bits as a signed number, plus the bit below them. Its
 * magnitude is at most 2^(width - 1), and the scalar is the sum of digit * 2^start.
 */
#ifndef ZK_CURVE_DIGITS_H
#define ZK_CURVE_DIGITS_H

#include "dialect.h"

enum { ZK_SCALAR_WORDS = 9, ZK_MAX_WINDOW = 23 };

/* What becomes of a scalar on its way in. All but the first are for bases in the subgroup; see
 * curve/recode.h. */
enum { ZK_SCALARS_AS_GIVEN, ZK_SCALARS_FOLDED, ZK_SCALARS_SPLIT };

/* The digit at `start`, of a scalar whose words lie `pitch` apart. start + width is at most 257. */
ZK_FN i32 scalar_digit(ZK_GLOBAL const u32 *scalar, u32 pitch, u32 start, u32 width)
{
    const u32 from = start ? start - 1 : 0;
    const u32 word = from / 32;
    const u64 bits = scalar[word * pitch] | (u64)scalar[(word + 1) * pitch] << 32;
    const u32 with_bit_below = (u32)(bits >> (from % 32)) << (start == 0);
    const i32 extended = (i32)(with_bit_below << (31 - width)) >> (31 - width);
    return (extended + 1) >> 1;
}

ZK_FN u32 digit_magnitude(i32 digit)
{
    return (u32)(digit < 0 ? -digit : digit);
}

#endif
