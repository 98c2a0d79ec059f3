/* Poseidon with a caller's own constants, exponent and tag, and reading constants out. */
#include "hashers.h"
#include "suites.h"

static void expect_refused(zkiln_poseidon_params params, const char *argument)
{
    describe_case("a bad %s", argument);
    expect_no_hasher(params);
    expect(strncmp(test_error.message, argument, strlen(argument)) == 0);
}

static zkiln_poseidon_instance *read_out(const zkiln_poseidon *hasher,
                                         zkiln_poseidon_listing listing)
{
    zkiln_poseidon_instance *instance = SCOPE_ARRAY(zkiln_poseidon_instance, 1);

    *instance = (zkiln_poseidon_instance){.listing = listing};
    expect_ok(zkiln_poseidon_export(hasher, instance, &test_error));
    instance->constants = elements_in(AT_PAGE_END, field_of(instance->field), ZKILN_FORM_PLAIN,
                                      NULL, instance->constants.count)
                              .view;
    expect_ok(zkiln_poseidon_export(hasher, instance, &test_error));
    return instance;
}

static uint8_t *listed_element(const zkiln_poseidon_instance *instance, size_t index)
{
    return (uint8_t *)instance->constants.data + instance->constants.offset +
           index * field_of(instance->field)->bytes;
}

static const dimensions SIZES[] = {{2, 2, 1}, {3, 2, 0},   {3, 6, 2},  {4, 4, 9},
                                   {8, 8, 5}, {13, 2, 14}, {40, 4, 42}};

START_TEST(plain_constants_in_every_field)
{
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        const model_poseidon *model = random_model((zkiln_field)_i, SIZES[i]);

        expect_permutation(model, instance_of(model));
    }
}
END_TEST

START_TEST(every_width)
{
    for (unsigned width = 2; width <= POSEIDON_MAX_WIDTH; width++) {
        const model_poseidon *model = random_model(ZKILN_BLS12_381_FR, (dimensions){width, 2, 7});

        expect_permutation(model, instance_of(model));
    }
}
END_TEST

START_TEST(an_exponent_works_if_it_permutes_the_field)
{
    static const unsigned exponents[] = {
        2, 3, 4, 5, 7, 9, 11, 13, 17, 25, 127, 257, UINT32_MAX - 4};
    model_poseidon *model = random_model((zkiln_field)_i, (dimensions){3, 2, 3});

    for (size_t i = 0; i < COUNT_OF(exponents); i++) {
        model->exponent = exponents[i];
        if (permutes(model->field, model->exponent))
            expect_permutation(model, instance_of(model));
        else
            expect_refused(params_of(model, instance_of(model)), "exponent");
    }
}
END_TEST

/* Small entries make every kind of singular matrix, and every kind of zero pivot. */
START_TEST(any_matrix_works_plain_and_is_right_or_refused_optimized)
{
    unsigned refusals = 0, trials = 0;

    for (; trials < 60; trials++) {
        const dimensions size = {2 + trials % 4, 2, 6};
        model_poseidon *model = random_model(trials % 3 ? ZKILN_BN254_FR : ZKILN_KOALABEAR, size);
        const uint8_t *entries = random_bytes((size_t)size.width * size.width);

        for (unsigned i = 0; i < size.width * size.width; i++)
            model->matrix[i / size.width][i % size.width] = number_of(entries[i] % 2);
        expect_permutation(model, instance_of(model));

        const size_t count =
            (size.full_rounds + 2 * size.partial_rounds + 2 * size.width) * (size_t)size.width;
        const operand table = elements_in(IN_HOST, model->field, ZKILN_FORM_PLAIN, NULL, count);
        zkiln_poseidon_instance optimized = {.listing = ZKILN_POSEIDON_OPTIMIZED,
                                             .constants = table.view};
        if (zkiln_poseidon_export(new_hasher(NULL, params_of(model, instance_of(model))),
                                  &optimized, &test_error) == ZKILN_OK) {
            expect_permutation(model, &optimized);
        } else {
            expect(strstr(test_error.message, "singular") != NULL);
            expect_untouched(&table);
            refusals++;
        }
    }
    expect(refusals > 0 && refusals < trials);
}
END_TEST

