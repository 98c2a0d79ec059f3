/* Poseidon over fp, as the layers of hash/poseidon_shape.h. */
#ifndef ZK_HASH_POSEIDON_H
#define ZK_HASH_POSEIDON_H

#include "field/dots.h"
#include "hash/poseidon_shape.h"

/* The rows of a matrix that share each load of a term. */
#ifndef POSEIDON_ROWS
#define POSEIDON_ROWS 2
#endif

typedef struct {
    fp_warp warp;
    ZK_GLOBAL const fp *addends;
    ZK_GLOBAL const fp_coefficient *coefficients;
    /* Room for a state in each form, and the constant count of its elements. */
    fp *state;
    fp_term *terms;
    u32 room;
} poseidon_work;

/* x^(exponent - 1), for a finished dot. */
ZK_FN fp poseidon_even_power(fp_warp warp, fp x, u32 exponent)
{
    /* With p < R / 2.2, the loose x^2, x^4 and x^5 stay below 2p. */
    if (exponent == 5 && fp_modulus().word[FP_WORDS - 1] < 0x74000000)
        return fp_loose_sqr(warp, fp_loose_sqr(warp, x));

    x = fp_tighten(x);
    u32 bit = 1;
    while (exponent / 2 >= bit)
        bit *= 2;
    fp power = x;
    ZK_ROLLED
    while ((bit /= 2) > 0) {
        power = fp_sqr(power);
        if ((exponent - 1) & bit)
            power = fp_mul(power, x);
    }
    return power;
}

/* Takes state[0] and terms[1] to terms[t - 1] through all partial rounds but the last. Those terms
 * are a ring, in which each w' replaces the oldest: the matrix EXIT knows where they end up. */
ZK_INLINE void poseidon_recur(poseidon_work work, zk_poseidon_shape shape,
                              ZK_GLOBAL const fp *addends)
{
    const u32 t = shape.width;
    ZK_GLOBAL const fp_coefficient *pairs = work.coefficients + ZK_POSEIDON_RECURRENCE;
    fp x = work.state[0];
    u32 newest = 1;
    ZK_ROLLED
    for (u32 round = 0; round + 1 < shape.partial_rounds; round++) {
        const fp power = poseidon_even_power(work.warp, x, shape.exponent);
        fp_dot x_dot, w_dot;
        fp_dot_start(&x_dot);
        fp_dot_start(&w_dot);
        fp_dot_add_product(work.warp, &x_dot, pairs, power, x);
        fp_dot_add(&x_dot, pairs + 2, work.terms[newest]);
        fp_dot_add(&w_dot, pairs + 3, work.terms[newest]);
        FP_DOT_LOOP
        for (u32 i = 2; i < t; i++) {
            newest = newest + 1 < t ? newest + 1 : 1;
            const fp_term w = work.terms[newest];
            fp_dot_add(&x_dot, pairs + 2 * i, w);
            fp_dot_add(&w_dot, pairs + 2 * i + 1, w);
        }
        x = fp_dot_finish(work.warp, &x_dot, work.room + 1, addends[round]);
        work.terms[newest] = fp_term_of(work.warp, fp_dot_finish(work.warp, &w_dot, work.room, x));
    }
    work.state[0] = x;
}

/* Elements `from` to `to` - 1 of matrix * terms + addends. */
ZK_INLINE void poseidon_mix(poseidon_work work, ZK_GLOBAL const fp_coefficient *matrix,
                            ZK_GLOBAL const fp *addends, u32 t, u32 from, u32 to)
{
    ZK_ROLLED
    for (u32 i = from; i < to; i += POSEIDON_ROWS) {
        fp_dot dots[POSEIDON_ROWS];
        ZK_UNROLL
        for (u32 k = 0; k < POSEIDON_ROWS; k++)
            fp_dot_start(&dots[k]);
        FP_DOT_LOOP
        for (u32 j = 0; j < t; j++) {
            const fp_term term = work.terms[j];
            ZK_UNROLL
            for (u32 k = 0; k < POSEIDON_ROWS; k++)
                if (k == 0 || i + k < to)
                    fp_dot_add(&dots[k], matrix + (i + k) * t + j, term);
        }
        ZK_UNROLL
        for (u32 k = 0; k < POSEIDON_ROWS; k++)
            if (k == 0 || i + k < to)
                work.state[i + k] = fp_dot_finish(work.warp, &dots[k], work.room, addends[i + k]);
    }
}

/* Permutes the state, but for its first constants. Of the result, which is loose, only elements
 * `from` to `to` - 1 are computed. */
ZK_INLINE void poseidon_permute(poseidon_work work, zk_poseidon_shape shape, u32 from, u32 to)
{
    const u32 t = shape.width;
    const u32 middle = shape.half_rounds;
    const u32 partial_layers = shape.recurrent ? 1 : shape.partial_rounds;
    const u32 last = 2 * middle + partial_layers - 1;
    ZK_GLOBAL const fp *addends = work.addends + 1 + t;
    ZK_ROLLED
    for (u32 layer = 0; layer <= last; layer++, addends += t) {
        const u32 sboxes = layer >= middle && layer < middle + partial_layers ? 1 : t;
        ZK_ROLLED
        for (u32 i = t; i-- > 0;) {
            if (i == 0 && shape.recurrent && layer == middle) {
                poseidon_recur(work, shape, addends);
                addends += shape.partial_rounds - 1;
            }
            fp x = work.state[i];
            if (i < sboxes)
                x = fp_loose_mul(work.warp, poseidon_even_power(work.warp, x, shape.exponent), x);
            work.terms[i] = fp_term_of(work.warp, x);
        }

        const u32 matrix = !shape.recurrent      ? ZK_POSEIDON_MDS
                           : layer + 1 == middle ? ZK_POSEIDON_ENTRY
                           : layer == middle     ? ZK_POSEIDON_EXIT
                                                 : ZK_POSEIDON_MDS;
        poseidon_mix(work, work.coefficients + zk_poseidon_matrix_start(t, matrix), addends, t,
                     layer == last ? from : 0, layer == last ? to : t);
    }
}

/* Hashes message `index`, or permutes state `index`. Past the end of the batch, a work-item only
 * helps the others of its warp. */
ZK_INLINE void poseidon_run(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs, poseidon_work work,
                            zk_poseidon_batch batch, u64 index)
{
    if (index - index % FP_DOT_LANES >= batch.count)
        return;
    const bool active = index < batch.count;
    const zk_poseidon_shape shape = batch.shape;
    const u32 t = shape.width;
    const bool hashing = shape.length != 0;
    const u32 length = hashing ? shape.length : t;
    const u32 from = hashing ? shape.digest_lane : 0;
    const u32 to = hashing ? from + 1 : t;

    for (u32 next = 0; next < length;) {
        /* A block is added to the state, and a short one clears the elements after it. */
        const bool first = next == 0;
        ZK_ROLLED
        for (u32 i = 0; i < t; i++) {
            fp value = first ? fp_zero() : fp_tighten(work.state[i]);
            if (hashing && i == 0)
                value = first ? work.addends[0] : value;
            else if (next++ < length && active)
                value = fp_add(value, fp_load(inputs + index * batch.message_stride,
                                              batch.inputs_at, next - 1, 0));
            else
                value = fp_zero();
            work.state[i] = fp_add(value, work.addends[1 + i]);
        }
        poseidon_permute(work, shape, next < length ? 0 : from, next < length ? t : to);
    }

    ZK_ROLLED
    for (u32 i = from; active && i < to; i++)
        fp_store(results, batch.results_at, index * (to - from) + i - from,
                 fp_tighten(work.state[i]));
}

#endif
