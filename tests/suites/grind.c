/* zkiln_challenger_grind. */
#include "suites.h"
#include "transcript.h"
#include "watcher.h"

static uint64_t modulus_of(const model_challenger *model)
{
    return number_low_word(model->field->modulus);
}

static void expect_witness(transcript *t, const operand *output, unsigned bits, uint64_t witness)
{
    const number value = number_of(witness);

    expect_elements(output, t->model.field, &value);
    expect(challenger_check_witness(&t->model, bits, value));
}

/* Grinds from the model's state, with the operands in any place. Returns whether it found one. */
static bool expect_grind(int preset, const model_challenger *model, unsigned bits,
                         zkiln_range *range, uint64_t max_chunk)
{
    const zkiln_options options = {.max_chunk = max_chunk};
    const zkiln_range before = range != NULL ? *range : (zkiln_range){0, modulus_of(model)};
    transcript t = transcript_from(preset, *model, nth_placement(random_word()));
    const placement where = nth_placement(random_word());
    const operand output =
        elements_in(where, model->field, nth_element_form(random_word()), NULL, 1);
    uint64_t witness = 0;
    const bool found = challenger_find_witness(model, &witness, bits, before);
    const uint64_t end = before.first + before.count, resume_at = found ? witness + 1 : end;

    describe_case("%u bits, %u elements waiting, from %" PRIu64, bits, model->input_count,
                  before.first);
    expect_status(
        found ? ZKILN_OK : ZKILN_NOT_FOUND,
        zkiln_challenger_grind(&t.challenger, output.view, bits, range, &options, &test_error));
    if (found)
        expect_witness(&t, &output, bits, witness);
    else
        expect_untouched(&output);
    expect_same_state(&t);
    expect(range == NULL || (range->first == resume_at && range->count == end - resume_at));
    return found;
}

/* From empty to one short of full, and then with a full output. */
START_TEST(every_fill_of_the_input)
{
    const unsigned block = model_after_observing(_i, 0).block;

    for (size_t observed = 0; observed < 2UL * block; observed++) {
        const model_challenger model = model_after_observing(_i, observed);

        expect(expect_grind(_i, &model, 4, NULL, 0));
    }
}
END_TEST

/* At a low difficulty one launch holds many witnesses, which race. */
START_TEST(the_smallest_witness_wins)
{
    for (unsigned bits = 0; bits <= 8; bits++) {
        model_challenger model = model_after_observing(_i, 21);

        challenger_sample(&model);
        expect(expect_grind(_i, &model, bits, NULL, 0));
    }
}
END_TEST

START_TEST(passing_the_range_again_finds_every_witness_up_to_the_modulus)
{
    const model_challenger model = model_after_observing(_i, 5);

    for (uint64_t max_chunk = 0; max_chunk <= 13; max_chunk += 13) {
        zkiln_range range = {modulus_of(&model) - 100, 100};
        size_t witnesses = 0;

        while (expect_grind(_i, &model, 3, &range, max_chunk))
            witnesses++;
        expect(witnesses > 1);
    }
    expect(expect_grind(_i, &model, 0, &(zkiln_range){modulus_of(&model) - 1, 1}, 0));
}
END_TEST

START_TEST(a_range_without_a_witness_changes_nothing)
{
    const model_challenger model = model_after_observing(_i, 3);
    uint64_t witness = 0;

    expect(challenger_find_witness(&model, &witness, 6, (zkiln_range){0, modulus_of(&model)}));
    expect(!expect_grind(_i, &model, 6, &(zkiln_range){0, witness}, 0));
    expect(!expect_grind(_i, &model, 30, &(zkiln_range){77, 65}, 0));
    expect(!expect_grind(_i, &model, 0, &(zkiln_range){77, 0}, 0));
}
END_TEST

