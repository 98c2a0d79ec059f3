/* Between the model's numbers and the elements of fp, for a file that has instantiated that. */
#ifndef TESTS_CHECKERS_ELEMENTS_H
#define TESTS_CHECKERS_ELEMENTS_H

#include "bounds.h"

#define MODEL field_of(FP_ID)

static inline fp fp_of(number value)
{
    fp a;
    number_store(&a, sizeof a, value);
    return a;
}

static inline number element_bound(void)
{
#if FP_WORDS > 2
    const fp bound = fp_bound();
    return number_in(bound);
#else
    return MODEL->modulus;
#endif
}

static inline number element_edge(size_t index)
{
    return edge_below(MODEL, element_bound(), index % EDGE_COUNT);
}

static inline number stored_edge(size_t index)
{
    return index == 0 ? number_ones(8 * sizeof(fp))
                      : edge_below(MODEL, number_ones(8 * sizeof(fp)), index);
}

static inline number element(fp a)
{
    if (number_compare(number_in(a), element_bound()) >= 0)
        ck_abort_msg("a result is not below the bound of an element");
    return number_in(a);
}

#define expect_element(got, expected) expect_residue(MODEL, element(got), expected)

#endif
