/* Poseidon over fp in its optimized form: each round adds its constants after the S-boxes, and a
 * partial round has only one. hash/poseidon_shape.h describes the table. */
#ifndef ZK_HASH_POSEIDON_H
#define ZK_HASH_POSEIDON_H

#include "hash/poseidon_shape.h"

ZK_FN fp poseidon_sbox(fp x)
{
    return fp_mul(fp_sqr(fp_sqr(x)), x);
}

ZK_FN bool poseidon_round_is_full(zk_poseidon_shape shape, u32 round)
{
    return round < 4 || round >= 4 + shape.partial_rounds;
}

/* Permutes with any matrix and width. A partial round multiplies by a sparse matrix: a first row,
 * a first column, and ones on the rest of the diagonal. Only the first `lanes` elements of the
 * result are computed. `spare` is room for a second state. */
ZK_FN void poseidon_permute_sparse(fp *state, fp *spare, ZK_GLOBAL const fp *constants,
                                   zk_poseidon_shape shape, u32 lanes)
{
    const u32 t = shape.width;
    const u32 last_round = 7 + shape.partial_rounds;
    ZK_GLOBAL const fp *dense = constants + 8 * t + shape.partial_rounds;
    ZK_GLOBAL const fp *sparse = dense + 2 * t * t;

    ZK_ROLLED
    for (u32 i = 0; i < t; i++)
        state[i] = fp_add(state[i], *constants++);
    ZK_ROLLED
    for (u32 round = 0; round <= last_round; round++) {
        const bool full = poseidon_round_is_full(shape, round);
        fp *input = full ? spare : state;
        ZK_ROLLED
        for (u32 i = 0; i < (full ? t : 1); i++) {
            const fp power = poseidon_sbox(state[i]);
            input[i] = round == last_round ? power : fp_add(power, *constants++);
        }

        const fp x = input[0];
        ZK_GLOBAL const fp *entry = !full ? sparse : round == 3 ? dense + t * t : dense;
        ZK_ROLLED
        for (u32 i = 0; i < (!full ? 1 : round == last_round ? lanes : t); i++) {
            fp_sum sum = {{0}};
            ZK_ROLLED
            for (u32 j = 0; j < t; j++)
                fp_sum_add_product(&sum, *entry++, input[j]);
            state[i] = fp_sum_reduce(&sum);
        }
        if (!full) {
            ZK_ROLLED
            for (u32 i = 1; i < t; i++)
                state[i] = fp_add(state[i], fp_mul(*entry++, x));
            sparse = entry;
        }
    }
}

/* Permutes with M[i][j] = 1 / (i + j + t), for a constant t whose zk_poseidon_matrix_scale is not
 * 0. Times that scale the entries are single words, so that the whole matrix costs less than a
 * sparse one of field elements. The state is therefore held times a known factor, which changes
 * each round and which the table's constants carry. A partial round spends one product to give
 * the element that it raised the factor of the others. */
ZK_INLINE void poseidon_permute_scaled(fp *state, ZK_GLOBAL const fp *constants,
                                       zk_poseidon_shape shape, u32 t)
{
    const u32 last_round = 7 + shape.partial_rounds;
    ZK_GLOBAL const fp *factors = constants + 8 * t + shape.partial_rounds;
    u32 weights[2 * ZK_POSEIDON_MAX_SCALED_WIDTH - 1];
    ZK_UNROLL
    for (u32 k = 0; k < 2 * t - 1; k++)
        weights[k] = (u32)(zk_poseidon_matrix_scale(t) / (k + t));

    /* Indexed only by constants, so that it stays in registers. */
    fp s[ZK_POSEIDON_MAX_SCALED_WIDTH];
    ZK_UNROLL
    for (u32 i = 0; i < t; i++)
        s[i] = fp_add(state[i], *constants++);
    ZK_ROLLED
    for (u32 round = 0; round <= last_round; round++) {
        if (poseidon_round_is_full(shape, round)) {
            /* Rotating the state lets one copy of the S-box serve every element. */
            ZK_ROLLED
            for (u32 turn = 0; turn < t; turn++) {
                const fp power = poseidon_sbox(s[0]);
                ZK_UNROLL
                for (u32 i = 1; i < t; i++)
                    s[i - 1] = s[i];
                s[t - 1] = round == last_round ? power : fp_add(power, *constants++);
            }
        } else {
            s[0] = fp_add(fp_mul(*factors++, poseidon_sbox(s[0])), *constants++);
        }

        fp mixed[ZK_POSEIDON_MAX_SCALED_WIDTH];
        ZK_UNROLL
        for (u32 i = 0; i < t; i++)
            mixed[i] = fp_weighted_sum(s, weights + i, t);
        ZK_UNROLL
        for (u32 i = 0; i < t; i++)
            s[i] = mixed[i];
    }
    ZK_UNROLL
    for (u32 i = 0; i < t; i++)
        state[i] = s[i];
}

/* Hashes message `index`, or permutes state `index`, if the batch has one. `state` is room for one
 * state, and for a second unless the constant `scaled_width` selects poseidon_permute_scaled. */
ZK_INLINE void poseidon_run(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs,
                            ZK_GLOBAL const fp *table, zk_poseidon_batch batch, u64 index,
                            fp *state, u32 scaled_width)
{
    if (index >= batch.count)
        return;
    const zk_poseidon_shape shape = batch.shape;
    const u32 t = shape.width;
    const bool hashing = shape.length != 0;
    u32 left = hashing ? shape.length : t;
    u32 next = 0;
    inputs += index * batch.message_stride;

    state[0] = table[0];
    for (bool first = true; left > 0; first = false) {
        /* A block is added to the state, and a short one clears the elements after it. */
        ZK_ROLLED
        for (u32 i = hashing; i < t; i++) {
            fp value = fp_zero();
            if (left > 0) {
                value = fp_load(inputs, batch.inputs_at, next++, 0);
                value = first ? value : fp_add(value, state[i]);
                left--;
            }
            state[i] = value;
        }

        const u32 lanes = hashing && left == 0 ? shape.digest_lane + 1 : t;
        if (scaled_width) {
            poseidon_permute_scaled(state, table + 1, shape, scaled_width);
            ZK_ROLLED
            for (u32 i = 0; i < lanes; i++)
                state[i] = fp_mul(table[1 + 8 * t + 2 * shape.partial_rounds], state[i]);
        } else {
            poseidon_permute_sparse(state, state + t, table + 1, shape, lanes);
        }
    }

    const u32 outputs = hashing ? 1 : t;
    ZK_ROLLED
    for (u32 i = 0; i < outputs; i++)
        fp_store(results, batch.results_at, index * outputs + i,
                 state[hashing ? shape.digest_lane : i]);
}

#endif
