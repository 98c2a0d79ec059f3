/* Transforms: their values, their memory, and what they refuse. */
#include "ntt_case.h"
#include "suites.h"
#include "tests/faults/faulty.h"
#include "watcher.h"

START_TEST(the_model_evaluates_polynomials)
{
    enum { BITS = 5, SIZE = 1 << BITS };
    const model_field *field = field_of(nth_ntt_field(_i));
    const number *coefficients = random_elements(field, SIZE);
    const number root = ntt_root(field, BITS), shift = random_element(field);
    number vector[SIZE], x = shift;

    memcpy(vector, coefficients, sizeof vector);
    ntt_forward(field, vector, BITS, root, shift);
    for (size_t i = 0; i < SIZE; i++, x = field_mul(field, x, root))
        expect(number_equal(vector[i], ntt_evaluate(field, coefficients, SIZE, x)));
    ntt_inverse(field, vector, BITS, root, shift);
    expect(memcmp(vector, coefficients, sizeof vector) == 0);
}
END_TEST

/* A window limits the stages of a pass, so that a small transform takes up to four. */
START_TEST(every_order_direction_and_shift)
{
    static const unsigned plans[][2] = {{0, 0}, {1, 0}, {2, 0}, {6, 0}, {6, 3}, {7, 2}};

    for (size_t plan = 0; plan < COUNT_OF(plans); plan++)
        for (unsigned n = 0; n < 32; n++)
            expect_ntt((ntt_case){nth_ntt_field(_i), n % 2 ? INVERSE : FORWARD,
                                  (zkiln_order)(n / 2 % 4), plans[plan][0], .width = 1,
                                  .shifted = n / 8 % 2, .in_place = n / 16, .to.place = IN_BUFFER},
                       (zkiln_options){.window = plans[plan][1]});
}
END_TEST

/* To beyond the tile of any field on the device. */
START_TEST(every_size)
{
    const unsigned most = is_gpu_with(0) ? 14 : 11;

    for (unsigned bits = 0; bits <= most; bits++)
        for (ntt_kind kind = FORWARD; kind <= INVERSE; kind++)
            expect_ntt(random_ntt_case(nth_ntt_field(_i), kind, bits, 1), (zkiln_options){0});
}
END_TEST

START_TEST(batches_in_any_layout)
{
    static const size_t widths[] = {0, 2, 3, 4, 5, 9, 17, 33, 131, 1031};

    for (unsigned i = 0; i < 4 * COUNT_OF(widths); i++) {
        const size_t width = widths[i % COUNT_OF(widths)];
        const unsigned bits = (unsigned)random_below(width < 9 ? 9 : width < 131 ? 6 : 3);
        const ntt_case asked =
            random_ntt_case(nth_ntt_field(_i), (ntt_kind)random_below(2), bits, width);

        expect_ntt(asked, (zkiln_options){.window = i % 3 ? 1 + i % 3 : 0,
                                          .max_chunk = i % 4 ? 0 : width / 3 + 1});
    }
}
END_TEST

START_TEST(inputs_at_the_bounds_of_lazy_reduction)
{
    for (ntt_input input = ANY_INTEGERS; input < NTT_INPUT_COUNT; input++)
        for (unsigned n = 0; n < 4; n++)
            expect_ntt((ntt_case){nth_ntt_field(_i), n % 2 ? INVERSE : FORWARD, ZKILN_ORDER_NR,
                                  .bits = n / 2 ? 8 : 10, .width = 1, .shifted = n / 2,
                                  .input = input},
                       (zkiln_options){0});
}
END_TEST

