/* Poseidon in one field: deriving the tables of the optimized form, and hashing on the host.
 *
 * The plain form has round constants C[r] and a matrix M. Matrices are stored by rows.
 */
#include "instance.h"

#include "hash/poseidon.h"
#include "src/hash/grain.h"
#include "src/hash/poseidon_field.h"
#include "src/runtime/per_instance.h"

#include <stdlib.h>

enum { WORDS = sizeof(fp) / sizeof(u32), MAX_WIDTH = ZK_POSEIDON_MAX_WIDTH, MAX_ROUNDS = 8 + 80 };

typedef fp vector[MAX_WIDTH];
typedef struct {
    u32 size;
    vector row[MAX_WIDTH];
} matrix;

/* Too large for the stack of a caller's thread. */
typedef struct {
    vector constants[MAX_ROUNDS];
    matrix mds, inverse, minor;
} derivation;

static fp integer(u64 low, u64 high)
{
    const fp plain = {{(u32)low, (u32)(low >> 32), (u32)high, (u32)(high >> 32)}};
    return fp_from_plain(plain);
}

/* result = m * v, or v * m if `on_left`. The result is not v. */
static void apply(fp *result, const matrix *m, const fp *v, bool on_left)
{
    for (u32 i = 0; i < m->size; i++) {
        result[i] = fp_zero();
        for (u32 j = 0; j < m->size; j++)
            result[i] = fp_add(result[i], fp_mul(on_left ? m->row[j][i] : m->row[i][j], v[j]));
    }
}

/* Gauss-Jordan in place. Every minor of an MDS matrix is nonzero, so every pivot is. */
static void invert(matrix *m)
{
    for (u32 pivot = 0; pivot < m->size; pivot++) {
        fp *pivot_row = m->row[pivot];
        const fp scale = fp_inverse(pivot_row[pivot]);
        pivot_row[pivot] = fp_one();
        for (u32 j = 0; j < m->size; j++)
            pivot_row[j] = fp_mul(pivot_row[j], scale);
        for (u32 i = 0; i < m->size; i++) {
            if (i == pivot)
                continue;
            const fp factor = m->row[i][pivot];
            m->row[i][pivot] = fp_zero();
            for (u32 j = 0; j < m->size; j++)
                m->row[i][j] = fp_sub(m->row[i][j], fp_mul(factor, pivot_row[j]));
        }
    }
}

static void draw_plain_form(derivation *d, const zk_poseidon_recipe *recipe)
{
    const u32 t = recipe->shape.width;
    const bool neptune = recipe->family == FAMILY_NEPTUNE;
    const fp modulus = fp_modulus();
    zk_grain grain;
    zk_grain_start(&grain, neptune, recipe->draw_bits, t, recipe->shape.partial_rounds);
    fp drawn;
    for (u32 round = 0; round < 8 + recipe->shape.partial_rounds; round++) {
        for (u32 i = 0; i < t; i++) {
            zk_grain_draw_below(&grain, drawn.word, modulus.word, WORDS);
            d->constants[round][i] = fp_from_plain(drawn);
        }
    }

    fp x_then_y[2 * MAX_WIDTH];
    for (u32 i = 0; i < 2 * t; i++) {
        zk_grain_draw(&grain, drawn.word, WORDS);
        x_then_y[i] = neptune ? integer(i, 0) : fp_from_plain(drawn);
    }
    d->mds.size = t;
    for (u32 i = 0; i < t; i++)
        for (u32 j = 0; j < t; j++)
            d->mds.row[i][j] = fp_inverse(fp_add(x_then_y[i], x_then_y[t + j]));
}

/* Moves each round's constants back through M, to just after the S-boxes before them. Those of a
 * partial round that pass by its S-box move on, and join the constants of the round before. */
static void derive_constants(fp *out, derivation *d, u32 partial_rounds)
{
    const u32 t = d->mds.size;
    d->inverse = d->mds;
    invert(&d->inverse);

    fp *partial = out + 5 * t;
    for (u32 round = 4 + partial_rounds; round > 4; round--) {
        vector moved;
        apply(moved, &d->inverse, d->constants[round], false);
        partial[round - 5] = moved[0];
        for (u32 i = 1; i < t; i++)
            d->constants[round - 1][i] = fp_add(d->constants[round - 1][i], moved[i]);
    }
    memcpy(out, d->constants[0], t * sizeof *out);
    for (u32 round = 1; round <= 4; round++)
        apply(out + round * t, &d->inverse, d->constants[round], false);
    for (u32 i = 0; i < 3; i++)
        apply(partial + partial_rounds + i * t, &d->inverse, d->constants[5 + partial_rounds + i],
              false);
}

