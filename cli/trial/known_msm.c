#include "known_msm.h"

#include <string.h>

#include "seeded.h"

enum { SCALAR_WORDS = SCALAR_BYTES / 8 };

const zkiln_field_info *scalar_field_of(zkiln_group group)
{
    return zkiln_field_describe(zkiln_group_describe(group)->scalar_field);
}

bool generator_multiples(trial *t, zkiln_group group, zkiln_view results, zkiln_view scalars)
{
    const zkiln_view generator =
        zkiln_host_view(zkiln_group_describe(group)->generator, 1, ZKILN_FORM_PLAIN_AFFINE);

    return trial_ok(t, zkiln_fixed_base_mul(t->device, group, results, generator, scalars,
                                            &t->options, &t->error));
}

zkiln_view trial_points(trial *t, zkiln_group group, zkiln_form form, uint64_t count)
{
    return zkiln_host_view(trial_memory(t, count * zkiln_point_bytes(group, form)), count, form);
}

uint64_t *known_msm_multipliers(trial *t, uint64_t count)
{
    uint64_t *multipliers = trial_memory(t, count * sizeof *multipliers);
    uint64_t seed = 0x6261736573;

    for (uint64_t i = 0; multipliers && i < count; i++)
        multipliers[i] = seeded_word(&seed);
    return multipliers;
}

bool known_msm_bases(trial *t, zkiln_group group, zkiln_view bases, const uint64_t *multipliers)
{
    zkiln_view scalars = zkiln_host_view(multipliers, bases.count, ZKILN_FORM_PLAIN);

    scalars.size = sizeof *multipliers;
    return generator_multiples(t, group, bases, scalars);
}

/* Each column adds up 64-bit halves of products, so no carry moves until the end. */
static bigint dot_product(const uint64_t *multipliers, const scalar *scalars, uint64_t length)
{
    uint128 columns[SCALAR_WORDS + 1] = {0};
    bigint sum = bigint_of(0);

    for (uint64_t i = 0; i < length; i++) {
        for (size_t w = 0; w < SCALAR_WORDS; w++) {
            const uint128 product = (uint128)scalars[i].words[w] * multipliers[i];
            columns[w] += (uint64_t)product;
            columns[w + 1] += product >> 64;
        }
    }
    for (size_t w = 0; w <= SCALAR_WORDS; w++) {
        const bigint column = bigint_load(&columns[w], sizeof columns[w]);
        sum = bigint_add(sum, bigint_mul(column, bigint_power_of_two(64 * w)));
    }
    return sum;
}

bool known_msm_answers(trial *t, zkiln_group group, zkiln_view sums, const uint64_t *multipliers,
                       const scalar *scalars, uint64_t length)
{
    const bigint order = bigint_modulus(scalar_field_of(group));
    scalar *logarithms = trial_memory(t, sums.count * sizeof *logarithms);

    if (!logarithms)
        return false;
    for (uint64_t i = 0; i < sums.count; i++) {
        const bigint sum = dot_product(multipliers, scalars + i * length, length);
        bigint_store(&logarithms[i], sizeof *logarithms, bigint_mod(sum, order));
    }
    return generator_multiples(t, group, sums,
                               zkiln_host_view(logarithms, sums.count, ZKILN_FORM_PLAIN));
}

bool known_msm_check(trial *t, zkiln_group group, zkiln_view sums, zkiln_view wanted)
{
    const size_t size = zkiln_point_bytes(group, sums.form);
    const bool right = trial_expect_items(t, "sums", sums.data, wanted.data, sums.count, size);

    memset(sums.data, 0, sums.count * size);
    return right;
}
