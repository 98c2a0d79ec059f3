/* Part of host_poseidon.c: vectors and square matrices over fp. */
#ifndef ZK_HASH_MATRIX_H
#define ZK_HASH_MATRIX_H

#include "hash/poseidon_shape.h"

typedef fp vector[ZK_POSEIDON_MAX_WIDTH];

/* Too large for the stack of a caller's thread. */
typedef struct {
    u32 size;
    vector row[ZK_POSEIDON_MAX_WIDTH];
} matrix;

static fp inner_product(const fp *a, const fp *b, u32 size)
{
    fp sum = fp_zero();
    for (u32 i = 0; i < size; i++)
        sum = fp_add(sum, fp_mul(a[i], b[i]));
    return sum;
}

/* a += factor * b. */
static void add_multiple(fp *a, fp factor, const fp *b, u32 size)
{
    for (u32 i = 0; i < size; i++)
        a[i] = fp_add(a[i], fp_mul(factor, b[i]));
}

/* result = m * v, for a column v, which may be the result. */
static void apply(fp *result, const matrix *m, const fp *v)
{
    vector product;
    for (u32 i = 0; i < m->size; i++)
        product[i] = inner_product(m->row[i], v, m->size);
    memcpy(result, product, m->size * sizeof(fp));
}

/* result = v * m, for a row v, which may be the result. */
static void apply_on_left(fp *result, const fp *v, const matrix *m)
{
    vector product = {0};
    for (u32 i = 0; i < m->size; i++)
        add_multiple(product, v[i], m->row[i], m->size);
    memcpy(result, product, m->size * sizeof(fp));
}

/* The square of the t by t entries that starts at row and column `corner`. */
static void take_square(matrix *m, const fp *entries, u32 t, u32 corner)
{
    m->size = t - corner;
    for (u32 i = 0; i < m->size; i++)
        memcpy(m->row[i], entries + (corner + i) * t + corner, m->size * sizeof(fp));
}

/* Column j of the t by t entries, less its first row. */
static void take_lower_column(fp *column, const fp *entries, u32 t, u32 j)
{
    for (u32 i = 1; i < t; i++)
        column[i - 1] = entries[i * t + j];
}

static void exchange(fp *a, fp *b)
{
    const fp kept = *a;
    *a = *b;
    *b = kept;
}

/* Gauss-Jordan in place; false if m is singular. Exchanging rows of a matrix exchanges the columns
 * of its inverse, which is undone at the end. */
static bool invert(matrix *m)
{
    u32 source[ZK_POSEIDON_MAX_WIDTH];
    const u32 size = m->size;
    for (u32 pivot = 0; pivot < size; pivot++) {
        for (source[pivot] = pivot; fp_is_zero(m->row[source[pivot]][pivot]);)
            if (++source[pivot] == size)
                return false;
        fp *pivot_row = m->row[pivot];
        for (u32 j = 0; j < size; j++)
            exchange(&pivot_row[j], &m->row[source[pivot]][j]);

        const fp scale = fp_inverse(pivot_row[pivot]);
        pivot_row[pivot] = fp_one();
        for (u32 j = 0; j < size; j++)
            pivot_row[j] = fp_mul(pivot_row[j], scale);
        for (u32 i = 0; i < size; i++) {
            if (i == pivot)
                continue;
            const fp factor = fp_neg(m->row[i][pivot]);
            m->row[i][pivot] = fp_zero();
            add_multiple(m->row[i], factor, pivot_row, size);
        }
    }
    for (u32 j = size; j-- > 0;)
        for (u32 i = 0; i < size; i++)
            exchange(&m->row[i][j], &m->row[i][source[j]]);
    return true;
}

#endif
