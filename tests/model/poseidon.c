#include "poseidon.h"

#include <string.h>

#include "grain.h"

static const poseidon_preset PRESETS[] = {
    [ZKILN_POSEIDON_NEPTUNE] = {"neptune", ZKILN_BLS12_381_FR, 255},
    [ZKILN_POSEIDON_NEPTUNE_STRENGTHENED] = {"neptune-strengthened", ZKILN_BLS12_381_FR, 255},
    [ZKILN_POSEIDON_ICICLE_BN254] = {"icicle-bn254", ZKILN_BN254_FR, 254},
    [ZKILN_POSEIDON_ICICLE_BW6_761] = {"icicle-bw6-761", ZKILN_BLS12_377_FQ, 377},
    [ZKILN_POSEIDON_ICICLE_GRUMPKIN] = {"icicle-grumpkin", ZKILN_BN254_FQ, 255},
    [ZKILN_POSEIDON_CIRCOMLIB] = {"circomlib", ZKILN_BN254_FR, 254},
};

/* Partial rounds by arity; 0 where there is no such instance. */
static const unsigned NEPTUNE_ROUNDS[POSEIDON_MAX_WIDTH] = {
    [2] = 55, [4] = 56, [8] = 57, [11] = 57, [16] = 59, [24] = 59, [36] = 60};
static const unsigned ICICLE_ROUNDS[POSEIDON_MAX_WIDTH] = {[2] = 56, [4] = 56, [8] = 57, [11] = 57};
static const unsigned CIRCOMLIB_ROUNDS[POSEIDON_MAX_WIDTH] = {0,  56, 57, 56, 60, 60, 63, 64, 63,
                                                              60, 66, 60, 65, 70, 60, 64, 68};

const poseidon_preset *poseidon_preset_of(zkiln_poseidon_preset id)
{
    return &PRESETS[id];
}

static unsigned partial_rounds_of(zkiln_poseidon_preset id, unsigned arity)
{
    switch (id) {
    case ZKILN_POSEIDON_NEPTUNE:
        return NEPTUNE_ROUNDS[arity];
    case ZKILN_POSEIDON_NEPTUNE_STRENGTHENED:
        return (5 * NEPTUNE_ROUNDS[arity] + 3) / 4;
    case ZKILN_POSEIDON_CIRCOMLIB:
        return CIRCOMLIB_ROUNDS[arity];
    default:
        return ICICLE_ROUNDS[arity];
    }
}

bool poseidon_has_arity(zkiln_poseidon_preset id, unsigned arity)
{
    return arity < POSEIDON_MAX_WIDTH && partial_rounds_of(id, arity) != 0;
}

void poseidon_init(model_poseidon *poseidon, zkiln_poseidon_preset id, unsigned arity)
{
    const bool circomlib = id == ZKILN_POSEIDON_CIRCOMLIB;
    const model_field *field = field_of(PRESETS[id].field);
    const unsigned width = arity + 1, partial_rounds = partial_rounds_of(id, arity);
    grain generator = grain_start(circomlib ? 0 : 1, PRESETS[id].draw_bits, width, partial_rounds);
    number cauchy[2][POSEIDON_MAX_WIDTH]; /* M[i][j] = 1 / (cauchy[0][i] + cauchy[1][j]) */

    poseidon->preset = id;
    poseidon->field = field;
    poseidon->width = width;
    poseidon->exponent = 5;
    poseidon->full_rounds = FULL_ROUNDS;
    poseidon->partial_rounds = partial_rounds;
    for (unsigned round = 0; round < FULL_ROUNDS + partial_rounds; round++)
        for (unsigned i = 0; i < width; i++)
            poseidon->constants[round][i] = grain_constant(&generator, field);
    for (unsigned side = 0; side < 2; side++)
        for (unsigned i = 0; i < width; i++)
            cauchy[side][i] = circomlib ? grain_draw(&generator) : number_of(side * width + i);
    for (unsigned i = 0; i < width; i++)
        for (unsigned j = 0; j < width; j++)
            poseidon->matrix[i][j] =
                field_invert(field, field_add(field, cauchy[0][i], cauchy[1][j]));
}

