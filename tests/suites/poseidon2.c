/* Poseidon2, on the device and on the host. */
#include "tests/model/poseidon2.h"
#include "suites.h"
#include "values.h"
#include "watcher.h"

/* A batch as the integers to store, and the values that the model makes of it. */
typedef struct batch {
    zkiln_poseidon2_preset preset;
    const model_field *field;
    zkiln_form form;
    size_t elements;
    number *stored, *expected;
} batch;

/* The first states are p - 1, zero, and unreduced everywhere. The rest are random. */
static batch new_batch(int preset, zkiln_form form, size_t count)
{
    const zkiln_poseidon2_info *info = zkiln_poseidon2_describe((zkiln_poseidon2_preset)preset);
    const model_field *field = field_of(info->field);
    const number hard[] = {field_from_int(field, -1), number_of(0), field->modulus,
                           number_ones(8 * field->bytes)};
    const size_t elements = count * info->width;
    const batch made = {
        (zkiln_poseidon2_preset)preset, field, form, elements, random_elements(field, elements),
        SCOPE_ARRAY(number, elements)};

    for (size_t i = 0; i < elements; i++) {
        if (i / info->width < COUNT_OF(hard))
            made.stored[i] = hard[i / info->width];
        made.expected[i] = field_from_stored(field, form, made.stored[i]);
    }
    for (size_t i = 0; i < elements; i += info->width)
        poseidon2_permute((poseidon2_preset)(preset - 1), made.expected + i);
    return made;
}

static operand states_in(placement where, const batch *b)
{
    return stored_elements_in(where, b->field, b->form, b->stored, b->elements);
}

static operand results_in(placement where, const batch *b, zkiln_form form)
{
    return elements_in(where, b->field, form, NULL, b->elements);
}

static zkiln_status permute(zkiln_device *device, const batch *b, const operand *results,
                            const operand *states, const zkiln_options *options)
{
    return zkiln_poseidon2_permute(device, b->preset, results->view, states->view, options,
                                   &test_error);
}

static void expect_batch(zkiln_device *device, const batch *b, const operand *results,
                         const operand *states, const zkiln_options *options)
{
    expect_ok(permute(device, b, results, states, options));
    expect_elements(results, b->field, b->expected);
}

START_TEST(every_placement_and_form_in_place_or_not)
{
    for (size_t turn = 0; turn < 2; turn++) {
        const batch b = new_batch(_i, nth_element_form(turn), 7);

        for (size_t n = 0; n < 2 * (size_t)PLACEMENT_COUNT; n++) {
            const operand states = states_in(nth_placement(n), &b);
            const operand results = results_in(nth_placement(3 * n + 1), &b, nth_element_form(n));
            const bool reachable =
                states.view.place == ZKILN_PLACE_HOST && results.view.place == ZKILN_PLACE_HOST;
            zkiln_device *device = n >= PLACEMENT_COUNT && reachable ? NULL : test_device;

            describe_case("form %d, placement %zu, on the %s", b.form, n,
                          device ? "device" : "host");
            expect_batch(device, &b, &results, &states, NULL);
            expect_batch(device, &b, &states, &states, NULL);
        }
    }
}
END_TEST

START_TEST(chunks_of_a_batch_that_is_no_multiple_of_a_work_group)
{
    enum { COUNT = 133, CHUNK = 50 };
    const batch b = new_batch(_i, ZKILN_FORM_MONTGOMERY, COUNT);
    const operand states = states_in(IN_HOST, &b), results = results_in(IN_BUFFER, &b, b.form);
    watcher observer = {0};
    const zkiln_options chunked = watched_by(&observer, CHUNK);

    expect_batch(test_device, &b, &results, &states, NULL);
    expect_batch(test_device, &b, &states, &states, &chunked);
    expect(!observer.misreported && observer.done == COUNT && observer.longest_step <= CHUNK);
}
END_TEST

/* The host reduces by other means than a device with fast doubles, whose rounding this exercises.
 */
START_TEST(a_large_batch_agrees_with_the_host)
{
    const zkiln_poseidon2_preset preset = (zkiln_poseidon2_preset)_i;
    const zkiln_poseidon2_info *info = zkiln_poseidon2_describe(preset);
    const size_t size = field_of(info->field)->bytes;
    const size_t elements = (is_gpu_with(GIB) ? 1 << 19 : 1 << 16) / size * info->width;
    const zkiln_view states =
        zkiln_host_view(random_bytes(elements * size), elements, ZKILN_FORM_MONTGOMERY);
    const zkiln_view results =
        zkiln_host_view(scope_alloc(elements * size), elements, ZKILN_FORM_MONTGOMERY);

    expect_ok(zkiln_poseidon2_permute(test_device, preset, results, states, NULL, &test_error));
    expect_ok(zkiln_poseidon2_permute(NULL, preset, states, states, NULL, &test_error));
    expect(memcmp(results.data, states.data, elements * size) == 0);
}
END_TEST

