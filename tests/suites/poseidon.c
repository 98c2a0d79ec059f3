/* Poseidon, on the device and on the host. */
#include "hashers.h"
#include "suites.h"

static const number *model_digests(const model_poseidon *model, zkiln_poseidon_domain domain,
                                   const number *inputs, size_t length, size_t count)
{
    number *digests = SCOPE_ARRAY(number, count);

    for (size_t i = 0; i < count; i++)
        digests[i] = poseidon_hash(model, domain, inputs + i * length, length);
    return digests;
}

/* Hashes with both kinds of hasher, from each form to the other. */
static void expect_hashes(const model_poseidon *model, zkiln_poseidon_domain domain,
                          uint32_t length, size_t count)
{
    const model_field *field = model->field;
    const zkiln_poseidon_params params = {
        .preset = model->preset, .arity = model->width - 1, .domain = domain, .length = length};
    const size_t elements = length != 0 ? length : params.arity;
    const number *values = hard_inputs(field, elements, count);
    const number *expected = model_digests(model, domain, values, elements, count);

    for (unsigned on_device = 0; on_device < 2; on_device++) {
        const zkiln_poseidon *hasher = new_hasher(on_device ? test_device : NULL, params);

        describe_case("arity %u, domain %d, length %u, on the %s", params.arity, domain, length,
                      on_device ? "device" : "host");
        for (size_t turn = 0; turn < 2; turn++) {
            const operand inputs = elements_in(turn ? IN_HOST_ODD : AT_PAGE_END, field,
                                               nth_element_form(turn), values, elements * count);

            expect_digests(hasher, field, &inputs, nth_element_form(turn + 1), expected, count);
        }
    }
}

/* Permutes in place, from stored integers that are p - 1 or too large as well as random. */
static void expect_permutations(const model_poseidon *model)
{
    enum { COUNT = 3 };
    const model_field *field = model->field;
    const zkiln_poseidon_params params = {.preset = model->preset, .arity = model->width - 1};
    const zkiln_form form = nth_element_form(model->preset + model->width);
    const size_t elements = (size_t)COUNT * model->width;
    number *stored = hard_inputs(field, model->width, COUNT);
    number *expected = SCOPE_ARRAY(number, elements);

    for (size_t i = 0; i < model->width; i++)
        stored[model->width + i] = i % 2 ? field->modulus : number_ones(8 * field->bytes);
    for (size_t i = 0; i < elements; i++)
        expected[i] = field_from_stored(field, form, stored[i]);
    for (size_t i = 0; i < elements; i += model->width)
        poseidon_permute(model, expected + i);
    for (unsigned on_device = 0; on_device < 2; on_device++) {
        const operand states =
            stored_elements_in(on_device ? IN_BUFFER : IN_HOST, field, form, stored, elements);

        describe_case("permuting at arity %u, on the %s", params.arity,
                      on_device ? "device" : "host");
        expect_ok(zkiln_poseidon_permute(new_hasher(on_device ? test_device : NULL, params),
                                         states.view, states.view, NULL, &test_error));
        expect_elements(&states, field, expected);
    }
}

START_TEST(every_arity_of_the_preset_works_and_no_other)
{
    const zkiln_poseidon_preset preset = (zkiln_poseidon_preset)_i;

    for (unsigned arity = 0; arity <= POSEIDON_MAX_WIDTH; arity++) {
        if (poseidon_has_arity(preset, arity)) {
            const model_poseidon *model = new_model(preset, arity);

            expect_hashes(model, ZKILN_DOMAIN_PRESET, 0, 2);
            expect_permutations(model);
        } else {
            describe_case("arity %u", arity);
            expect_no_hasher((zkiln_poseidon_params){.preset = preset, .arity = arity});
        }
    }
}
END_TEST

