#include "scalars.h"

#include "tests/support/random.h"

number scalar_like(const model_group *group, scalar_pattern pattern)
{
    const model_field *fr = group->scalars;

    switch (pattern) {
    case BELOW_ORDER:
        return random_element(fr);
    case ALL_ZERO:
        return number_of(0);
    case ALL_ONE:
        return number_of(1);
    case ALL_EQUAL:
        return fr->radix_inverse; /* any value with no pattern in its digits */
    case MOSTLY_ZERO_OR_ONE:
        return random_below(16) == 0 ? random_element(fr) : random_number(1);
    case ORDER_MINUS_ONE:
        return field_from_int(fr, -1);
    case THE_ORDER:
        return fr->modulus;
    case HALF_THE_ORDER:
        return number_add(number_shift_right(fr->modulus, 1), random_number(1));
    case ALL_256_BITS_SET:
        return number_ones(256);
    case RUN_OF_ONES:
        return number_ones(1 + (unsigned)random_below(256));
    case SINGLE_BIT:
        return number_power_of_two((unsigned)random_below(256));
    default:
        return random_number(256);
    }
}