START_TEST(a_stream_only_enqueues_and_an_estimate_does_nothing)
{
    const batch b = new_batch(ZKILN_POSEIDON2_P3_KOALABEAR_16, ZKILN_FORM_PLAIN, 5);
    const operand states = states_in(IN_PINNED, &b), results = results_in(IN_BUFFER, &b, b.form);
    const zkiln_options on_stream = {.stream = new_stream()};
    uint64_t bytes = 0;

    expect_ok(permute(test_device, &b, &results, &states, &(zkiln_options){.estimate = &bytes}));
    expect(bytes >= b.elements * b.field->bytes);
    expect_untouched(&results);
    expect_ok(permute(test_device, &b, &results, &states, &on_stream));
    expect_ok(zkiln_stream_wait(on_stream.stream, &test_error));
    expect_elements(&results, b.field, b.expected);
}
END_TEST

/* Each result lands on a state that has not been read yet. */
START_TEST(results_may_overlap_the_states_on_the_host)
{
    const batch b = new_batch(ZKILN_POSEIDON2_BN254_3, ZKILN_FORM_PLAIN, 6);
    const size_t bytes = b.elements * b.field->bytes, shift = 4UL * b.field->bytes;

    for (int on_device = 0; on_device < 2; on_device++) {
        uint8_t *memory = scope_alloc(shift + bytes);

        memcpy(memory, states_in(IN_HOST, &b).view.data, bytes);
        expect_ok(zkiln_poseidon2_permute(on_device ? test_device : NULL, b.preset,
                                          zkiln_host_view(memory + shift, b.elements, b.form),
                                          zkiln_host_view(memory, b.elements, b.form), NULL,
                                          &test_error));
        expect(memcmp(memory + shift, encode_elements(b.field, b.form, b.expected, b.elements),
                      bytes) == 0);
    }
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    const batch b = new_batch(ZKILN_POSEIDON2_SP1_KOALABEAR_16, ZKILN_FORM_PLAIN, 2);
    const zkiln_poseidon2_preset unknown = POSEIDON2_PRESET_COUNT + 1;
    const operand states = states_in(IN_HOST, &b), results = results_in(IN_HOST, &b, b.form);
    const operand in_buffer = states_in(IN_BUFFER, &b);
    operand ragged = results, one_state = results, formless = states, empty = results;

    ragged.view.count--;
    one_state.view.count /= 2;
    formless.view.form = 0;
    empty.view.count = 0;
    expect(zkiln_poseidon2_describe(0) == NULL && zkiln_poseidon2_describe(unknown) == NULL);
    expect_refusal(permute(NULL, &b, &results, &in_buffer, NULL));
    for (int on_device = 0; on_device < 2; on_device++) {
        zkiln_device *device = on_device ? test_device : NULL;

        expect_refusal(permute(device, &(batch){.preset = 0}, &results, &states, NULL));
        expect_refusal(permute(device, &(batch){.preset = unknown}, &results, &states, NULL));
        expect_refusal(permute(device, &b, &ragged, &ragged, NULL));
        expect_refusal(permute(device, &b, &one_state, &states, NULL));
        expect_refusal(permute(device, &b, &results, &formless, NULL));
        expect_ok(permute(device, &b, &empty, &empty, NULL));
    }
    expect_untouched(&results);
}
END_TEST

void add_poseidon2_tests(TCase *tests)
{
    add_test_for_each_id(tests, every_placement_and_form_in_place_or_not, POSEIDON2_PRESET_COUNT);
    add_test_for_each_id(tests, chunks_of_a_batch_that_is_no_multiple_of_a_work_group,
                         POSEIDON2_PRESET_COUNT);
    add_test_for_each_id(tests, a_large_batch_agrees_with_the_host, POSEIDON2_PRESET_COUNT);
    tcase_add_test(tests, a_stream_only_enqueues_and_an_estimate_does_nothing);
    tcase_add_test(tests, results_may_overlap_the_states_on_the_host);
    tcase_add_test(tests, bad_arguments_are_refused);
}
