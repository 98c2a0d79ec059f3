/* Multiples of a group's generator with known relations, for the checks of points. */
#ifndef CLI_SAMPLES_H
#define CLI_SAMPLES_H

#include "../trial/known_msm.h"

/** Named by their scalars: A and B are seeded, and R is the order of the group. */
typedef enum sample {
    SAMPLE_ZERO,
    SAMPLE_ONE,
    SAMPLE_A,
    SAMPLE_MINUS_A,
    SAMPLE_B,
    SAMPLE_A_PLUS_ONE,
    SAMPLE_A_PLUS_B,
    SAMPLE_TWICE_A,
    SAMPLE_R,
    SAMPLE_ALL_ONES,
    SAMPLE_ALL_ONES_MOD_R,
    SAMPLE_COUNT
} sample;

/** Room for as many points as there are samples, in any form. */
typedef uint8_t point_array[SAMPLE_COUNT * ZKILN_MAX_POINT_BYTES];

typedef struct samples {
    zkiln_group group;
    size_t size; /* of a point in ZKILN_FORM_PLAIN_AFFINE, which is their form */
    point_array points;
} samples;

/** Computes them with the device's fixed-base multiplication. */
bool samples_make(trial *t, samples *made, zkiln_group group);

const uint8_t *sample_point(const samples *known, sample which);

zkiln_view plain_points(const uint8_t *points, size_t count);

zkiln_status convert_points(trial *t, zkiln_group group, zkiln_view to, zkiln_view from);

#endif
