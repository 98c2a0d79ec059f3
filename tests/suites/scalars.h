/* The kinds of scalar that trouble a windowed multiplication. */
#ifndef TESTS_SUITES_SCALARS_H
#define TESTS_SUITES_SCALARS_H

#include "tests/model/curve.h"

typedef enum scalar_pattern {
    ANY_256_BITS,
    BELOW_ORDER,
    ALL_ZERO,
    ALL_ONE,
    ALL_EQUAL,
    MOSTLY_ZERO_OR_ONE,
    ORDER_MINUS_ONE,
    THE_ORDER,
    HALF_THE_ORDER,
    ALL_256_BITS_SET,
    RUN_OF_ONES, /* whose signed digits carry all the way up */
    SINGLE_BIT,
    PATTERN_COUNT
} scalar_pattern;

number scalar_like(const model_group *group, scalar_pattern pattern);

#endif