/* Integers whose words are each 0, 1, all ones, or that of the modulus. */
static number *extreme_words(const model_field *field, size_t count)
{
    number *integers = SCOPE_ARRAY(number, count);
    uint32_t modulus[NUMBER_BYTES / 4], words[NUMBER_BYTES / 4];

    number_store(modulus, field->bytes, field->modulus);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *picks = random_bytes(COUNT_OF(words));

        for (size_t j = 0; j < field->bytes / 4; j++) {
            const uint32_t choices[] = {0, 1, UINT32_MAX, modulus[j]};

            words[j] = choices[(i % 2 ? picks[j] : i / 2) % COUNT_OF(choices)];
        }
        integers[i] = number_load(words, field->bytes);
    }
    return integers;
}

/* With no round constants and a matrix of 0, 1 and -1, such words reach the arithmetic as they are.
 * They make long carries, and sums that are exactly 0 or p. */
START_TEST(extreme_words_through_a_bare_permutation)
{
    enum { COUNT = 99 };
    static const unsigned widths[] = {3, 4, 18};
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;

    for (const unsigned *t = widths; t < widths + COUNT_OF(widths); t++) {
        model_poseidon *model = random_model((zkiln_field)_i, (dimensions){*t, 2, 3});
        const size_t count = (size_t)COUNT * *t;
        const number *stored = extreme_words(model->field, count);
        number *expected = SCOPE_ARRAY(number, count);

        memset(model->constants, 0, sizeof model->constants);
        for (unsigned i = 0; i < *t; i++)
            for (unsigned j = 0; j < *t; j++)
                model->matrix[i][j] = field_from_int(model->field, (i == j) - ((i + 1) % *t == j));
        for (size_t i = 0; i < count; i++)
            expected[i] = field_from_stored(model->field, form, stored[i]);
        for (size_t i = 0; i < count; i += *t)
            poseidon_permute(model, expected + i);

        const operand states = stored_elements_in(IN_BUFFER, model->field, form, stored, count);
        describe_case("width %u", *t);
        expect_ok(
            zkiln_poseidon_permute(new_hasher(test_device, params_of(model, instance_of(model))),
                                   states.view, states.view, NULL, &test_error));
        expect_elements(&states, model->field, expected);
    }
}
END_TEST

/* The messages repeat with a period of 3, so an index that wraps finds another. */
START_TEST(more_than_2_to_the_32_elements)
{
    enum { PERIOD = 3, LENGTH = 4096, COUNT = (1 << 20) + PERIOD };
    const model_poseidon *model = random_model(ZKILN_KOALABEAR, (dimensions){5, 2, 1});
    const model_field *field = model->field;
    const zkiln_form form = ZKILN_FORM_PLAIN;
    const uint64_t elements = (uint64_t)COUNT * LENGTH, bytes = elements * field->bytes;

    if (!is_gpu_with(2 * bytes) || zkiln_device_describe(test_device)->max_buffer_bytes < bytes)
        return;
    const number *messages = random_elements(field, (size_t)PERIOD * LENGTH);
    zkiln_buffer *buffer = new_buffer(bytes);
    uint64_t filled = (uint64_t)PERIOD * LENGTH * field->bytes;
    expect_ok(zkiln_copy(
        test_device, buffer_bytes(buffer, 0, filled),
        host_bytes(encode_elements(field, form, messages, (size_t)PERIOD * LENGTH), filled), NULL,
        &test_error));
    for (; filled < bytes; filled *= 2) {
        const uint64_t more = filled < bytes - filled ? filled : bytes - filled;

        expect_ok(zkiln_copy(test_device, buffer_bytes(buffer, filled, more),
                             buffer_bytes(buffer, 0, more), NULL, &test_error));
    }

    zkiln_poseidon_params params = params_of(model, instance_of(model));
    number *expected = SCOPE_ARRAY(number, COUNT);
    params.domain = ZKILN_DOMAIN_CONSTANT_LENGTH;
    params.length = LENGTH;
    for (size_t i = 0; i < COUNT; i++)
        expected[i] = i < PERIOD
                          ? poseidon_hash(model, params.domain, messages + i * LENGTH, LENGTH)
                          : expected[i - PERIOD];
    expect_digests(new_hasher(test_device, params), field,
                   &(operand){.view = zkiln_buffer_view(buffer, 0, elements, form)}, form, expected,
                   COUNT);
}
END_TEST

