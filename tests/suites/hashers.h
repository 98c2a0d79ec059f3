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

typedef struct dimensions {
    unsigned width, full_rounds, partial_rounds;
} dimensions;

/* Whether x^exponent permutes the field, and the least exponent from some value on that does. */
bool permutes(const model_field *field, unsigned exponent);
unsigned next_exponent(const model_field *field, unsigned from);

/* Random constants, and the least exponent from 5 on. */
model_poseidon *random_model(zkiln_field id, dimensions size);
/* The model's constants in the plain listing, and parameters with the Merkle domain. */
zkiln_poseidon_instance *instance_of(const model_poseidon *model);
zkiln_poseidon_params params_of(const model_poseidon *model,
                                const zkiln_poseidon_instance *instance);

/* Requires that the instance permutes as the model does, on the device and on the host. */
void expect_permutation(const model_poseidon *model, const zkiln_poseidon_instance *instance);

#endif
