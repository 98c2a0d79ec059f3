/* Part of field/many_words.h: products with a factor that is constant, or used several times.
 *
 * Half the work of a product is to divide it by R, one word at a time. A factor b that is *spread*
 * has had most of that done beforehand: beside b itself, it has copies divided by powers of 2^32.
 * The top `steps` words of the other factor multiply b. Each run of steps - 1 words below them
 * multiplies the copy that makes it line up with those. The sum then needs only `steps` divisions,
 * and spreading takes the other FIELD_WORDS - steps. Fewer steps mean more copies.
 *
 * `steps` is a constant from 2 to FIELD_WORDS. The copies do not depend on the size of a limb.
 */
#ifndef ZK_SPREAD_COPIES
#define ZK_SPREAD_COPIES(words, steps) (1 + ((words)-2) / ((steps)-1))
#define SHARED_STEPS 4 /* with fewer, adding up the copies costs what it saves */
#define LIMB_WORDS (LIMB_BITS / 32)
/* A call on a GPU would have to pass the copies in memory. */
#if ZK_PTX
#define SPREAD_PRODUCT ZK_INLINE
#else
#define SPREAD_PRODUCT ZK_OUTLINE
#endif
#endif

/* The lowest word of the run that multiplies a copy. The run ends where the one before starts. */
ZK_INLINE u32 F(run_start)(u32 copy, u32 steps)
{
    return FIELD_WORDS - zk_min(steps + copy * (steps - 1), FIELD_WORDS);
}

/* a / 2^(32 * words), which is below p + a / 2^32. */
ZK_INLINE FIELD F(shift_down)(FIELD a, u32 words)
{
    const u32 padding = words % LIMB_WORDS; /* makes that a whole number of limbs */
    const u32 count = (words + padding) / LIMB_WORDS;
    limb padded[FIELD_LIMBS + 1];
    ZK_UNROLL
    for (u32 i = 0; i <= FIELD_LIMBS; i++)
        padded[i] = limbs_shifted(a.limbs, FIELD_LIMBS, 32 * padding, i);

    accumulator acc;
    F(start_reduction)(&acc, padded, FIELD_LIMBS + 1, count);
    ZK_UNROLL
    for (u32 i = 0; i < count; i++)
        F(reduce_limb)(&acc, i, count, true);
    acc_read(a.limbs, &acc, count, FIELD_LIMBS);
    ZK_ASSERT(F(is_below)(a, 2));
    return a;
}

/* Fills ZK_SPREAD_COPIES(FIELD_WORDS, steps) copies. */
ZK_INLINE void F(spread)(FIELD *copies, FIELD b, u32 steps)
{
    copies[0] = b;
    ZK_UNROLL
    for (u32 j = 1; j < ZK_SPREAD_COPIES(FIELD_WORDS, steps); j++)
        copies[j] =
            F(shift_down)(copies[j - 1], F(run_start)(j - 1, steps) - F(run_start)(j, steps));
}

/* a * b / R, for the same a and b as F(mul) takes. The runs are a word shorter than the division,
 * so each adds only p / 2^32 to that function's bound. The running sum is below b + count * p. */
ZK_INLINE FIELD F(mul_spread)(FIELD a, const FIELD *copies, u32 steps)
{
    const u32 count = ZK_SPREAD_COPIES(FIELD_WORDS, steps);
    const bool fits = FIELD_HEADROOM >= count + 2;
    const u32 padding = steps % LIMB_WORDS;
    const u32 limbs = (steps + padding) / LIMB_WORDS;

    accumulator acc;
    F(start_reduction)(&acc, a.limbs, 0, limbs);
    ZK_UNROLL
    for (u32 at = 0; at < limbs; at++) {
        ZK_UNROLL
        for (u32 j = 0; j < count; j++) {
            const u32 start = F(run_start)(j, steps);
            const u32 end = j == 0 ? FIELD_WORDS : F(run_start)(j - 1, steps);
            limb factor = 0;
            ZK_UNROLL
            for (u32 k = at * LIMB_WORDS; k < (at + 1) * LIMB_WORDS; k++)
                if (k >= padding && start + k < end + padding)
                    factor |= (limb)a.word[start + k - padding] << (32 * (k % LIMB_WORDS));
            if (start + at * LIMB_WORDS < end + padding)
                acc_add_row(&acc, at, copies[j].limbs, 0, FIELD_LIMBS, factor, fits);
        }
        F(reduce_limb)(&acc, at, limbs, fits);
    }
    return F(read_product)(&acc, limbs);
}

/* A factor that is spread for two or three products. */
typedef struct {
    FIELD copy[ZK_SPREAD_COPIES(FIELD_WORDS, SHARED_STEPS)];
} F(shared);

SPREAD_PRODUCT F(shared) F(share)(FIELD b)
{
    F(shared) shared;
    F(spread)(shared.copy, b, SHARED_STEPS);
    return shared;
}

SPREAD_PRODUCT FIELD F(mul_shared)(FIELD a, const F(shared) * b)
{
    return F(mul_spread)(a, b->copy, SHARED_STEPS);
}
