#include "hashers.h"

zkiln_poseidon *new_hasher(zkiln_device *device, zkiln_poseidon_params params)
{
    zkiln_poseidon *hasher;

    expect_ok(zkiln_poseidon_create(device, &hasher, &params, &test_error));
    scope_own_hasher(hasher);
    return hasher;
}

const model_poseidon *new_model(zkiln_poseidon_preset preset, unsigned arity)
{
    model_poseidon *model = SCOPE_ARRAY(model_poseidon, 1);

    poseidon_init(model, preset, arity);
    return model;
}

number *hard_inputs(const model_field *field, size_t length, size_t count)
{
    number *inputs = random_elements(field, length * count);

    for (size_t i = 0; i < length; i++)
        inputs[i] = field_from_int(field, -1);
    return inputs;
}

void expect_digests(const zkiln_poseidon *hasher, const model_field *field, const operand *inputs,
                    zkiln_form form, const number *expected, size_t count)
{
    const operand digests = elements_in(IN_HOST_ODD, field, form, NULL, count);

    expect_ok(zkiln_poseidon_hash(hasher, digests.view, inputs->view, NULL, &test_error));
    expect_elements(&digests, field, expected);
}

void expect_no_hasher(zkiln_poseidon_params params)
{
    zkiln_poseidon *hasher = scope_alloc(1);

    expect_refusal(zkiln_poseidon_create(test_device, &hasher, &params, &test_error));
    expect(hasher == NULL);
}