/* With N for M less its first row and column, and v and w for what those leave: partial round j of
 * R has the row (M[0][0], v / N^(R - j)) and the column N^(R - 1 - j) w. What they put off is done
 * beforehand by P, which is M with N^R applied to its lower rows. */
static void derive_sparse_matrices(fp *out, derivation *d, u32 partial_rounds)
{
    const u32 t = d->mds.size;
    vector row;
    vector column;
    d->minor.size = t - 1;
    for (u32 i = 1; i < t; i++) {
        memcpy(d->minor.row[i - 1], d->mds.row[i] + 1, (t - 1) * sizeof(fp));
        row[i - 1] = d->mds.row[0][i];
        column[i - 1] = d->mds.row[i][0];
    }
    d->inverse = d->minor;
    invert(&d->inverse);
    for (u32 round = partial_rounds; round-- > 0;) {
        fp *sparse = out + 2 * t * t + round * (2 * t - 1);
        sparse[0] = d->mds.row[0][0];
        apply(sparse + 1, &d->inverse, row, true);
        memcpy(row, sparse + 1, (t - 1) * sizeof(fp));
        memcpy(sparse + t, column, (t - 1) * sizeof(fp));
        apply(column, &d->minor, sparse + t, false);
    }

    for (u32 j = 0; j < t; j++) {
        for (u32 i = 0; i < t; i++)
            column[i] = out[i * t + j] = d->mds.row[i][j];
        for (u32 round = 0; round < partial_rounds; round++) {
            apply(row, &d->minor, column + 1, false);
            memcpy(column + 1, row, (t - 1) * sizeof(fp));
        }
        for (u32 i = 0; i < t; i++)
            out[(t + i) * t + j] = column[i];
    }
}

/* poseidon_permute_scaled holds the state times a factor f, which starts at 1. An S-box makes that
 * f^5, and a partial round brings its one element back to f. The integer matrix multiplies it by
 * scale / 2^64. Each constant is multiplied by the factor that it meets. */
static void scale_constants(fp *constants, zk_poseidon_shape shape)
{
    const u32 t = shape.width;
    const fp growth = fp_mul(integer(zk_poseidon_matrix_scale(t), 0), fp_inverse(integer(0, 1)));
    fp *corrections = constants + 8 * t + shape.partial_rounds;
    fp factor = fp_one();
    constants += t;
    for (u32 round = 0; round < 8 + shape.partial_rounds; round++) {
        u32 count = 1;
        if (poseidon_round_is_full(shape, round)) {
            factor = poseidon_sbox(factor);
            count = round == 7 + shape.partial_rounds ? 0 : t;
        } else {
            *corrections++ = fp_inverse(fp_sqr(fp_sqr(factor)));
        }
        for (; count > 0; count--, constants++)
            *constants = fp_mul(*constants, factor);
        factor = fp_mul(factor, growth);
    }
    *corrections = fp_inverse(factor);
}

static void *derive(zk_outcome *outcome, const zk_poseidon_recipe *recipe, uint64_t *bytes)
{
    const u32 t = recipe->shape.width;
    const u32 rounds = recipe->shape.partial_rounds;
    const u32 mixing = recipe->scaled ? rounds + 1 : 2 * t * t + rounds * (2 * t - 1);
    const u32 count = 1 + 8 * t + rounds + mixing;
    derivation *d = zk_allocate(outcome, 1, sizeof *d);
    fp *table = d ? zk_allocate(outcome, count, sizeof *table) : NULL;
    if (table) {
        table[0] = integer(recipe->tag[0], recipe->tag[1]);
        draw_plain_form(d, recipe);
        derive_constants(table + 1, d, rounds);
        if (recipe->scaled)
            scale_constants(table + 1, recipe->shape);
        else
            derive_sparse_matrices(table + count - mixing, d, rounds);
        for (u32 i = 0; i < count; i++)
            table[i] = fp_normalize(table[i]);
    }
    free(d);
    *bytes = count * sizeof *table;
    return table;
}

static void run(uint8_t *results, const uint8_t *inputs, const void *table, zk_poseidon_batch batch)
{
    fp state[2 * MAX_WIDTH];
    for (uint64_t i = 0; i < batch.count; i++)
        poseidon_run(results, inputs, table, batch, i, state, 0);
}

const zk_poseidon_field ZK_INSTANCE_SYMBOL(zk_poseidon_) = {&ZK_INSTANCE_SYMBOL(zk_field_), derive,
                                                            run};