START_TEST(an_optimized_table_is_the_same_permutation_out_and_in)
{
    for (size_t i = 0; SIZES[i].width < POSEIDON_MAX_WIDTH; i++) {
        const model_poseidon *model = random_model((zkiln_field)_i, SIZES[i]);
        const size_t state_bytes = model->width * sizeof(number);
        const zkiln_poseidon_instance *optimized = read_out(
            new_hasher(NULL, params_of(model, instance_of(model))), ZKILN_POSEIDON_OPTIMIZED);
        number *table = SCOPE_ARRAY(number, optimized->constants.count);
        number *state = random_elements(model->field, model->width);
        number *expected = memcpy(scope_alloc(state_bytes), state, state_bytes);

        for (size_t j = 0; j < optimized->constants.count; j++)
            table[j] = number_load(listed_element(optimized, j), model->field->bytes);
        poseidon_permute_optimized(model, table, state);
        poseidon_permute(model, expected);
        expect(memcmp(state, expected, state_bytes) == 0);
        expect_permutation(model, optimized);
    }
}
END_TEST

START_TEST(a_preset_read_out_makes_the_same_hasher)
{
    const zkiln_poseidon_params params = {.preset = (zkiln_poseidon_preset)_i, .arity = 4};
    const zkiln_poseidon *hasher = new_hasher(test_device, params);
    const model_poseidon *model = new_model(params.preset, params.arity);

    expect_permutation(model, read_out(hasher, ZKILN_POSEIDON_PLAIN));
    expect_permutation(model, read_out(hasher, ZKILN_POSEIDON_OPTIMIZED));
}
END_TEST

START_TEST(an_optimized_table_with_any_matrix_entry_changed_is_refused)
{
    const model_poseidon *model = random_model(ZKILN_BLS12_381_FR, (dimensions){3, 4, 3});
    const zkiln_poseidon_instance *optimized =
        read_out(new_hasher(NULL, params_of(model, instance_of(model))), ZKILN_POSEIDON_OPTIMIZED);

    for (size_t i = 4 * 3 + 3; i < optimized->constants.count; i++) {
        *listed_element(optimized, i) ^= 1;
        expect_refused(params_of(model, optimized), "constants");
        *listed_element(optimized, i) ^= 1;
    }
}
END_TEST

/* The small fields are below the tags of the first two domains. */
START_TEST(every_domain_in_every_field)
{
    const model_poseidon *model = random_model((zkiln_field)_i, (dimensions){35, 2, 3});
    const model_field *field = model->field;
    const number *tag = random_elements(field, 1);
    zkiln_poseidon_params params = params_of(model, instance_of(model));

    for (unsigned turn = 0; turn < 5; turn++) {
        params.domain = turn < 2 ? ZKILN_DOMAIN_MERKLE + turn : ZKILN_DOMAIN_CUSTOM;
        params.length = turn % 2 ? 2 * params.arity + 1 : params.arity;
        if (params.domain == ZKILN_DOMAIN_CUSTOM) {
            params.tag = elements_in(IN_HOST_ODD, field, nth_element_form(turn), tag, 1).view;
            params.digest_lane = (turn - 2) * params.arity / 2;
        }
        const number *message = random_elements(field, params.length);
        const number expected =
            params.domain == ZKILN_DOMAIN_CUSTOM
                ? poseidon_sponge(model, *tag, (unsigned)params.digest_lane, message, params.length)
                : poseidon_hash(model, params.domain, message, params.length);
        const operand inputs =
            elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, message, params.length);

        describe_case("turn %u", turn);
        expect_digests(new_hasher(test_device, params), field, &inputs, ZKILN_FORM_PLAIN, &expected,
                       1);
    }
}
END_TEST

START_TEST(bad_instances_are_refused_by_name)
{
    const model_poseidon *model = random_model(ZKILN_BN254_FR, (dimensions){3, 8, 8});
    const zkiln_poseidon_instance good = *instance_of(model);
    const zkiln_view in_buffer =
        elements_in(IN_BUFFER, model->field, ZKILN_FORM_PLAIN, NULL, good.constants.count).view;
    zkiln_poseidon_instance bad;
    const zkiln_poseidon_params params = params_of(model, &bad);

#define EXPECT_REFUSED(change, argument) (bad = good, bad.change, expect_refused(params, argument))
    EXPECT_REFUSED(field = 0, "field");
    EXPECT_REFUSED(field = ZKILN_KOALABEAR_QUARTIC, "field");
    EXPECT_REFUSED(exponent = 0, "exponent");
    EXPECT_REFUSED(exponent = 1, "exponent");
    EXPECT_REFUSED(full_rounds = 0, "full_rounds");
    EXPECT_REFUSED(full_rounds = 7, "full_rounds");
    EXPECT_REFUSED(full_rounds = 66, "full_rounds");
    EXPECT_REFUSED(partial_rounds = 1025, "partial_rounds");
    EXPECT_REFUSED(listing = 0, "listing");
    EXPECT_REFUSED(listing = ZKILN_POSEIDON_OPTIMIZED, "constants");
    EXPECT_REFUSED(constants.count--, "constants");
    EXPECT_REFUSED(constants.form = 0, "constants");
    EXPECT_REFUSED(constants.data = NULL, "constants");
    EXPECT_REFUSED(constants = in_buffer, "constants");
    EXPECT_REFUSED(reserved[3] = 1, "instance");
#undef EXPECT_REFUSED
}
END_TEST

