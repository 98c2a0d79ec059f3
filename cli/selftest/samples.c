#include "samples.h"

#include "../trial/seeded.h"

bool samples_make(trial *t, samples *made, zkiln_group group)
{
    const bigint order = bigint_modulus(scalar_field_of(group));
    const bigint one = bigint_of(1);
    const bigint all_ones = bigint_sub(bigint_power_of_two(8 * sizeof(scalar)), one);
    bigint a = bigint_of(0), b = bigint_of(0);
    uint64_t seed = group;

    seeded_elements(&seed, zkiln_group_describe(group)->scalar_field, a.words, 1);
    seeded_elements(&seed, zkiln_group_describe(group)->scalar_field, b.words, 1);

    const bigint values[SAMPLE_COUNT] = {[SAMPLE_ZERO] = bigint_of(0),
                                         [SAMPLE_ONE] = one,
                                         [SAMPLE_A] = a,
                                         [SAMPLE_MINUS_A] = bigint_sub(order, a),
                                         [SAMPLE_B] = b,
                                         [SAMPLE_A_PLUS_ONE] = bigint_add(a, one),
                                         [SAMPLE_A_PLUS_B] = bigint_add(a, b),
                                         [SAMPLE_TWICE_A] = bigint_add(a, a),
                                         [SAMPLE_R] = order,
                                         [SAMPLE_ALL_ONES] = all_ones,
                                         [SAMPLE_ALL_ONES_MOD_R] = bigint_mod(all_ones, order)};
    zkiln_view scalars = zkiln_host_view(values, SAMPLE_COUNT, ZKILN_FORM_PLAIN);
    scalars.stride = sizeof *values;

    *made = (samples){.group = group, .size = zkiln_point_bytes(group, ZKILN_FORM_PLAIN_AFFINE)};
    return generator_multiples(t, group, plain_points(made->points, SAMPLE_COUNT), scalars);
}

const uint8_t *sample_point(const samples *known, sample which)
{
    return known->points + which * known->size;
}

zkiln_view plain_points(const uint8_t *points, size_t count)
{
    return zkiln_host_view(points, count, ZKILN_FORM_PLAIN_AFFINE);
}

zkiln_status convert_points(trial *t, zkiln_group group, zkiln_view to, zkiln_view from)
{
    return zkiln_point_map(t->device, group, ZKILN_POINT_CONVERT, to, from, from, &t->options,
                           &t->error);
}
