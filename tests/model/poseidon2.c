#include "poseidon2.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "grain.h"

enum { MAX_CONSTANTS = FULL_ROUNDS * POSEIDON2_MAX_WIDTH + 56 };

typedef struct fraction {
    int64_t numerator;
    unsigned log_denominator;
} fraction;

static const struct parameters {
    zkiln_field field;
    unsigned width, alpha, partial_rounds;
    fraction scale;
    fraction diagonal[POSEIDON2_MAX_WIDTH];
} PARAMETERS[POSEIDON2_PRESET_COUNT] = {
    /* clang-format off */
    [SP1_KOALABEAR_16] = {ZKILN_KOALABEAR, 16, 3, 20, {1, 32},
        {{-2, 0}, {1, 0}, {2, 0}, {4, 0}, {8, 0}, {16, 0}, {32, 0}, {64, 0}, {128, 0},
         {256, 0}, {512, 0}, {1024, 0}, {2048, 0}, {4096, 0}, {8192, 0}, {32768, 0}}},
    [P3_KOALABEAR_16] = {ZKILN_KOALABEAR, 16, 3, 20, {1, 0},
        {{-2, 0}, {1, 0}, {2, 0}, {1, 1}, {3, 0}, {4, 0}, {-1, 1}, {-3, 0}, {-4, 0},
         {1, 8}, {1, 3}, {1, 24}, {-1, 8}, {-1, 3}, {-1, 4}, {-1, 24}}},
    [P3_KOALABEAR_24] = {ZKILN_KOALABEAR, 24, 3, 23, {1, 0},
        {{-2, 0}, {1, 0}, {2, 0}, {1, 1}, {3, 0}, {4, 0}, {-1, 1}, {-3, 0}, {-4, 0},
         {1, 8}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6}, {1, 24},
         {-1, 8}, {-1, 3}, {-1, 4}, {-1, 5}, {-1, 6}, {-1, 7}, {-1, 9}, {-1, 24}}},
    [P3_BABYBEAR_16] = {ZKILN_BABYBEAR, 16, 7, 13, {1, 0},
        {{-2, 0}, {1, 0}, {2, 0}, {1, 1}, {3, 0}, {4, 0}, {-1, 1}, {-3, 0}, {-4, 0},
         {1, 8}, {1, 2}, {1, 3}, {1, 27}, {-1, 8}, {-1, 4}, {-1, 27}}},
    [P3_BABYBEAR_24] = {ZKILN_BABYBEAR, 24, 7, 21, {1, 0},
        {{-2, 0}, {1, 0}, {2, 0}, {1, 1}, {3, 0}, {4, 0}, {-1, 1}, {-3, 0}, {-4, 0},
         {1, 8}, {1, 2}, {1, 3}, {1, 4}, {1, 7}, {1, 9}, {1, 27},
         {-1, 8}, {-1, 2}, {-1, 3}, {-1, 4}, {-1, 5}, {-1, 6}, {-1, 7}, {-1, 27}}},
    [BN254_3] = {ZKILN_BN254_FR, 3, 5, 56, {1, 0}, {{1, 0}, {1, 0}, {2, 0}}},
    [BOOJUM_GOLDILOCKS_12] = {ZKILN_GOLDILOCKS, 12, 7, 22, {1, 0},
        {{1 << 4, 0}, {1 << 14, 0}, {1 << 11, 0}, {1 << 8, 0}, {1, 0}, {1 << 5, 0},
         {1 << 2, 0}, {1 << 9, 0}, {1 << 13, 0}, {1 << 6, 0}, {1 << 3, 0}, {1 << 12, 0}}},
    /* clang-format on */
};

static const unsigned USUAL_M4[4][4] = {{2, 3, 1, 1}, {1, 2, 3, 1}, {1, 1, 2, 3}, {3, 1, 1, 2}};
static const unsigned BOOJUM_M4[4][4] = {{5, 7, 1, 3}, {4, 6, 1, 1}, {1, 3, 5, 7}, {1, 1, 4, 6}};

