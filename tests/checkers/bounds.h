/* The tests of tests/bounds include the kernels' headers as host C, in a checking build. Each file
 * is compiled for its instances, and for each kind of limb: 64 bits, 32 bits, and ptx_model.h. */
#ifndef TESTS_CHECKERS_BOUNDS_H
#define TESTS_CHECKERS_BOUNDS_H

#include <check.h>

#include "tests/support/random.h"
#include "tests/support/scope.h"

enum { EDGE_COUNT = 12 };

/* A new case of the program's suite, for a file's constructor to fill. */
TCase *bounds_case(const char *name);

/* Numbers below `limit` at which carries and bounds are tightest, the largest first, and then 0. */
number edge_below(const model_field *field, number limit, size_t index);

number times_modulus(const model_field *field, unsigned multiple);

/* a * b / R. */
number montgomery_product(const model_field *field, number a, number b);

void compare_residues(const char *file, int line, const model_field *field, number got,
                      number expected);

#define number_in(element) number_load(&(element), sizeof(element))
#define expect_residue(field, got, expected)                                                       \
    compare_residues(__FILE__, __LINE__, field, got, expected)

#endif