START_TEST(both_domains_in_every_preset)
{
    const model_poseidon *model = new_model((zkiln_poseidon_preset)_i, 4);

    expect_hashes(model, ZKILN_DOMAIN_MERKLE, 4, 2);
    expect_hashes(model, ZKILN_DOMAIN_CONSTANT_LENGTH, 0, 2);
    expect_hashes(model, ZKILN_DOMAIN_CONSTANT_LENGTH, 7, 2);
}
END_TEST

static const unsigned NEPTUNE_ARITIES[] = {2, 4, 8, 11, 16};

START_TEST(constant_lengths_around_a_block)
{
    const unsigned arity = NEPTUNE_ARITIES[_i];
    const model_poseidon *model = new_model(ZKILN_POSEIDON_NEPTUNE, arity);
    const uint32_t lengths[] = {1, arity - 1, arity, arity + 1, 2 * arity, 3 * arity - 1};

    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        expect_hashes(model, ZKILN_DOMAIN_CONSTANT_LENGTH, lengths[i], 2);
}
END_TEST

START_TEST(the_longest_message)
{
    expect_hashes(new_model(ZKILN_POSEIDON_NEPTUNE, 2), ZKILN_DOMAIN_CONSTANT_LENGTH, 4096, 1);
}
END_TEST

/* The messages repeat with a prime period, which spares the model. */
START_TEST(batches_that_are_no_multiple_of_a_work_group)
{
    enum { PERIOD = 37, LARGEST = 1031 };
    static const size_t counts[] = {0, 1, 31, 33, 63, 64, 65, 127, 129, 255, 257, LARGEST};
    const unsigned arity = NEPTUNE_ARITIES[_i];
    const model_poseidon *model = new_model(ZKILN_POSEIDON_NEPTUNE, arity);
    const zkiln_poseidon *hasher =
        new_hasher(test_device, (zkiln_poseidon_params){.preset = model->preset, .arity = arity});
    const number *messages = hard_inputs(model->field, arity, PERIOD);
    const number *digests = model_digests(model, ZKILN_DOMAIN_MERKLE, messages, arity, PERIOD);
    number *values = SCOPE_ARRAY(number, (size_t)LARGEST * arity);
    number *expected = SCOPE_ARRAY(number, LARGEST);

    for (size_t i = 0; i < LARGEST; i++) {
        memcpy(values + i * arity, messages + i % PERIOD * arity, arity * sizeof *values);
        expected[i] = digests[i % PERIOD];
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const zkiln_form form = nth_element_form(i);
        const operand inputs =
            elements_in(nth_placement(i), model->field, form, values, counts[i] * arity);

        describe_case("%zu messages", counts[i]);
        expect_digests(hasher, model->field, &inputs, form, expected, counts[i]);
    }
}
END_TEST

START_TEST(a_host_hasher_takes_only_host_views_and_ignores_options)
{
    const model_poseidon *model = new_model(ZKILN_POSEIDON_NEPTUNE, 2);
    const model_field *field = model->field;
    const zkiln_poseidon *hasher =
        new_hasher(NULL, (zkiln_poseidon_params){.preset = model->preset, .arity = 2});
    const number *values = random_elements(field, 6);
    const zkiln_view on_host = elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, values, 6).view;
    const zkiln_view on_device = elements_in(IN_BUFFER, field, ZKILN_FORM_PLAIN, values, 6).view;
    const operand digests = elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, NULL, 3);
    const zkiln_cancel raised = {1};
    const zkiln_options options = {.cancel = &raised, .max_chunk = 1};

    expect_refusal(zkiln_poseidon_hash(hasher, digests.view, on_device, NULL, &test_error));
    expect_refusal(zkiln_poseidon_permute(hasher, on_device, on_host, NULL, &test_error));
    expect_ok(zkiln_poseidon_hash(hasher, digests.view, on_host, &options, &test_error));
    expect_elements(&digests, field, model_digests(model, ZKILN_DOMAIN_PRESET, values, 2, 3));
}
END_TEST