/* The values at the powers of the root, of f(x) = x, are those powers. */
START_TEST(a_prover_is_chosen_by_name)
{
    enum { BITS = 4, SIZE = 1 << BITS };
    const model_field *field = field_of(nth_ntt_field(_i));
    const number x[SIZE] = {[1] = number_of(1)};
    const operand input = elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, x, SIZE);
    unsigned provers = 0;

    for (zkiln_roots roots = 1; zkiln_roots_name(roots) != NULL; roots++) {
        const operand root = elements_in(IN_HOST_ODD, field, ZKILN_FORM_MONTGOMERY, NULL, 1);
        const operand output = elements_in(IN_HOST, field, ZKILN_FORM_MONTGOMERY, NULL, SIZE);
        const zkiln_status known = zkiln_root_of_unity(field->id, roots, BITS, root.view, NULL);

        expect_status(known,
                      zkiln_ntt(test_device, field->id, matrix_of(output.view, SIZE, 1, true),
                                matrix_of(input.view, SIZE, 1, true),
                                &(zkiln_ntt_params){.roots = roots}, NULL, &test_error));
        if (known == ZKILN_OK)
            expect_items(&root, operand_read(&output) + field->bytes);
        else
            expect_message(zkiln_roots_name(roots));
        provers += known == ZKILN_OK;
    }
    expect(provers >= 2);
}
END_TEST

enum { CALLS_IN_A_ROW = 12 };

typedef struct sequence {
    pthread_t thread;
    zkiln_stream *stream;
    ntt_call calls[CALLS_IN_A_ROW];
    zkiln_status status;
} sequence;

static void *run_sequence(void *argument)
{
    sequence *own = argument;
    const zkiln_options options = {.stream = own->stream, .window = 4};

    for (size_t i = 0; i < CALLS_IN_A_ROW && own->status == ZKILN_OK; i++)
        own->status = ntt_call_run(&own->calls[i], &options, NULL);
    if (own->status == ZKILN_OK && own->stream)
        own->status = zkiln_stream_wait(own->stream, NULL);
    return NULL;
}

/* Half the threads enqueue all their calls before they wait. */
START_TEST(no_table_is_stale_after_another_root_or_size)
{
    enum { THREAD_COUNT = 4 };
    sequence *all = SCOPE_ARRAY(sequence, THREAD_COUNT);
    size_t started = 0;

    for (size_t t = 0; t < THREAD_COUNT; t++) {
        all[t].stream = t % 2 ? new_stream() : NULL;
        for (unsigned i = 0; i < CALLS_IN_A_ROW; i++) {
            ntt_case asked = random_ntt_case(nth_ntt_field(_i), i % 3, 5 + i / 2 % 3, 2);
            asked.own_root = true;
            asked.from.place = asked.to.place = i % 2 ? IN_BUFFER : IN_PINNED;
            all[t].calls[i] = ntt_call_new(asked);
        }
    }
    while (started < THREAD_COUNT &&
           pthread_create(&all[started].thread, NULL, run_sequence, &all[started]) == 0)
        started++;
    for (size_t t = 0; t < started; t++)
        pthread_join(all[t].thread, NULL);

    expect_equal(started, THREAD_COUNT);
    for (size_t t = 0; t < THREAD_COUNT; t++) {
        expect_equal(all[t].status, ZKILN_OK);
        for (size_t i = 0; i < CALLS_IN_A_ROW; i++)
            expect_ntt_answer(&all[t].calls[i]);
    }
}
END_TEST

/* Whether the call succeeds within that many launches. */
static bool takes_at_most(const ntt_call *call, uint64_t launches)
{
    fault_arm(LAUNCH_FAULT, launches + 1);

    const zkiln_status status = ntt_call_run(call, NULL, &test_error);
    expect(fault_disarm() == (status != ZKILN_OK));
    return status == ZKILN_OK;
}

/* Each of these transforms is one pass. */
START_TEST(tables_are_kept_until_a_trim)
{
    ntt_call calls[2];

    zkiln_device_trim(test_device);
    for (ntt_kind kind = FORWARD; kind <= INVERSE; kind++) {
        calls[kind] = ntt_call_new((ntt_case){ZKILN_BABYBEAR, kind, .bits = 5, .width = 1});
        expect(!takes_at_most(&calls[kind], 0));
        expect(takes_at_most(&calls[kind], 2));
    }
    for (ntt_kind kind = FORWARD; kind <= INVERSE; kind++) {
        expect(takes_at_most(&calls[kind], 1));
        expect_ntt_answer(&calls[kind]);
    }
    zkiln_device_trim(test_device);
    expect(!takes_at_most(&calls[FORWARD], 1));
}
END_TEST

