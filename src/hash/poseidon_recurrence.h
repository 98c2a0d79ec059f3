/* Part of host_poseidon.c: deriving the recurrence of hash/poseidon_shape.h.
 *
 * Split the state into x and the rest z, and M into its corner m, the rest v of its first row, the
 * rest of its first column, written m u, and the square N. With y for the S-box of x, and (c, d)
 * for the next round's constants, a partial round is
 *
 *   x' = m y + v z + c        z' = L z + u x' + d - u c,   where L = N - u v
 *
 * Now write z = T w + o, where the offset o takes up the constants. The columns of T are to satisfy
 * T[1] = 2^32 u and L T[i] = a[i] T[1] + T[i + 1], up to T[t] = 0. Then the round only shifts w.
 * Such a basis exists if m is not 0 and u, L u, L^2 u, ... span the space, as they do unless some
 * difference of inputs avoids the S-box of every partial round.
 */
#ifndef ZK_HASH_POSEIDON_RECURRENCE_H
#define ZK_HASH_POSEIDON_RECURRENCE_H

#include "src/hash/matrix.h"
#include "src/hash/poseidon_field.h"

typedef struct {
    vector u, a;
    matrix feedback; /* L */
    /* These two are transposed: a row of the first is a column of T. */
    matrix basis, inverse_basis;
} recurrence;

static bool find_recurrence(recurrence *r, const fp *mds, u32 t, fp word_radix)
{
    const u32 n = t - 1;
    const fp inverse_corner = fp_inverse(mds[0]); /* 0 for 0, and then so is u */
    take_lower_column(r->u, mds, t, 0);
    take_square(&r->feedback, mds, t, 1);
    for (u32 i = 0; i < n; i++) {
        r->u[i] = fp_mul(r->u[i], inverse_corner);
        add_multiple(r->feedback.row[i], fp_neg(r->u[i]), mds + 1, n);
    }

    /* T[t] = 0 says that L^n u is the sum of a[i] L^(n - i) u. */
    matrix *powers = &r->inverse_basis;
    powers->size = n;
    memcpy(r->a, r->u, sizeof r->a);
    for (u32 i = n; i-- > 0;) {
        memcpy(powers->row[i], r->a, sizeof r->a);
        apply(r->a, &r->feedback, r->a);
    }
    if (!invert(powers))
        return false;
    apply_on_left(r->a, r->a, powers);

    r->basis.size = n;
    for (u32 i = 0; i < n; i++)
        r->basis.row[0][i] = fp_mul(r->u[i], word_radix);
    for (u32 i = 1; i < n; i++) {
        apply(r->basis.row[i], &r->feedback, r->basis.row[i - 1]);
        add_multiple(r->basis.row[i], fp_neg(r->a[i - 1]), r->basis.row[0], n);
    }
    r->inverse_basis = r->basis;
    return invert(&r->inverse_basis);
}

static void write_recurrence(fp *coefficients, const recurrence *r, const fp *mds,
                             zk_poseidon_shape shape)
{
    const u32 t = shape.width;
    const u32 n = t - 1;
    fp *pairs = coefficients + ZK_POSEIDON_RECURRENCE;
    fp *entry = coefficients + zk_poseidon_matrix_start(t, ZK_POSEIDON_ENTRY);
    fp *exit = coefficients + zk_poseidon_matrix_start(t, ZK_POSEIDON_EXIT);
    vector values;

    pairs[0] = fp_mul(mds[0], coefficients[ZK_POSEIDON_INVERSE_RADIX]);
    pairs[1] = mds[0];
    apply(values, &r->basis, mds + 1);
    for (u32 i = 1; i < t; i++) {
        pairs[2 * i] = values[i - 1];
        pairs[2 * i + 1] = r->a[i - 1];
    }

    for (u32 j = 0; j < t; j++) {
        take_lower_column(values, mds, t, j);
        apply_on_left(values, values, &r->inverse_basis);
        for (u32 i = 0; i < t; i++)
            entry[i * t + j] = i == 0 ? mds[j] : values[i - 1];
    }

    /* Each step has moved the start of the kernel's ring down by one. */
    for (u32 i = 0; i < t; i++) {
        apply(values, &r->basis, mds + i * t + 1);
        exit[i * t] = mds[i * t];
        for (u32 j = 0; j < n; j++)
            exit[i * t + 1 + j] = values[(j + shape.partial_rounds - 1) % n];
    }
}

/* From the constants of the first partial round on: those that ENTRY, each step and EXIT add. */
static void write_recurrence_addends(fp *out, const recurrence *r, const fp *mds,
                                     const fp *constants, zk_poseidon_shape shape)
{
    const u32 t = shape.width;
    const u32 n = t - 1;
    vector offset;
    memcpy(offset, constants + 1, n * sizeof(fp));
    for (u32 i = 0; i < t; i++)
        *out++ = i == 0 ? constants[0] : fp_zero();
    for (u32 round = 1; round < shape.partial_rounds; round++) {
        const fp *added = constants + round * t;
        *out++ = fp_add(added[0], inner_product(mds + 1, offset, n));
        apply(offset, &r->feedback, offset);
        add_multiple(offset, fp_one(), added + 1, n);
        add_multiple(offset, fp_neg(added[0]), r->u, n);
    }
    for (u32 i = 0; i < t; i++)
        *out++ = fp_add(constants[shape.partial_rounds * t + i],
                        inner_product(mds + i * t + 1, offset, n));
}

#endif
