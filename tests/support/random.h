/* Seeded random values from SplitMix64, which the rules of the vector files also use. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "tests/model/coordinate.h"

void random_seed(uint64_t seed);
uint64_t random_word(void);
size_t random_below(size_t bound);
void random_fill(void *bytes, size_t count);

/* The low bits of as many words as it takes, the least significant first. */
number random_number(unsigned bits);
number random_element(const model_field *field);
coordinate random_coordinate(const coordinate_field *field);

#endif