/* The forms and the schedule change the tables of one and the same transform. */
START_TEST(no_table_is_stale_after_another_form_or_window)
{
    for (unsigned n = 0; n < 12; n++)
        expect_ntt((ntt_case){nth_ntt_field(_i), EXTEND, .bits = 6, .blowup_bits = 1, .width = 1,
                              .from.montgomery = n % 2, .to.montgomery = n / 2 % 2},
                   (zkiln_options){.window = n % 3 ? 1 + n % 3 : 0});
}
END_TEST

START_TEST(ever_new_shifts_take_no_more_memory)
{
    const zkiln_options options = {.stream = _i ? new_stream() : NULL};
    uint64_t bytes[2];

    for (size_t turn = 0; turn < 2; turn++) {
        for (unsigned n = 0; n < 20; n++) {
            const ntt_call call =
                ntt_call_new((ntt_case){ZKILN_BABYBEAR, .bits = 3, .width = 1, .shifted = true,
                                        .in_place = true, .to.place = IN_PINNED});
            expect_ok(ntt_call_run(&call, &options, &test_error));
        }
        bytes[turn] = current_holdings().bytes;
    }
    expect(bytes[1] <= bytes[0]);
    if (options.stream)
        expect_ok(zkiln_stream_wait(options.stream, &test_error));
}
END_TEST