/* Each digest lands on a message that has not been read yet. */
START_TEST(a_host_hasher_may_write_over_its_inputs)
{
    const model_poseidon *model = new_model(ZKILN_POSEIDON_NEPTUNE, 2);
    const model_field *field = model->field;
    const zkiln_form form = ZKILN_FORM_PLAIN;
    const number *values = random_elements(field, 8);
    uint8_t *inputs = encode_elements(field, form, values, 8),
            *digests = inputs + 4UL * field->bytes;
    const number *expected = model_digests(model, ZKILN_DOMAIN_PRESET, values, 2, 4);

    expect_ok(zkiln_poseidon_hash(
        new_hasher(NULL, (zkiln_poseidon_params){.preset = model->preset, .arity = 2}),
        zkiln_host_view(digests, 4, form), zkiln_host_view(inputs, 8, form), NULL, &test_error));
    expect(memcmp(digests, encode_elements(field, form, expected, 4), 4UL * field->bytes) == 0);
}
END_TEST

START_TEST(preset_is_described)
{
    const poseidon_preset *preset = poseidon_preset_of((zkiln_poseidon_preset)_i);
    const zkiln_poseidon_info *info = zkiln_poseidon_describe((zkiln_poseidon_preset)_i);

    expect(info != NULL && strcmp(info->name, preset->name) == 0);
    expect_equal(info->field, preset->field);
}
END_TEST

START_TEST(bad_parameters_are_refused)
{
    const zkiln_poseidon_preset neptune = ZKILN_POSEIDON_NEPTUNE;
    const zkiln_poseidon_preset unknown = POSEIDON_PRESET_COUNT + 1;
    const zkiln_poseidon_params bad[] = {
        {.preset = 0, .arity = 2},
        {.preset = unknown, .arity = 2},
        {.preset = neptune, .arity = UINT32_MAX},
        {.preset = neptune, .arity = 2, .domain = ZKILN_DOMAIN_CUSTOM + 1},
        {.preset = neptune, .arity = 2, .length = 1},
        {.preset = neptune, .arity = 2, .domain = ZKILN_DOMAIN_MERKLE, .length = 4},
        {.preset = neptune, .arity = 2, .domain = ZKILN_DOMAIN_CONSTANT_LENGTH, .length = 4097},
        {.preset = neptune, .arity = 2, .reserved[0] = 1},
        {.preset = neptune, .arity = 2, .reserved[5] = 1},
    };
    const zkiln_poseidon_params good = {.preset = neptune, .arity = 2};
    const zkiln_view four = zkiln_host_view(SCOPE_ARRAY(number, 4), 4, ZKILN_FORM_PLAIN);
    zkiln_poseidon *hasher;

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        describe_case("parameters %zu", i);
        expect_no_hasher(bad[i]);
    }
    expect(zkiln_poseidon_describe(0) == NULL && zkiln_poseidon_describe(unknown) == NULL);
    expect_refusal(zkiln_poseidon_create(test_device, &hasher, NULL, &test_error));
    expect_refusal(zkiln_poseidon_create(test_device, NULL, &good, &test_error));
    expect_refusal(
        zkiln_poseidon_permute(new_hasher(test_device, good), four, four, NULL, &test_error));
}
END_TEST

void add_poseidon_tests(TCase *tests)
{
    const int arities = COUNT_OF(NEPTUNE_ARITIES);

    add_test_for_each_id(tests, preset_is_described, POSEIDON_PRESET_COUNT);
    add_test_for_each_id(tests, every_arity_of_the_preset_works_and_no_other,
                         POSEIDON_PRESET_COUNT);
    add_test_for_each_id(tests, both_domains_in_every_preset, POSEIDON_PRESET_COUNT);
    tcase_add_loop_test(tests, constant_lengths_around_a_block, 0, arities);
    tcase_add_test(tests, the_longest_message);
    tcase_add_loop_test(tests, batches_that_are_no_multiple_of_a_work_group, 0, arities);
    tcase_add_test(tests, a_host_hasher_takes_only_host_views_and_ignores_options);
    tcase_add_test(tests, a_host_hasher_may_write_over_its_inputs);
    tcase_add_test(tests, bad_parameters_are_refused);
}
