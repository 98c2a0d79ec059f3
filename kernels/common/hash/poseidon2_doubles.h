/* Part of hash/poseidon2.h: the form for a 31-bit field where FP64 is fast, with the exponent 3
 * or 7.
 *
 * Terms are whole numbers in doubles, so the linear layers need no reductions. A product a * b is
 * reduced by subtracting q * p: the quotient q comes from the doubles, and the remainder, which
 * fits a word, from the low words alone.
 *
 * Such products do not divide by R, and the internal layer here omits its scale. So the state is
 * a known multiple of the true one, which changes from round to round, and the constants follow.
 *
 *   POSEIDON2_CONSTANTS     those of the S-boxes lie between 0.502p and 1.502p
 *   POSEIDON2_FACTORS       for each partial round, what gives its S-box's result the multiple of
 *                           the other cells; and last, what leads back to Montgomery form
 *   POSEIDON2_RATIOS        each factor over p
 *   POSEIDON2_ROOT_INVERSE  1 / sqrt(p)
 *   POSEIDON2_DIAGONAL      integers below p / 2 in size, with at most 12 significant bits; the
 *                           first is -2
 */
#include "hash/poseidon2_whole.h"

typedef whole P2(term);

ZK_TABLE u32 P2(factors)[] = {POSEIDON2_FACTORS};
ZK_TABLE double P2(ratios)[] = {POSEIDON2_RATIOS};

ZK_INLINE whole P2(add)(whole a, whole b)
{
    return a + b;
}

ZK_INLINE whole P2(add_multiple)(whole a, u32 k, whole b)
{
    return whole_multiply_add(b, (double)k, a);
}

#include "hash/poseidon2_external.h"

ZK_INLINE u32 P2(modulus)(void)
{
    return P2_CELL(modulus)().word[0];
}

/* a * b + addend - quotient * p, which must fit a word. Nothing may be negative. */
ZK_INLINE u32 P2(remainder)(u32 a, u32 b, u32 addend, whole quotient)
{
    return word_multiply_add(whole_low_word(quotient), 0 - P2(modulus)(),
                             word_multiply_add(a, b, addend));
}

#ifdef ZK_CHECK_BOUNDS
/* The remainder is far below 2^63, so arithmetic modulo 2^64 finds it. */
ZK_FN bool P2(remainder_fits)(whole a, whole b, u32 addend, whole quotient)
{
    return a >= 0 && b >= 0 &&
           ((u64)a * (u64)b + addend - (u64)quotient * P2(modulus)()) >> 32 == 0;
}
#endif

/* a * b + addend, reduced to the addend plus or minus (1/2 + e)p. The quotient is off by a part in
 * 2^50 before it is rounded. So e < 2^-5 for two terms below 2^38, and e < 2^-11 if one is below
 * 2^32. Each factor is divided by sqrt(p), since 1 / (p * unit) may be too large for a double. */
ZK_INLINE u32 P2(product)(whole a, whole b, u32 addend)
{
    ZK_ASSERT(a < 0x1p38 && b < 0x1p38);
    const double shrink = POSEIDON2_ROOT_INVERSE * WHOLE_INVERSE_ROOT_OF_UNIT;
    ZK_ASSERT(P2(remainder_fits)(a, b, addend, whole_nearest(a * shrink, b * shrink, 0)));
    return P2(remainder)(whole_low_word(a), whole_low_word(b), addend,
                         whole_nearest(a * shrink, b * shrink, 0));
}

/* The same for a term below 2^38 and one of the factors. */
ZK_INLINE u32 P2(times_factor)(whole x, u32 index, u32 addend)
{
    ZK_ASSERT(x < 0x1p38);
    ZK_ASSERT(
        P2(remainder_fits)(x, P2(factors)[index], addend, whole_nearest(x, P2(ratios)[index], 0)));
    return P2(remainder)(whole_low_word(x), P2(factors)[index], addend,
                         whole_nearest(x, P2(ratios)[index], 0));
}

ZK_INLINE whole P2(enter)(POSEIDON2_CELL x, POSEIDON2_CELL addend)
{
    return whole_of_word(x.word[0] + addend.word[0]);
}