/* These have no derivation, so the model reads the library's table. Known answers vouch for it. */
#define ZK_POSEIDON2_TABLE(instance, constants) static const char instance[] = constants;
#include "../../params/poseidon2_tables.def"

typedef struct permutation {
    const model_field *field;
    unsigned width;
    const unsigned (*m4)[4];
    number scale;
    number diagonal[POSEIDON2_MAX_WIDTH];
    number constants[MAX_CONSTANTS]; /* in the order used */
} permutation;

static permutation permutations[POSEIDON2_PRESET_COUNT];

static number fraction_in(const model_field *field, fraction value)
{
    return field_mul(field, field_from_int(field, value.numerator),
                     field_invert(field, number_power_of_two(value.log_denominator)));
}

static void derive_permutations(void)
{
    for (unsigned preset = 0; preset < POSEIDON2_PRESET_COUNT; preset++) {
        const struct parameters *given = &PARAMETERS[preset];
        const model_field *field = field_of(given->field);
        grain generator = grain_start(0, field->bits, given->width, given->partial_rounds);
        permutation *derived = &permutations[preset];
        const bool boojum = preset == BOOJUM_GOLDILOCKS_12;
        char *table = (char *)boojum_goldilocks_12;

        derived->field = field;
        derived->width = given->width;
        derived->m4 = boojum ? BOOJUM_M4 : USUAL_M4;
        derived->scale = fraction_in(field, given->scale);
        for (unsigned i = 0; i < given->width; i++)
            derived->diagonal[i] = fraction_in(field, given->diagonal[i]);
        for (unsigned i = 0; i < FULL_ROUNDS * given->width + given->partial_rounds; i++)
            derived->constants[i] =
                boojum ? number_of(strtoull(table, &table, 16)) : grain_constant(&generator, field);
    }
}

static void multiply_by_m4(const permutation *p, number group[4])
{
    number product[4] = {{{0}}};

    for (unsigned i = 0; i < 4; i++)
        for (unsigned j = 0; j < 4; j++)
            product[i] = field_add(p->field, product[i],
                                   field_mul(p->field, number_of(p->m4[i][j]), group[j]));
    memcpy(group, product, sizeof product);
}

static void external_layer(const permutation *p, number *state)
{
    const unsigned columns = p->width == 3 ? 1 : 4;
    number sums[4] = {{{0}}};

    for (unsigned i = 0; i + 4 <= p->width; i += 4)
        multiply_by_m4(p, state + i);
    for (unsigned i = 0; i < p->width; i++)
        sums[i % columns] = field_add(p->field, sums[i % columns], state[i]);
    for (unsigned i = 0; i < p->width; i++)
        state[i] = field_add(p->field, state[i], sums[i % columns]);
}

static void internal_layer(const permutation *p, number *state)
{
    number sum = number_of(0);

    for (unsigned i = 0; i < p->width; i++)
        sum = field_add(p->field, sum, state[i]);
    for (unsigned i = 0; i < p->width; i++) {
        const number term = field_mul(p->field, p->diagonal[i], state[i]);

        state[i] = field_mul(p->field, p->scale, field_add(p->field, sum, term));
    }
}

void poseidon2_permute(poseidon2_preset preset, number *state)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const struct parameters *given = &PARAMETERS[preset];
    const permutation *p = &permutations[preset];
    const number *constant = p->constants;

    pthread_once(&once, derive_permutations);
    external_layer(p, state);
    for (unsigned round = 0; round < FULL_ROUNDS + given->partial_rounds; round++) {
        const bool full = is_full_round(round, given->partial_rounds);

        for (unsigned i = 0; i < (full ? p->width : 1); i++)
            state[i] = field_power(p->field, field_add(p->field, state[i], *constant++),
                                   number_of(given->alpha));
        if (full)
            external_layer(p, state);
        else
            internal_layer(p, state);
    }
}
