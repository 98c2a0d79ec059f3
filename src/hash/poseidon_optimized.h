/* Part of host_poseidon.c: between plain constants and the optimized table of ICICLE and neptune.
 * No kernel runs that form; it is only read and written.
 *
 * With round constants C and the matrix M, its constants K are added after the S-boxes instead of
 * before, and a partial round has just one.
 */
#ifndef ZK_HASH_POSEIDON_OPTIMIZED_H
#define ZK_HASH_POSEIDON_OPTIMIZED_H

#include "src/hash/matrix.h"
#include "src/hash/poseidon_field.h"

static bool is_partial(zk_poseidon_shape shape, u32 round)
{
    return round >= shape.half_rounds && round < shape.half_rounds + shape.partial_rounds;
}

/* Where K holds what is added after the S-boxes of a round; for the last, where K ends. */
static u32 optimized_constants_after(zk_poseidon_shape shape, u32 round)
{
    const u32 partial = zk_min(round - zk_min(round, shape.half_rounds), shape.partial_rounds);
    return (1 + round - partial) * shape.width + partial;
}

static u32 optimized_matrices_start(zk_poseidon_shape shape)
{
    return optimized_constants_after(shape, zk_poseidon_rounds(shape) - 1);
}

static void transpose(fp *out, const fp *entries, u32 t)
{
    for (u32 i = 0; i < t; i++)
        for (u32 j = 0; j < t; j++)
            out[j * t + i] = entries[i * t + j];
}

/* Moves each round's constants back through M. Those that pass by the S-box of a partial round
 * move on, and join the constants of that round. */
static bool optimize_constants(fp *table, const fp *plain, zk_poseidon_shape shape, matrix *spare)
{
    const u32 t = shape.width;
    take_square(spare, plain + zk_poseidon_rounds(shape) * t, t, 0);
    if (!invert(spare))
        return false;
    vector moved = {0};
    for (u32 round = zk_poseidon_rounds(shape) - 1; round-- > 0;) {
        add_multiple(moved, fp_one(), plain + (round + 1) * t, t);
        apply(moved, spare, moved);
        const size_t settled = (is_partial(shape, round) ? 1 : t) * sizeof(fp);
        memcpy(table + optimized_constants_after(shape, round), moved, settled);
        memset(moved, 0, settled);
    }
    memcpy(table, plain, t * sizeof(fp));
    return true;
}

/* Writes M, P and the sparse matrices. With N for M less its first row and column, and v and w for
 * what those leave: partial round j of R has the row (M[0][0], v / N^(R - j)) and the column
 * N^(R - 1 - j) w. What they put off is done by P, which is M with N^R applied to its lower rows.
 */
static bool optimize_matrices(fp *out, const fp *mds, zk_poseidon_shape shape, matrix spare[2])
{
    const u32 t = shape.width;
    matrix *minor = &spare[0], *inverse = &spare[1];
    take_square(minor, mds, t, 1);
    *inverse = *minor;
    if (!invert(inverse))
        return false;

    vector row, column;
    memcpy(row, mds, t * sizeof(fp));
    take_lower_column(column, mds, t, 0);
    for (u32 round = shape.partial_rounds; round-- > 0;) {
        fp *sparse = out + 2 * t * t + round * (2 * t - 1);
        apply_on_left(row + 1, row + 1, inverse);
        memcpy(sparse, row, t * sizeof(fp));
        memcpy(sparse + t, column, (t - 1) * sizeof(fp));
        apply(column, minor, column);
    }

    transpose(out, mds, t);
    transpose(out + t * t, mds, t);
    for (fp *lower = out + t * t + 1; lower < out + 2 * t * t; lower += t)
        for (u32 round = 0; round < shape.partial_rounds; round++)
            apply(lower, minor, lower);
    return true;
}

/* Plain constants of the same permutation, if the table's matrices belong together. */
static void unoptimize(fp *plain, const fp *table, zk_poseidon_shape shape, matrix *spare)
{
    const u32 t = shape.width;
    fp *mds = plain + zk_poseidon_rounds(shape) * t;
    transpose(mds, table + optimized_matrices_start(shape), t);
    take_square(spare, mds, t, 0);
    memcpy(plain, table, t * sizeof(fp));
    for (u32 round = 0; round + 1 < zk_poseidon_rounds(shape); round++) {
        vector added = {0};
        memcpy(added, table + optimized_constants_after(shape, round),
               (is_partial(shape, round) ? 1 : t) * sizeof(fp));
        apply(plain + (round + 1) * t, spare, added);
    }
}

#endif