ZK_INLINE POSEIDON2_CELL P2(leave)(whole x)
{
    return P2_CELL(from_below_2p)(P2(times_factor)(x, POSEIDON2_PARTIAL_ROUNDS, P2(modulus)()));
}

/* Takes a term from 0 to 2^38, and gives one from 0 to 2.003p < 2^32. */
ZK_INLINE whole P2(sbox)(whole x, POSEIDON2_CELL addend)
{
    whole cofactor = whole_of_word(P2(product)(x, x, P2(modulus)()));
    if (POSEIDON2_EXPONENT == 7) {
        const whole cube = whole_of_word(P2(product)(x, cofactor, P2(modulus)()));
        cofactor = whole_of_word(P2(product)(cube, cube, P2(modulus)()));
    }
    return whole_of_word(P2(product)(x, cofactor, addend.word[0]));
}

/* The same element, from (center - 0.501)p to (center + 0.501)p. Takes any x below 2^70 in size. */
ZK_INLINE whole P2(reduce)(whole x, u32 center)
{
    ZK_ASSERT(x > -0x1p70 && x < 0x1p70);
    const double p = P2(modulus)();
    return whole_multiply_add(whole_nearest(x, 1 / p, center ? -whole_of_word(center) : 0), -p, x);
}

/* For how many rounds a reduced cell stays below 2^53, if each multiplies it by `entry` and adds a
 * sum below 2^34. If not even for one, its product is reduced instead, which is exact since the
 * entry has few significant bits. */
ZK_INLINE u32 P2(rounds_unreduced)(i32 entry)
{
    const i32 size = entry < 0 ? -entry : entry;
    return size <= 1 << 5 ? 4 : size <= 1 << 11 ? 2 : size <= 1 << 22 ? 1 : 0;
}

/* One partial round, whose number is `phase` modulo 4. Cell 0 is never negative; the others may be.
 * Their sum is taken after the reductions that are due, when each is below 2^46. */
ZK_INLINE void P2(partial_round)(whole *s, u32 round, u32 phase, u32 addend)
{
    const i32 diagonal[POSEIDON2_CELLS] = {POSEIDON2_DIAGONAL};
    whole others = 0;
    ZK_UNROLL
    for (u32 i = 1; i < POSEIDON2_CELLS; i++) {
        const u32 period = P2(rounds_unreduced)(diagonal[i]);
        ZK_ASSERT(s[i] > -0x1p53 && s[i] < 0x1p53);
        if (period > 0 && phase % period == 0)
            s[i] = P2(reduce)(s[i], 0);
        ZK_ASSERT(s[i] > -0x1p46 && s[i] < 0x1p46);
        others = i == 1 ? s[i] : others + s[i];
    }
    others = P2(reduce)(others, 3);

    const whole power = P2(sbox)(s[0], P2_CELL(modulus)());
    const whole first = whole_of_word(P2(times_factor)(power, round, addend));
    const whole sum = others + first;
    ZK_ASSERT(others >= first && sum < 0x1p34);
    s[0] = others - first;
    ZK_UNROLL
    for (u32 i = 1; i < POSEIDON2_CELLS; i++)
        s[i] = P2(rounds_unreduced)(diagonal[i]) > 0
                   ? whole_multiply_add(s[i], (double)diagonal[i], sum)
                   : P2(reduce)(s[i] * diagonal[i], 0) + sum;
}

ZK_INLINE void P2(partial_rounds)(whole *s, ZK_CONSTANT const u32 *constants)
{
    ZK_ROLLED
    for (u32 round = 0; round < POSEIDON2_PARTIAL_ROUNDS; round += 4) {
        ZK_UNROLL
        for (u32 phase = 0; phase < 4; phase++) {
            if (phase == POSEIDON2_PARTIAL_ROUNDS % 4 && phase > 0 &&
                round + phase == POSEIDON2_PARTIAL_ROUNDS)
                break;
            P2(partial_round)(s, round + phase, phase, constants[round + phase]);
        }
    }
    ZK_UNROLL
    for (u32 i = 1; i < POSEIDON2_CELLS; i++)
        s[i] = P2(reduce)(s[i], 1);
}
