/* Challengers, on the calling thread and as kernels. The suite `grind` has their search. */
#include "suites.h"
#include "transcript.h"
#include "watcher.h"

enum { EXTENSION_DEGREE = 4 };

typedef zkiln_status transfer_function(const zkiln_challenger *, zkiln_view, const zkiln_options *,
                                       zkiln_error *);

/* One step of a random script. Each operation below makes its call and the model's. */
typedef struct step {
    transcript *t;
    placement where;
    zkiln_form form;
    size_t count;
    const zkiln_options *options;
} step;

/* What a step must have written, once its stream has finished. */
typedef struct result {
    operand output;
    const void *expected;
} result;

/* Items of `width` elements, of which some are 0, p - 1 or not reduced. */
static zkiln_view random_items(const step *s, const model_field *field, size_t width,
                               number **values)
{
    const size_t count = s->count * width;
    const number corners[] = {number_of(0), field_from_int(field, -1), field->modulus,
                              number_ones(8 * field->bytes)};
    number *stored = random_elements(field, count);

    *values = SCOPE_ARRAY(number, count);
    for (size_t i = 0; i < count; i++) {
        if (random_below(4) == 0)
            stored[i] = corners[random_below(COUNT_OF(corners))];
        (*values)[i] = field_from_stored(field, s->form, stored[i]);
    }
    return operand_new(s->where, s->form, encode_elements(field, ZKILN_FORM_PLAIN, stored, count),
                       s->count, width * field->bytes)
        .view;
}

static result observe_items(const step *s, transfer_function *function, size_t width)
{
    number *values;
    const zkiln_view items = random_items(s, s->t->model.field, width, &values);

    expect_ok(function(&s->t->challenger, items, s->options, &test_error));
    for (size_t i = 0; i < s->count * width; i++)
        challenger_observe(&s->t->model, values[i]);
    return (result){0};
}

static result observe(const step *s)
{
    return observe_items(s, zkiln_challenger_observe, 1);
}

static result observe_ext(const step *s)
{
    return observe_items(s, zkiln_challenger_observe_ext, EXTENSION_DEGREE);
}

static result observe_digest(const step *s)
{
    model_challenger *model = &s->t->model;
    number *cells;
    const zkiln_view digests = random_items(s, model->cell_field, model->digest_cells, &cells);

    expect_ok(zkiln_challenger_observe_digest(&s->t->challenger, digests, s->options, &test_error));
    for (size_t i = 0; i < s->count; i++)
        challenger_observe_digest(model, cells + i * model->digest_cells);
    return (result){0};
}

static result sample_items(const step *s, transfer_function *function, size_t width)
{
    const model_field *field = s->t->model.field;
    const operand output = operand_new(s->where, s->form, NULL, s->count, width * field->bytes);
    number *values = SCOPE_ARRAY(number, s->count * width);

    expect_ok(function(&s->t->challenger, output.view, s->options, &test_error));
    for (size_t i = 0; i < s->count * width; i++)
        values[i] = challenger_sample(&s->t->model);
    return (result){output, encode_elements(field, s->form, values, s->count * width)};
}

static result sample(const step *s)
{
    return sample_items(s, zkiln_challenger_sample, 1);
}

static result sample_ext(const step *s)
{
    return sample_items(s, zkiln_challenger_sample_ext, EXTENSION_DEGREE);
}

static result sample_bits(const step *s)
{
    const uint32_t choices[] = {0, 30, (uint32_t)random_below(31)};
    const uint32_t bits = choices[random_below(COUNT_OF(choices))];
    const operand output = room_for_integers(s->where, s->count);
    uint32_t *expected = SCOPE_ARRAY(uint32_t, s->count);

    expect_ok(zkiln_challenger_sample_bits(&s->t->challenger, output.view, bits, s->options,
                                           &test_error));
    for (size_t i = 0; i < s->count; i++)
        expected[i] = challenger_sample_bits(&s->t->model, bits);
    return (result){output, expected};
}

/* So few bits that both answers are common. */
static result check_witness(const step *s)
{
    const step one = {s->t, s->where, s->form, 1, s->options};
    const uint32_t bits = (uint32_t)random_below(3);
    const operand output = room_for_integers(s->where, 1);
    uint32_t *accepted = SCOPE_ARRAY(uint32_t, 1);
    number *witness;
    const zkiln_view view = random_items(&one, s->t->model.field, 1, &witness);

    expect_ok(zkiln_challenger_check_witness(&s->t->challenger, output.view, view, bits, s->options,
                                             &test_error));
    *accepted = challenger_check_witness(&s->t->model, bits, *witness);
    return (result){output, accepted};
}