/* A call that blocked would report progress. */
START_TEST(a_call_on_a_stream_only_enqueues)
{
    watcher observer = {0};
    zkiln_options options = watched_by(&observer, 2);
    const ntt_call call =
        ntt_call_new((ntt_case){ZKILN_BABYBEAR, (ntt_kind)_i, .bits = 4, .width = 5,
                                .from = {IN_PINNED, .row_major = true}, .to.place = IN_BUFFER_ODD});

    options.stream = new_stream();
    expect_ok(ntt_call_run(&call, &options, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_equal(observer.reports, 0);
    expect_ntt_answer(&call);
}
END_TEST

static uint64_t estimate_of(const ntt_call *call, uint64_t max_chunk)
{
    uint64_t estimate = 0;

    expect_ok(ntt_call_run(call, &(zkiln_options){.estimate = &estimate, .max_chunk = max_chunk},
                           &test_error));
    return estimate;
}

/* An estimate reads no data, so the memory can be any. The host's column is copied once. */
START_TEST(in_place_takes_less_than_a_tenth_more)
{
    const uint64_t height = 1 << 24;
    const uint64_t bytes = height * zkiln_field_describe(nth_ntt_field(_i))->bytes;
    ntt_call call = {.asked.field = nth_ntt_field(_i), .device = test_device};

    call.input = call.output =
        matrix_of(zkiln_host_view(&call, 0, ZKILN_FORM_PLAIN), height, 1, false);
    expect(estimate_of(&call, 0) < bytes + bytes / 10);
}
END_TEST

START_TEST(a_batch_from_the_host_streams_within_the_budget)
{
    ntt_case asked = {ZKILN_KOALABEAR, FORWARD, .bits = 9, .width = 700, .in_place = _i / 2};
    watcher observer = {0};
    const zkiln_options options = watched_by(&observer, 0);

    asked.from.row_major = asked.to.row_major = _i % 2;

    ntt_call call = ntt_call_new(asked);
    const uint64_t budget = estimate_of(&call, 3);
    expect(budget < (asked.width * sizeof(uint32_t) << asked.bits) / 2);
    call.device = test_device = open_another_handle(budget);
    expect_ok(ntt_call_run(&call, &options, &test_error));
    expect_ntt_answer(&call);
    expect(observer.reports >= asked.width / 3 && !observer.misreported);
    expect(observer.done == asked.width && observer.peak_memory <= budget);
}
END_TEST

START_TEST(a_failed_call_leaves_the_hosts_data_as_it_was)
{
    ntt_call call =
        ntt_call_new((ntt_case){ZKILN_KOALABEAR, FORWARD, .bits = 6, .width = 8, .in_place = true});
    watcher observer = {.cancel_at_report = 3};
    const zkiln_options options = watched_by(&observer, 2);

    expect_status(ZKILN_CANCELLED, ntt_call_run(&call, &options, &test_error));
    expect_items(&call.target, call.source_items);

    call.device = open_another_handle(1024);
    expect_status(ZKILN_ERR_MEMORY, ntt_call_run(&call, NULL, &test_error));
    expect_items(&call.target, call.source_items);
}
END_TEST

static void recover(void *device)
{
    fault_disarm();
    revive(device);
}

/* In one step, the results go straight to the host's data, so a late failure has to undo them. */
START_TEST(a_loss_at_any_point_leaves_the_hosts_data_as_it_was)
{
    static const placement places[] = {IN_HOST, IN_HOST_ODD, IN_PINNED};
    const ntt_call call =
        ntt_call_new((ntt_case){ZKILN_KOALABEAR, FORWARD, .bits = 6, .width = 3, .in_place = true,
                                .to = {places[_i / 2], _i % 2}});

    scope_defer(recover, test_device);
    for (uint64_t n = 1;; n++) {
        fault_arm(PASSING_LOSS, n);

        const zkiln_status status = ntt_call_run(&call, NULL, &test_error);
        recover(test_device);
        if (status == ZKILN_OK)
            break;
        expect_items(&call.target, call.source_items);
    }
    expect_ntt_answer(&call);
}
END_TEST

/* From 4 MiB on, the pages that collect the output are kept for the next call. */
START_TEST(large_transforms_in_place_on_the_host_follow_each_other)
{
    enum { BITS = 2 };
    static const uint64_t widths[] = {5 << 16, 1 << 18, 3 << 17};
    uint32_t *values = SCOPE_ARRAY(uint32_t, widths[2] << BITS);

    for (size_t turn = 0; turn < COUNT_OF(widths); turn++) {
        const uint64_t count = widths[turn] << BITS;
        const zkiln_matrix matrix =
            matrix_of(zkiln_host_view(values, 0, ZKILN_FORM_PLAIN), 1 << BITS, widths[turn], false);
        uint64_t wrong = 0;

        for (uint64_t i = 0; i < count; i++) /* constant polynomials */
            values[i] = i % (1 << BITS) ? 0 : (uint32_t)(turn + (i >> BITS));
        expect_ok(zkiln_ntt(test_device, ZKILN_BABYBEAR, matrix, matrix, NULL, NULL, &test_error));
        for (uint64_t i = 0; i < count; i++)
            wrong += values[i] != turn + (i >> BITS);
        expect_equal(wrong, 0);
    }
}
END_TEST

START_TEST(a_size_beyond_the_two_adicity_is_refused)
{
    const zkiln_field field = nth_ntt_field(_i);
    const unsigned most = ntt_two_adicity(prime_field_under(field));
    uint8_t root[NUMBER_BYTES];
    const zkiln_view view = zkiln_host_view(root, 1, ZKILN_FORM_PLAIN);
    ntt_call call = {.asked.field = field, .device = test_device};

    expect_ok(zkiln_root_of_unity(field, ZKILN_ROOTS_USUAL, most, view, &test_error));
    expect_refusal(zkiln_root_of_unity(field, ZKILN_ROOTS_USUAL, most + 1, view, &test_error));
    expect_message("two-adicity");

    call.input = call.output = matrix_of(view, UINT64_C(2) << most, 1, false);
    expect_refused(&call, "two-adicity");
    call.input = call.output = matrix_of(view, UINT64_C(1) << 33, 1, false);
    expect_refused(&call, most > 32 ? "the limit is 2^32" : "two-adicity");
}
END_TEST

START_TEST(a_bad_root_or_shift_is_refused)
{
    enum { BITS = 3 };
    const model_field *field = field_of(nth_ntt_field(_i));
    const number roots[] = {ntt_root(field, BITS - 1), ntt_root(field, BITS + 1), number_of(1),
                            number_of(0), random_element(field)};
    const number zeros[] = {number_of(0), field->modulus};
    const ntt_call good = ntt_call_new((ntt_case){field->id, INVERSE, .bits = BITS, .width = 1});
    ntt_call call = good;

    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        call.params.root = elements_in(IN_HOST, field, nth_element_form(i), &roots[i], 1).view;
        expect_refused(&call, "root: its order is not 8");
    }
    call.params.roots = ZKILN_ROOTS_GNARK;
    expect_refused(&call, "root: is given beside");

    call = good;
    for (size_t i = 0; i < COUNT_OF(zeros); i++) {
        call.params.shift = stored_elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, &zeros[i], 1).view;
        expect_refused(&call, "shift: must not be 0");
    }
    call.params.shift = elements_in(IN_BUFFER, field, ZKILN_FORM_PLAIN, roots, 1).view;
    expect_refused(&call, "shift: the place");
    call.params.shift = elements_in(IN_HOST, field, ZKILN_FORM_PLAIN, roots, 0).view;
    expect_refused(&call, "shift: the count");
    expect_untouched(&good.target);
}
END_TEST

