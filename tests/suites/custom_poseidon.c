/* Poseidon with a caller's own constants, exponent and tag, and reading constants out. */
#include "hashers.h"
#include "suites.h"

enum { STATES = 3 };

typedef struct dimensions {
    unsigned width, full_rounds, partial_rounds;
} dimensions;

static bool permutes(const model_field *field, unsigned exponent)
{
    const number order = field_from_int(field, -1);

    return mpn_gcd_1(order.limbs, (field->bytes + 7) / 8, exponent) == 1;
}

static unsigned next_exponent(const model_field *field, unsigned from)
{
    while (!permutes(field, from))
        from++;
    return from;
}

/* Random constants, and the least exponent from 5 on. */
static model_poseidon *random_model(zkiln_field id, dimensions size)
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

static zkiln_poseidon_instance *instance_of(const model_poseidon *model)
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

static zkiln_poseidon_params params_of(const model_poseidon *model,
                                       const zkiln_poseidon_instance *instance)
{
    return (zkiln_poseidon_params){
        .arity = model->width - 1, .domain = ZKILN_DOMAIN_MERKLE, .instance = instance};
}

/* The first state is p - 1 everywhere. */
static void expect_permutation(const model_poseidon *model, const zkiln_poseidon_instance *instance)
{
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
    add_test_for_each_id(tests, an_optimized_table_is_the_same_permutation_out_and_in, FIELD_COUNT);
    add_test_for_each_id(tests, a_preset_read_out_makes_the_same_hasher, POSEIDON_PRESET_COUNT);
    tcase_add_test(tests, an_optimized_table_with_any_matrix_entry_changed_is_refused);
    add_test_for_each_id(tests, every_domain_in_every_field, FIELD_COUNT);
    tcase_add_test(tests, bad_instances_are_refused_by_name);
    tcase_add_test(tests, bad_parameters_are_refused_by_name);
    tcase_add_test(tests, a_bad_export_is_refused);
}