static result random_step(transcript *t, placement where, const zkiln_options *options)
{
    static result (*const operations[])(const step *) = {observe,        observe,      observe_ext,
                                                         observe_digest, sample,       sample_ext,
                                                         sample_bits,    check_witness};
    const size_t count = random_below(4) == 0 ? random_below(20) : random_below(3);
    const step s = {t, where, nth_element_form(random_word()), count, options};

    return operations[random_below(COUNT_OF(operations))](&s);
}

static void expect_result(const result *r)
{
    if (r->expected != NULL)
        expect_items(&r->output, r->expected);
}

static void expect_script(transcript *t, const placement *places, size_t place_count, size_t steps)
{
    for (size_t i = 0; i < steps; i++) {
        const zkiln_options options = {.max_chunk = random_below(2) * 5};

        describe_case("step %zu", i);

        const result r = random_step(t, places[random_below(place_count)], &options);
        expect_result(&r);
        expect_same_state(t);
    }
}

START_TEST(a_random_script_needs_no_device_on_the_host)
{
    const placement places[] = {IN_HOST, IN_HOST_ODD, AT_PAGE_END};
    transcript t = transcript_from(_i, model_after_observing(_i, 0), IN_HOST_ODD);

    /* All zero is a new challenger. */
    memset((uint8_t *)t.state.view.data + t.state.view.offset, 0, t.state.item_bytes);
    t.challenger.device = NULL;
    expect_script(&t, places, COUNT_OF(places), 300);
}
END_TEST

START_TEST(a_random_script_with_the_state_anywhere)
{
    const placement states[] = {IN_BUFFER, IN_BUFFER_ODD, IN_HOST, IN_PINNED};
    const placement places[] = {IN_HOST_STRIDED, IN_BUFFER, IN_BUFFER_ODD, IN_PINNED};

    for (size_t i = 0; i < COUNT_OF(states); i++) {
        transcript t = transcript_from(_i, model_after_observing(_i, 11 * i), states[i]);

        expect_script(&t, places, COUNT_OF(places), 40);
    }
}
END_TEST

START_TEST(a_random_script_on_a_stream_with_one_wait)
{
    const zkiln_options options = {.stream = new_stream()};
    result results[40];

    for (placement state = IN_BUFFER; state <= IN_PINNED; state++) {
        transcript t = transcript_from(_i, model_after_observing(_i, 3), state);

        for (size_t i = 0; i < COUNT_OF(results); i++)
            results[i] = random_step(&t, i % 2 ? IN_BUFFER_STRIDED : IN_PINNED, &options);
        expect_ok(zkiln_stream_wait(options.stream, &test_error));
        for (size_t i = 0; i < COUNT_OF(results); i++)
            expect_result(&results[i]);
        expect_same_state(&t);
    }
}
END_TEST

static void expect_bad_state(int preset, const zkiln_challenger_state *state)
{
    const zkiln_options enqueued = {.stream = new_stream()};

    for (placement where = IN_HOST; where <= IN_BUFFER; where++) {
        const operand placed = operand_new(where, ZKILN_FORM_BYTES, state, 1, sizeof *state);
        const zkiln_challenger c = {test_device, (zkiln_challenger_preset)preset, placed.view};
        const zkiln_view output = room_for_integers(where, 1).view;

        expect_bad_item(0, zkiln_challenger_sample(&c, output, NULL, &test_error));
        expect_bad_item(0, zkiln_challenger_grind(&c, output, 1, NULL, NULL, &test_error));
        if (where == IN_BUFFER) {
            expect_ok(zkiln_challenger_sample(&c, output, &enqueued, &test_error));
            expect_bad_item(0, zkiln_stream_wait(enqueued.stream, &test_error));
        }
        expect_items(&placed, state);
    }
}

START_TEST(a_state_that_breaks_the_rules_is_refused)
{
    const model_challenger model = model_after_observing(_i, 0);
    const uint32_t p = (uint32_t)number_low_word(model.field->modulus);
    const size_t cell_bytes = model.cell_field->bytes;
    zkiln_challenger_state bad[] = {
        {.input_count = model.block},
        {.input_count = UINT32_MAX},
        {.output_count = model.rate * model.split + 1},
        {.input = {0, p}, .input_count = 2},
        {.output = {p, 0}, .output_count = 2},
        {.input_count = 0}, /* gets a last cell that is not reduced */
    };

    number_store((uint8_t *)bad[COUNT_OF(bad) - 1].cells + (model.width - 1) * cell_bytes,
                 cell_bytes, model.cell_field->modulus);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        describe_case("state %zu", i);
        expect_bad_state(_i, &bad[i]);
    }
}
END_TEST

