#include "tools/derive/poseidon2_rounds.h"

number inverse_in(const field *f, number a)
{
    return mod_pow(a, mod_sub(number_of(0), number_of(2), f->p), f->p);
}

static number external_entry(const permutation *of, uint32_t row, uint32_t column)
{
    static const uint32_t blocks[2][4][4] = {
        {{5, 7, 1, 3}, {4, 6, 1, 1}, {1, 3, 5, 7}, {1, 1, 4, 6}},
        {{2, 3, 1, 1}, {1, 2, 3, 1}, {1, 1, 2, 3}, {3, 1, 1, 2}}};
    if (of->width == 3)
        return number_of(row == column ? 2 : 1);
    return number_of(blocks[of->circulant][row % 4][column % 4] * (row / 4 == column / 4 ? 2 : 1));
}

static number internal_entry(const permutation *of, uint32_t row, uint32_t column)
{
    const number p = of->f.p;
    const number own = row == column ? of->diagonal[row] : number_of(0);
    return mod_mul(mod_add(own, number_of(1), p), of->scale, p);
}

typedef struct {
    number at[MAX_CELLS][2 * MAX_CELLS];
} matrix;

/* The inverse of a layer, in the columns from `width` on, by Gauss and Jordan. */
static matrix invert(const permutation *of,
                     number (*entry)(const permutation *, uint32_t, uint32_t))
{
    const number p = of->f.p;
    const uint32_t width = of->width;
    matrix m = {0};
    for (uint32_t row = 0; row < width; row++) {
        for (uint32_t column = 0; column < width; column++)
            m.at[row][column] = entry(of, row, column);
        m.at[row][width + row] = number_of(1);
    }
    for (uint32_t pivot = 0; pivot < width; pivot++) {
        for (uint32_t row = pivot + 1; row < width && !number_bits(m.at[pivot][pivot]); row++)
            for (uint32_t column = 0; column < 2 * width; column++)
                m.at[pivot][column] = mod_add(m.at[pivot][column], m.at[row][column], p);
        const number inverse = inverse_in(&of->f, m.at[pivot][pivot]);
        for (uint32_t column = 0; column < 2 * width; column++)
            m.at[pivot][column] = mod_mul(m.at[pivot][column], inverse, p);
        for (uint32_t row = 0; row < width; row++) {
            const number factor = row == pivot ? number_of(0) : m.at[row][pivot];
            for (uint32_t column = pivot; column < 2 * width; column++)
                m.at[row][column] =
                    mod_sub(m.at[row][column], mod_mul(factor, m.at[pivot][column], p), p);
        }
    }
    return m;
}

/* What must be added before a layer, for `after` to be added after it. The two may be the same. */
static void undo_layer(const permutation *of, number *before, const matrix *inverse,
                       const number *after)
{
    const number p = of->f.p;
    number result[MAX_CELLS] = {0};
    for (uint32_t row = 0; row < of->width; row++)
        for (uint32_t column = 0; column < of->width; column++)
            result[row] = mod_add(
                result[row], mod_mul(inverse->at[row][of->width + column], after[column], p), p);
    memcpy(before, result, of->width * sizeof *before);
}

/* The constants of the fifth full round go back through all the partial rounds. In each, that of
 * cell 0 stays behind the S-box, and the round's own constant takes its place. */
void move_constants_back(permutation *moved, const number *given)
{
    const size_t width = moved->width;
    const number *partial = given + 4 * width;
    const number *later = partial + moved->partial_rounds;
    const matrix external = invert(moved, external_entry);
    const matrix internal = invert(moved, internal_entry);

    number carried[MAX_CELLS];
    memcpy(carried, later, width * sizeof *carried);
    for (uint32_t round = moved->partial_rounds; round-- > 0;) {
        undo_layer(moved, carried, &internal, carried);
        moved->constants[9 * width + round] = carried[0];
        carried[0] = partial[round];
    }
    for (size_t round = 0; round < 8; round++) {
        const number *after = round < 4    ? given + round * width
                              : round == 4 ? carried
                                           : later + (round - 4) * width;
        undo_layer(moved, moved->constants + round * width, &external, after);
    }
    memset(moved->constants + 8 * width, 0, width * sizeof(number));
}