/* Entry (i, j) of the matrix is entries[i * row_step + j * column_step]. */
static void multiply(const model_poseidon *poseidon, const number *entries, size_t row_step,
                     size_t column_step, number *state)
{
    const model_field *field = poseidon->field;
    number product[POSEIDON_MAX_WIDTH] = {{{0}}};

    for (unsigned i = 0; i < poseidon->width; i++)
        for (unsigned j = 0; j < poseidon->width; j++)
            product[i] =
                field_add(field, product[i],
                          field_mul(field, entries[i * row_step + j * column_step], state[j]));
    memcpy(state, product, poseidon->width * sizeof *state);
}

static bool is_partial(const model_poseidon *poseidon, unsigned round)
{
    const unsigned first = poseidon->full_rounds / 2;

    return round >= first && round < first + poseidon->partial_rounds;
}

static number sbox(const model_poseidon *poseidon, number x)
{
    return field_power(poseidon->field, x, number_of(poseidon->exponent));
}

void poseidon_permute(const model_poseidon *poseidon, number *state)
{
    for (unsigned round = 0; round < poseidon->full_rounds + poseidon->partial_rounds; round++) {
        for (unsigned i = 0; i < poseidon->width; i++) {
            state[i] = field_add(poseidon->field, state[i], poseidon->constants[round][i]);
            if (i == 0 || !is_partial(poseidon, round))
                state[i] = sbox(poseidon, state[i]);
        }
        multiply(poseidon, (const number *)poseidon->matrix, POSEIDON_MAX_WIDTH, 1, state);
    }
}

static void multiply_by_sparse(const model_poseidon *poseidon, const number *sparse, number *state)
{
    const model_field *field = poseidon->field;
    const number x = state[0];

    state[0] = field_mul(field, sparse[0], x);
    for (unsigned i = 1; i < poseidon->width; i++) {
        state[0] = field_add(field, state[0], field_mul(field, sparse[i], state[i]));
        state[i] = field_add(field, state[i], field_mul(field, sparse[poseidon->width - 1 + i], x));
    }
}

void poseidon_permute_optimized(const model_poseidon *poseidon, const number *table, number *state)
{
    const size_t t = poseidon->width, rounds = poseidon->full_rounds + poseidon->partial_rounds;
    const number *mds = table + poseidon->full_rounds * t + poseidon->partial_rounds;
    const number *before_sparse = mds + t * t, *sparse = before_sparse + t * t;

    for (size_t i = 0; i < t; i++)
        state[i] = field_add(poseidon->field, state[i], *table++);
    for (unsigned round = 0; round < rounds; round++) {
        for (size_t i = 0; i < (is_partial(poseidon, round) ? 1 : t); i++)
            state[i] = field_add(poseidon->field, sbox(poseidon, state[i]),
                                 round + 1 < rounds ? *table++ : number_of(0));
        if (is_partial(poseidon, round)) {
            multiply_by_sparse(poseidon, sparse, state);
            sparse += 2 * t - 1;
        } else {
            multiply(poseidon, round + 1 == poseidon->full_rounds / 2 ? before_sparse : mds, 1, t,
                     state);
        }
    }
}

number poseidon_merkle_tag(unsigned arity)
{
    return number_ones(arity);
}

number poseidon_length_tag(size_t length)
{
    return number_shift_left(number_of(length), 64);
}

number poseidon_sponge(const model_poseidon *poseidon, number tag, unsigned digest_lane,
                       const number *message, size_t length)
{
    const unsigned arity = poseidon->width - 1;
    number state[POSEIDON_MAX_WIDTH] = {tag};

    for (size_t start = 0; start < length; start += arity) {
        for (unsigned i = 0; i < arity; i++)
            state[1 + i] = start + i < length
                               ? field_add(poseidon->field, state[1 + i], message[start + i])
                               : number_of(0);
        poseidon_permute(poseidon, state);
    }
    return state[digest_lane];
}

number poseidon_hash(const model_poseidon *poseidon, zkiln_poseidon_domain domain,
                     const number *message, size_t length)
{
    if (domain == ZKILN_DOMAIN_CONSTANT_LENGTH)
        return poseidon_sponge(poseidon, poseidon_length_tag(length), 1, message, length);
    if (domain == ZKILN_DOMAIN_PRESET && poseidon->preset == ZKILN_POSEIDON_CIRCOMLIB)
        return poseidon_sponge(poseidon, number_of(0), 0, message, length);
    return poseidon_sponge(poseidon, poseidon_merkle_tag(poseidon->width - 1), 1, message, length);
}
