/* The prover of a sumcheck, as one kernel that is both CUDA and OpenCL C. It draws each round's
 * challenge from zkiln's challenger, so the rounds need no trip to the host. */
#include "sp1_duplex_koalabear/instance.h"

#include "challenger/challenger.h"

/* Launch:  one work-item.
 * Takes:   the 2^rounds values of a multilinear polynomial, in Montgomery form, and destroys them.
 * Writes:  for each round, the plain sums of the values with the top variable at 0 and at 1. */
ZK_KERNEL void sumcheck(ZK_GLOBAL zk_challenger *transcript, ZK_GLOBAL element *values,
                        ZK_GLOBAL element *sums, u32 rounds)
{
    zk_challenger state = *transcript;
    for (u32 round = 0; round < rounds; round++) {
        const u32 count = 1u << (rounds - 1 - round);
        for (u32 side = 0; side < 2; side++) {
            element sum = element_zero();
            for (u32 i = 0; i < count; i++)
                sum = element_add(sum, values[side * count + i]);
            challenger_observe(&state, sum);
            sums[2 * round + side] = element_to_plain(sum);
        }
        const element challenge = challenger_sample(&state);
        for (u32 i = 0; i < count; i++) {
            const element slope = element_sub(values[count + i], values[i]);
            values[i] = element_add(values[i], element_mul(challenge, slope));
        }
    }
    *transcript = state;
}