#define expect_refused_with(change, text) (call = good, (change), expect_refused(&call, text))

START_TEST(malformed_calls_are_refused)
{
    const ntt_call good = ntt_call_new(
        (ntt_case){ZKILN_BABYBEAR, FORWARD, .bits = 3, .width = 3, .to.place = IN_BUFFER});
    const zkiln_view items = good.output.elements;
    ntt_call call;

    expect_refused_with(call.device = NULL, "device");
    expect_refused_with(call.asked.field = 0, "field");
    expect_refused_with((call.asked.field = ZKILN_BN254_FQ, call.output = call.input),
                        "has no transforms");
    expect_refused_with(call.params.order = 4, "order");
    expect_refused_with(call.params.roots = 99, "roots");
    expect_refused_with(call.params.reserved[3] = 1, "params");
    expect_refused_with(call.input.major = 0, "input");
    expect_refused_with(call.input = matrix_of(items, 6, 3, false), "power of two");
    expect_refused_with(call.input = matrix_of(items, 0, 3, false), "power of two");
    expect_refused_with(call.input = matrix_of(items, 4, 3, false), "output: the height");
    expect_refused_with(call.input = matrix_of(items, 8, 2, false), "output: the width");
    expect_refused_with(call.input = matrix_of(items, 8, 3, true), "overlaps");
    expect_untouched(&good.target);
}
END_TEST

/* Other devices run the same code on less. */
static unsigned largest_bits(const model_field *field, uint64_t width)
{
    const zkiln_device_info *device = zkiln_device_describe(test_device);
    const uint64_t room = is_gpu_with(0) ? device->memory_bytes / 2 : 2 * MIB;
    unsigned bits = ntt_two_adicity(field) < 32 ? ntt_two_adicity(field) : 32;

    while (width * field->bytes << bits > room ||
           width * field->bytes << bits > device->max_buffer_bytes)
        bits--;
    return bits;
}

START_TEST(large_sizes_in_each_order)
{
    const model_field *field = field_of(nth_ntt_field(_i));

    for (unsigned n = 0; n < 4; n++)
        expect_large_ntt((ntt_case){
            field->id, FORWARD, (zkiln_order)n, .bits = (is_gpu_with(4 * GIB) ? 20 : 11) + n,
            .width = 1 + n / 2 * n, .shifted = n % 2, .own_root = true, .to.row_major = n % 2});
}
END_TEST

/* A field of one word has other code for a pass, wherever its stages and its layout allow. */
START_TEST(every_schedule_of_a_field_of_one_word)
{
    const zkiln_order order = (zkiln_order)_i;

    for (unsigned bits = 10; bits <= 13; bits++)
        expect_ntt(
            random_ntt_case(ZKILN_BABYBEAR, (ntt_kind)random_below(2), bits, bits < 12 ? 9 : 1),
            (zkiln_options){0});
    for (unsigned bits = 14; bits <= (is_gpu_with(4 * GIB) ? 25 : 19); bits++)
        expect_large_ntt((ntt_case){ZKILN_BABYBEAR, FORWARD, order, bits,
                                    .width = bits % 3 || bits > 20 ? 1 : 9, .shifted = bits % 2,
                                    .to.row_major = true});
}
END_TEST

