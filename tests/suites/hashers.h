/* What the tests of Poseidon share. The scope owns the hashers and the models. */
#ifndef TESTS_SUITES_HASHERS_H
#define TESTS_SUITES_HASHERS_H

#include "tests/model/poseidon.h"
#include "values.h"

zkiln_poseidon *new_hasher(zkiln_device *device, zkiln_poseidon_params params);
void expect_no_hasher(zkiln_poseidon_params params);
const model_poseidon *new_model(zkiln_poseidon_preset preset, unsigned arity);

/* Random messages, after one that is p - 1 everywhere. */
number *hard_inputs(const model_field *field, size_t length, size_t count);

void expect_digests(const zkiln_poseidon *hasher, const model_field *field, const operand *inputs,
                    zkiln_form form, const number *expected, size_t count);

#endif