START_TEST(preset_is_described)
{
    const model_challenger model = model_after_observing(_i, 0);
    const zkiln_challenger_info *info = zkiln_challenger_describe((zkiln_challenger_preset)_i);

    expect(info != NULL && strcmp(info->name, model.rules->name) == 0);
    expect_equal(info->field, model.field->id);
    expect_equal(info->cell_field, model.cell_field->id);
    expect_equal(info->digest_cells, model.digest_cells);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    transfer_function *const functions[] = {zkiln_challenger_observe, zkiln_challenger_observe_ext,
                                            zkiln_challenger_observe_digest,
                                            zkiln_challenger_sample, zkiln_challenger_sample_ext};
    const zkiln_challenger_preset id = ZKILN_SP1_DUPLEX_KOALABEAR;
    const zkiln_challenger_preset unknown = CHALLENGER_PRESET_COUNT + 1;
    const transcript t = transcript_from(id, model_after_observing(id, 3), IN_HOST);
    const zkiln_challenger *good = &t.challenger;
    const zkiln_view state = t.state.view;
    const zkiln_challenger bad[] = {
        {test_device, 0, state},
        {test_device, unknown, state},
        {test_device, id, host_bytes(NULL, 1)},
        {test_device, id, host_bytes(state.data, 0)},
        {test_device, id, zkiln_host_view(state.data, 1, ZKILN_FORM_PLAIN)},
        {test_device, id, buffer_bytes(new_buffer(t.state.item_bytes - 1), 0, 1)},
        {NULL, id, buffer_bytes(new_buffer(t.state.item_bytes), 0, 1)},
    };
    void *room = scope_alloc(32);
    const zkiln_view one = zkiln_host_view(room, 1, ZKILN_FORM_PLAIN);
    const zkiln_view two = zkiln_host_view(room, 2, ZKILN_FORM_PLAIN);
    const zkiln_view montgomery = zkiln_host_view(room, 1, ZKILN_FORM_MONTGOMERY);

    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            describe_case("function %zu, challenger %zu", f, i);
            expect_refusal(functions[f](&bad[i], one, NULL, &test_error));
        }
        expect_refusal(functions[f](NULL, one, NULL, &test_error));
        expect_refusal(functions[f](good, host_bytes(room, 1), NULL, &test_error));
        expect_refusal(functions[f](good, one, &(zkiln_options){.reserved[0] = 1}, &test_error));
    }
    expect_refusal(zkiln_challenger_sample_bits(good, one, 31, NULL, &test_error));
    expect_refusal(zkiln_challenger_sample_bits(good, montgomery, 3, NULL, &test_error));
    expect_refusal(zkiln_challenger_check_witness(good, one, one, 31, NULL, &test_error));
    expect_refusal(zkiln_challenger_check_witness(good, montgomery, one, 3, NULL, &test_error));
    expect_refusal(zkiln_challenger_check_witness(good, two, one, 3, NULL, &test_error));
    expect_refusal(zkiln_challenger_check_witness(good, one, two, 3, NULL, &test_error));
    expect(zkiln_challenger_describe(0) == NULL && zkiln_challenger_describe(unknown) == NULL);
    expect_same_state(&t);
}
END_TEST

START_TEST(an_estimate_leaves_the_state_alone)
{
    const int id = ZKILN_SP1_DUPLEX_KOALABEAR;

    for (placement where = IN_HOST; where <= IN_BUFFER; where++) {
        const transcript t = transcript_from(id, model_after_observing(id, 3), where);
        const operand output = room_for_integers(IN_HOST, 1);
        uint64_t estimate = UINT64_MAX;
        const zkiln_options options = {.estimate = &estimate};

        expect_ok(zkiln_challenger_sample(&t.challenger, output.view, &options, &test_error));
        expect(estimate < MIB);
        expect_ok(
            zkiln_challenger_grind(&t.challenger, output.view, 1, NULL, &options, &test_error));
        expect_untouched(&output);
        expect_same_state(&t);
    }
}
END_TEST

START_TEST(a_cancelled_call_leaves_a_host_state_alone)
{
    const int id = ZKILN_SP1_DUPLEX_KOALABEAR;
    const transcript t = transcript_from(id, model_after_observing(id, 3), IN_HOST);
    const operand elements = room_for_integers(IN_BUFFER, 100);
    watcher observer = {.cancel_at_report = 1};
    const zkiln_options options = watched_by(&observer, 10);

    expect_status(ZKILN_CANCELLED,
                  zkiln_challenger_observe(&t.challenger, elements.view, &options, &test_error));
    expect_same_state(&t);
}
END_TEST

void add_challenger_tests(TCase *tests)
{
    const int presets = CHALLENGER_PRESET_COUNT;

    add_test_for_each_id(tests, preset_is_described, presets);
    add_test_for_each_id(tests, a_random_script_needs_no_device_on_the_host, presets);
    add_test_for_each_id(tests, a_random_script_with_the_state_anywhere, presets);
    add_test_for_each_id(tests, a_random_script_on_a_stream_with_one_wait, presets);
    add_test_for_each_id(tests, a_state_that_breaks_the_rules_is_refused, presets);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, an_estimate_leaves_the_state_alone);
    tcase_add_test(tests, a_cancelled_call_leaves_a_host_state_alone);
}