START_TEST(twists_are_listed_only_where_memory_is_plentiful)
{
    const ntt_case asked = random_ntt_case(ZKILN_BN254_FR, (ntt_kind)_i, 12, 1);
    ntt_call call = ntt_call_new(asked);
    const uint64_t ample = estimate_of(&call, 0);

    expect_ntt(asked, (zkiln_options){0});
    call.device = open_another_handle(ample);
    expect(estimate_of(&call, 0) < ample);
    expect_ok(ntt_call_run(&call, NULL, &test_error));
    expect_ntt_answer(&call);
}
END_TEST

/* The size of the Fr of the BLS12 curves ends with the memory, so one stands for both. */
START_TEST(the_largest_size)
{
    const model_field *field = field_of(nth_ntt_field(_i));

    expect_large_ntt((ntt_case){field->id, FORWARD, (zkiln_order)(_i % 4), largest_bits(field, 1),
                                .width = 1, .shifted = _i % 2});
}
END_TEST

START_TEST(more_than_2_to_the_32_elements)
{
    const model_field *field = field_of(ZKILN_KOALABEAR);

    expect_large_ntt((ntt_case){field->id, FORWARD, ZKILN_ORDER_NN, largest_bits(field, 257),
                                .width = 257, .to.row_major = _i});
}
END_TEST

void add_ntt_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_model_evaluates_polynomials, 0, NTT_PRIME_FIELD_COUNT);
    tcase_add_loop_test(tests, every_order_direction_and_shift, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, every_size, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, batches_in_any_layout, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, inputs_at_the_bounds_of_lazy_reduction, 0, NTT_PRIME_FIELD_COUNT);
    tcase_add_loop_test(tests, a_prover_is_chosen_by_name, 0, NTT_PRIME_FIELD_COUNT);
    tcase_add_loop_test(tests, no_table_is_stale_after_another_root_or_size, 2, 4);
    tcase_add_test(tests, tables_are_kept_until_a_trim);
    tcase_add_loop_test(tests, no_table_is_stale_after_another_form_or_window, 2, 4);
    tcase_add_loop_test(tests, ever_new_shifts_take_no_more_memory, 0, 2);
    tcase_add_loop_test(tests, a_call_on_a_stream_only_enqueues, FORWARD, EXTEND + 1);
    tcase_add_loop_test(tests, in_place_takes_less_than_a_tenth_more, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, a_batch_from_the_host_streams_within_the_budget, 0, 4);
    tcase_add_test(tests, a_failed_call_leaves_the_hosts_data_as_it_was);
    tcase_add_loop_test(tests, a_loss_at_any_point_leaves_the_hosts_data_as_it_was, 0, 6);
    tcase_add_test(tests, large_transforms_in_place_on_the_host_follow_each_other);
    tcase_add_loop_test(tests, a_size_beyond_the_two_adicity_is_refused, 0, NTT_FIELD_COUNT);
    tcase_add_loop_test(tests, a_bad_root_or_shift_is_refused, 0, NTT_PRIME_FIELD_COUNT);
    tcase_add_test(tests, malformed_calls_are_refused);
    tcase_add_loop_test(tests, large_sizes_in_each_order, 0, NTT_PRIME_FIELD_COUNT);
    tcase_add_loop_test(tests, every_schedule_of_a_field_of_one_word, 0, 4);
    tcase_add_loop_test(tests, twists_are_listed_only_where_memory_is_plentiful, FORWARD,
                        INVERSE + 1);
    tcase_add_loop_test(tests, the_largest_size, 1, NTT_PRIME_FIELD_COUNT);
    tcase_add_loop_test(tests, more_than_2_to_the_32_elements, 0, 2);
}
