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

static void multiply_by_matrix(const model_poseidon *poseidon, number *state)
{
    const model_field *field = poseidon->field;
    number product[POSEIDON_MAX_WIDTH] = {{{0}}};

    for (unsigned i = 0; i < poseidon->width; i++)
        for (unsigned j = 0; j < poseidon->width; j++)
            product[i] =
                field_add(field, product[i], field_mul(field, poseidon->matrix[i][j], state[j]));
    memcpy(state, product, poseidon->width * sizeof *state);
}

void poseidon_permute(const model_poseidon *poseidon, number *state)
{
    for (unsigned round = 0; round < FULL_ROUNDS + poseidon->partial_rounds; round++) {
        for (unsigned i = 0; i < poseidon->width; i++) {
            state[i] = field_add(poseidon->field, state[i], poseidon->constants[round][i]);
            if (i == 0 || is_full_round(round, poseidon->partial_rounds))
                state[i] = field_power(poseidon->field, state[i], number_of(5));
        }
        multiply_by_matrix(poseidon, state);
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

number poseidon_hash(const model_poseidon *poseidon, zkiln_poseidon_domain domain,
                     const number *message, size_t length)
{
    const unsigned arity = poseidon->width - 1;
    const bool circomlib_rule =
        domain == ZKILN_DOMAIN_PRESET && poseidon->preset == ZKILN_POSEIDON_CIRCOMLIB;
    number state[POSEIDON_MAX_WIDTH] = {{{0}}};

    if (domain == ZKILN_DOMAIN_CONSTANT_LENGTH)
        state[0] = poseidon_length_tag(length);
    else if (!circomlib_rule)
        state[0] = poseidon_merkle_tag(arity);
    for (size_t start = 0; start < length; start += arity) {
        for (unsigned i = 0; i < arity; i++)
            state[1 + i] = start + i < length
                               ? field_add(poseidon->field, state[1 + i], message[start + i])
                               : number_of(0);
        poseidon_permute(poseidon, state);
    }
    return state[circomlib_rule ? 0 : 1];
}