START_TEST(bad_parameters_are_refused_by_name)
{
    model_poseidon *model = random_model(ZKILN_BN254_FR, (dimensions){2, 8, 8});
    model->exponent = next_exponent(model->field, UINT32_MAX - 100);
    zkiln_poseidon_params good = params_of(model, instance_of(model)), bad;

    good.domain = ZKILN_DOMAIN_CUSTOM;
    good.tag = zkiln_host_view(model->constants, 1, ZKILN_FORM_PLAIN);
    new_hasher(test_device, good);
#define EXPECT_REFUSED(change, argument) (bad = good, bad.change, expect_refused(bad, argument))
    EXPECT_REFUSED(preset = ZKILN_POSEIDON_CIRCOMLIB, "preset");
    EXPECT_REFUSED(arity = 0, "arity");
    EXPECT_REFUSED(arity = POSEIDON_MAX_WIDTH, "arity");
    EXPECT_REFUSED(domain = ZKILN_DOMAIN_PRESET, "domain");
    EXPECT_REFUSED(domain = ZKILN_DOMAIN_MERKLE, "domain");
    EXPECT_REFUSED(tag.count = 0, "tag");
    EXPECT_REFUSED(tag.place = ZKILN_PLACE_BUFFER, "tag");
    EXPECT_REFUSED(digest_lane = 2, "digest_lane");
    EXPECT_REFUSED(length = 4096, "length"); /* too many products, with that exponent */
#undef EXPECT_REFUSED
}
END_TEST

START_TEST(a_bad_export_is_refused)
{
    const zkiln_poseidon *hasher =
        new_hasher(NULL, (zkiln_poseidon_params){.preset = ZKILN_POSEIDON_NEPTUNE, .arity = 2});
    zkiln_poseidon_instance *instance = read_out(hasher, ZKILN_POSEIDON_PLAIN);

    expect_refusal(zkiln_poseidon_export(NULL, instance, &test_error));
    expect_refusal(zkiln_poseidon_export(hasher, NULL, &test_error));
    expect_refusal(zkiln_poseidon_export(hasher, &(zkiln_poseidon_instance){0}, &test_error));
    instance->listing = ZKILN_POSEIDON_OPTIMIZED;
    expect_refusal(zkiln_poseidon_export(hasher, instance, &test_error));
}
END_TEST

void add_custom_poseidon_tests(TCase *tests)
{
    add_test_for_each_id(tests, plain_constants_in_every_field, FIELD_COUNT);
    tcase_add_test(tests, every_width);
    add_test_for_each_id(tests, an_exponent_works_if_it_permutes_the_field, FIELD_COUNT);
    tcase_add_test(tests, any_matrix_works_plain_and_is_right_or_refused_optimized);
    add_test_for_each_id(tests, extreme_words_through_a_bare_permutation, FIELD_COUNT);
    tcase_add_test(tests, more_than_2_to_the_32_elements);
    add_test_for_each_id(tests, an_optimized_table_is_the_same_permutation_out_and_in, FIELD_COUNT);
    add_test_for_each_id(tests, a_preset_read_out_makes_the_same_hasher, POSEIDON_PRESET_COUNT);
    tcase_add_test(tests, an_optimized_table_with_any_matrix_entry_changed_is_refused);
    add_test_for_each_id(tests, every_domain_in_every_field, FIELD_COUNT);
    tcase_add_test(tests, bad_instances_are_refused_by_name);
    tcase_add_test(tests, bad_parameters_are_refused_by_name);
    tcase_add_test(tests, a_bad_export_is_refused);
}