/* Too far for the model to search. It confirms the witness, and small chunks must agree on it. */
START_TEST(a_cancelled_grind_resumes_to_the_same_witness)
{
    const unsigned bits = is_gpu_with(0) ? 20 : 14;
    const model_challenger model = model_after_observing(_i, 6);
    transcript whole = transcript_from(_i, model, IN_HOST);
    transcript t = transcript_from(_i, model, _i % 2 ? IN_BUFFER : IN_HOST);
    const operand output = room_for_integers(IN_HOST, 1);
    zkiln_range range = {0, modulus_of(&model)};
    uint32_t witness = 0;

    expect_ok(zkiln_challenger_grind(&whole.challenger,
                                     zkiln_host_view(&witness, 1, ZKILN_FORM_PLAIN), bits, NULL,
                                     NULL, &test_error));

    watcher observer = {.cancel_at_report = 2};
    const zkiln_options watched = watched_by(&observer, witness / 8 + 1);
    expect_status(ZKILN_CANCELLED, zkiln_challenger_grind(&t.challenger, output.view, bits, &range,
                                                          &watched, &test_error));
    expect(!observer.misreported && range.first == observer.done);
    expect_equal(range.first + range.count, modulus_of(&model));
    expect_untouched(&output);
    expect_same_state(&t);

    expect_ok(zkiln_challenger_grind(&t.challenger, output.view, bits, &range,
                                     &(zkiln_options){.max_chunk = watched.max_chunk},
                                     &test_error));
    expect_witness(&t, &output, bits, witness);
    expect_same_state(&t);
}
END_TEST

START_TEST(a_stream_grinds_twice_and_defers_not_found)
{
    const zkiln_options options = {.stream = new_stream()};
    transcript t = transcript_from(_i, model_after_observing(_i, 2), IN_BUFFER);
    const operand outputs[] = {room_for_integers(IN_BUFFER, 1), room_for_integers(IN_PINNED, 1)};
    const zkiln_range all = {0, modulus_of(&t.model)};
    uint64_t witness = 0;

    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        expect_ok(
            zkiln_challenger_grind(&t.challenger, outputs[i].view, 5, NULL, &options, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        expect(challenger_find_witness(&t.model, &witness, 5, all));
        expect_witness(&t, &outputs[i], 5, witness);
    }
    expect_same_state(&t);

    expect_ok(zkiln_challenger_grind(&t.challenger, outputs[0].view, 30, &(zkiln_range){0, 50},
                                     &options, &test_error));
    expect_status(ZKILN_NOT_FOUND, zkiln_stream_wait(options.stream, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_same_state(&t);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    transcript t = transcript_from(_i, model_after_observing(_i, 2), IN_HOST);
    zkiln_challenger *c = &t.challenger;
    const uint64_t p = modulus_of(&t.model);
    const operand one = room_for_integers(IN_HOST, 1), two = room_for_integers(IN_HOST, 2);
    zkiln_range past_the_modulus[] = {{0, p + 1}, {p, 1}, {2, UINT64_MAX}};

    for (size_t i = 0; i < COUNT_OF(past_the_modulus); i++)
        expect_refusal(
            zkiln_challenger_grind(c, one.view, 1, &past_the_modulus[i], NULL, &test_error));
    expect_refusal(zkiln_challenger_grind(c, one.view, 31, NULL, NULL, &test_error));
    expect_refusal(zkiln_challenger_grind(c, two.view, 1, NULL, NULL, &test_error));
    expect_refusal(zkiln_challenger_grind(NULL, one.view, 1, NULL, NULL, &test_error));
    c->device = NULL; /* the search is a kernel */
    expect_refusal(zkiln_challenger_grind(c, one.view, 1, NULL, NULL, &test_error));
    expect_untouched(&one);
    expect_same_state(&t);
}
END_TEST

void add_grind_tests(TCase *tests)
{
    const int presets = CHALLENGER_PRESET_COUNT;

    add_test_for_each_id(tests, every_fill_of_the_input, presets);
    add_test_for_each_id(tests, the_smallest_witness_wins, presets);
    add_test_for_each_id(tests, passing_the_range_again_finds_every_witness_up_to_the_modulus,
                         presets);
    add_test_for_each_id(tests, a_range_without_a_witness_changes_nothing, presets);
    add_test_for_each_id(tests, a_cancelled_grind_resumes_to_the_same_witness, presets);
    add_test_for_each_id(tests, a_stream_grinds_twice_and_defers_not_found, presets);
    add_test_for_each_id(tests, bad_arguments_are_refused, presets);
}
