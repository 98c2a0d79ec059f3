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

bool permutes(const model_field *field, unsigned exponent)
{
    const number order = field_from_int(field, -1);

    return mpn_gcd_1(order.limbs, (field->bytes + 7) / 8, exponent) == 1;
}

unsigned next_exponent(const model_field *field, unsigned from)
{
    while (!permutes(field, from))
        from++;
    return from;
}

model_poseidon *random_model(zkiln_field id, dimensions size)
{
    const model_field *field = field_of(id);
    const size_t row_bytes = size.width * sizeof(number);
    model_poseidon *model = SCOPE_ARRAY(model_poseidon, 1);

    model->field = field;
    model->width = size.width;
    model->exponent = next_exponent(field, 5);
    model->full_rounds = size.full_rounds;
    model->partial_rounds = size.partial_rounds;
    for (unsigned round = 0; round < size.full_rounds + size.partial_rounds; round++)
        memcpy(model->constants[round], random_elements(field, size.width), row_bytes);
    for (unsigned i = 0; i < size.width; i++)
        memcpy(model->matrix[i], random_elements(field, size.width), row_bytes);
    return model;
}

zkiln_poseidon_instance *instance_of(const model_poseidon *model)
{
    const size_t t = model->width, rounds = model->full_rounds + model->partial_rounds;
    number *listed = SCOPE_ARRAY(number, (rounds + t) * t);
    zkiln_poseidon_instance *instance = SCOPE_ARRAY(zkiln_poseidon_instance, 1);

    for (size_t i = 0; i < rounds + t; i++)
        memcpy(listed + i * t, i < rounds ? model->constants[i] : model->matrix[i - rounds],
               t * sizeof *listed);
    *instance = (zkiln_poseidon_instance){
        .field = model->field->id,
        .exponent = model->exponent,
        .full_rounds = model->full_rounds,
        .partial_rounds = model->partial_rounds,
        .listing = ZKILN_POSEIDON_PLAIN,
        .constants =
            elements_in(IN_HOST_ODD, model->field, nth_element_form(t), listed, (rounds + t) * t)
                .view};
    return instance;
}

zkiln_poseidon_params params_of(const model_poseidon *model,
                                const zkiln_poseidon_instance *instance)
{
    return (zkiln_poseidon_params){
        .arity = model->width - 1, .domain = ZKILN_DOMAIN_MERKLE, .instance = instance};
}

void expect_permutation(const model_poseidon *model, const zkiln_poseidon_instance *instance)
{
    enum { STATES = 3 };
    const model_field *field = model->field;
    const size_t count = (size_t)STATES * model->width;
    const number *inputs = hard_inputs(field, model->width, STATES);
    number *expected = memcpy(SCOPE_ARRAY(number, count), inputs, count * sizeof *inputs);

    for (size_t i = 0; i < count; i += model->width)
        poseidon_permute(model, expected + i);
    for (unsigned on_device = 0; on_device < 2; on_device++) {
        const operand states = elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, inputs, count);

        describe_case("width %u, exponent %u, %u + %u rounds, on the %s", model->width,
                      model->exponent, model->full_rounds, model->partial_rounds,
                      on_device ? "device" : "host");
        expect_ok(zkiln_poseidon_permute(
            new_hasher(on_device ? test_device : NULL, params_of(model, instance)), states.view,
            states.view, NULL, &test_error));
        expect_elements(&states, field, expected);
    }
}
