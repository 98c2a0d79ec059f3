/* Buffers, pinned memory and copies. */
#include "job.h"
#include "suites.h"
#include "watcher.h"

static operand bytes_in(placement where, const uint8_t *bytes, size_t count)
{
    return operand_new(where, ZKILN_FORM_BYTES, bytes, count, 1);
}

START_TEST(copies_between_any_two_places)
{
    static const size_t counts[] = {0, 1, 4099};
    const size_t places = PACKED_PLACEMENT_COUNT;

    for (size_t turn = 0; turn < places * places * COUNT_OF(counts); turn++) {
        const size_t count = counts[turn / places / places];
        const uint8_t *bytes = random_bytes(count);
        const operand to = bytes_in(nth_placement(turn % places), NULL, count);
        const operand from = bytes_in(nth_placement(turn / places % places), bytes, count);

        describe_case("turn %zu", turn);
        expect_ok(zkiln_copy(test_device, to.view, from.view,
                             &(zkiln_options){.max_chunk = turn % 2 * 1000}, &test_error));
        expect_items(&to, bytes);
    }
}
END_TEST

START_TEST(a_large_copy_is_staged_both_ways)
{
    const size_t count = 70 * MIB + 13;
    const uint8_t *bytes = random_bytes(count + 1) + 1;
    const zkiln_view buffer = buffer_bytes(new_buffer(count + 3), 3, count);
    uint8_t *back = (uint8_t *)scope_alloc(count + 5) + 5;

    expect_ok(zkiln_copy(test_device, buffer, host_bytes(bytes, count), NULL, &test_error));
    expect_ok(zkiln_copy(test_device, host_bytes(back, count), buffer, NULL, &test_error));
    expect(memcmp(back, bytes, count) == 0);
}
END_TEST

START_TEST(copies_on_a_stream_run_in_order)
{
    const size_t count = MIB + 1;
    const zkiln_options options = {.stream = new_stream()};
    const uint8_t *bytes = random_bytes(count);
    const operand chain[] = {bytes_in(IN_PINNED, bytes, count), bytes_in(IN_BUFFER, NULL, count),
                             bytes_in(IN_BUFFER_AT_OFFSET, NULL, count),
                             bytes_in(IN_PINNED, NULL, count), bytes_in(IN_PINNED, NULL, count)};

    for (size_t i = 1; i < COUNT_OF(chain); i++)
        expect_ok(zkiln_copy(test_device, chain[i].view, chain[i - 1].view, &options, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_items(&chain[COUNT_OF(chain) - 1], bytes);
}
END_TEST

START_TEST(a_copy_may_overlap_in_host_memory)
{
    const zkiln_options options = {.max_chunk = 64};
    const uint8_t *original = random_bytes(1000);
    uint8_t *bytes = scope_alloc(1007);

    memcpy(bytes, original, 1000);
    expect_ok(zkiln_copy(test_device, host_bytes(bytes + 7, 1000), host_bytes(bytes, 1000),
                         &options, &test_error));
    expect(memcmp(bytes + 7, original, 1000) == 0);
}
END_TEST

START_TEST(malformed_copies_are_refused)
{
    zkiln_buffer *buffer = new_buffer(100);
    uint8_t *bytes = scope_alloc(200);
    const zkiln_view good = buffer_bytes(buffer, 0, 50);
    const zkiln_view bad[] = {
        host_bytes(bytes, 49),
        host_bytes(NULL, 50),
        zkiln_host_view(bytes, 50, ZKILN_FORM_PLAIN),
        {.data = bytes, .count = 50, .stride = 2, .form = ZKILN_FORM_BYTES},
        {.data = bytes, .count = 50, .size = 2, .form = ZKILN_FORM_BYTES},
        buffer_bytes(buffer, 51, 50),
        buffer_bytes(buffer, 49, 50), /* overlaps */
    };

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        describe_case("view %zu", i);
        expect_refusal(zkiln_copy(test_device, good, bad[i], NULL, &test_error));
        expect_refusal(zkiln_copy(test_device, bad[i], good, NULL, &test_error));
    }
    expect_refusal(zkiln_copy(NULL, good, host_bytes(bytes, 50), NULL, &test_error));
}
END_TEST

START_TEST(borrowed_memory_is_shared_and_stays_the_callers)
{
    const job j = job_new(FIELD_JOB, 100, IN_BUFFER, IN_HOST);
    const operand *output = &j.operands[OUTPUT];
    const uintptr_t native = zkiln_buffer_native(output->view.data);
    job through_borrowed = j;
    zkiln_buffer *borrowed;

    expect(native != 0);
    expect_ok(
        zkiln_buffer_borrow(test_device, &borrowed, native, output->total_bytes, &test_error));
    expect_equal(zkiln_buffer_native(borrowed), native);
    through_borrowed.operands[OUTPUT].view.data = borrowed;
    expect_ok(job_run(&through_borrowed, NULL, &test_error));
    through_borrowed.operands[OUTPUT].view.offset = 1;
    expect_refusal(job_run(&through_borrowed, NULL, &test_error));
    zkiln_buffer_destroy(borrowed);
    zkiln_device_trim(test_device);
    expect_answer(&j); /* neither wiped nor freed */
}
END_TEST

/* A call that only enqueues reports no progress, which shows whether the memory counts as pinned.
 */
static bool runs_enqueued(const job *j, zkiln_stream *stream)
{
    watcher observer = {0};
    zkiln_options options = watched_by(&observer, 0);

    options.stream = stream;
    expect_ok(job_run(j, &options, &test_error));
    expect_ok(zkiln_stream_wait(stream, &test_error));
    expect_answer(j);
    return observer.reports == 0;
}

START_TEST(registered_memory_is_pinned_until_it_is_released)
{
    zkiln_stream *stream = new_stream();
    const job j = job_new(FIELD_JOB, 1000, AT_PAGE_END, IN_BUFFER);
    uint8_t *memory = j.operands[OUTPUT].view.data;
    const size_t bytes = j.operands[OUTPUT].total_bytes;

    expect_ok(zkiln_pinned_register(test_device, memory, bytes, &test_error));
    expect(runs_enqueued(&j, stream));
    expect_refusal(zkiln_pinned_register(test_device, memory, bytes, &test_error));
    expect_refusal(zkiln_pinned_register(test_device, memory + bytes - 1, 1, &test_error));
    zkiln_pinned_release(test_device, memory);
    expect_answer(&j); /* not wiped */
    expect(!runs_enqueued(&j, stream));

    expect_ok(zkiln_pinned_register(test_device, memory, bytes / 2, &test_error));
    expect(!runs_enqueued(&j, stream)); /* only partly pinned */
    zkiln_pinned_release(test_device, memory);
}
END_TEST

START_TEST(impossible_allocations_fail_cleanly)
{
    const zkiln_device_info *info = zkiln_device_describe(test_device);
    const uint64_t sizes[] = {info->memory_bytes + 1, info->max_buffer_bytes + 1, UINT64_MAX};
    zkiln_buffer *buffer;
    void *memory;

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const zkiln_status status = zkiln_buffer_create(test_device, &buffer, sizes[i], NULL);

        expect(status == ZKILN_ERR_MEMORY || status == ZKILN_ERR_ARGUMENT);
    }
    expect(zkiln_pinned_alloc(test_device, &memory, UINT64_MAX, NULL) != ZKILN_OK);

    const job j = job_new(FIELD_JOB, 10, IN_BUFFER, IN_PINNED);
    expect_job(&j, NULL);
}
END_TEST

START_TEST(null_arguments_are_refused)
{
    const uintptr_t native = zkiln_buffer_native(new_buffer(8));
    zkiln_buffer *buffer;
    void *memory;

    expect_refusal(zkiln_buffer_create(NULL, &buffer, 8, &test_error));
    expect_refusal(zkiln_buffer_create(test_device, NULL, 8, &test_error));
    expect_refusal(zkiln_buffer_borrow(NULL, &buffer, native, 8, &test_error));
    expect_refusal(zkiln_buffer_borrow(test_device, NULL, native, 8, &test_error));
    expect_refusal(zkiln_buffer_borrow(test_device, &buffer, 0, 8, &test_error));
    expect_refusal(zkiln_pinned_alloc(NULL, &memory, 8, &test_error));
    expect_refusal(zkiln_pinned_alloc(test_device, NULL, 8, &test_error));
    expect_refusal(zkiln_pinned_register(NULL, &memory, 8, &test_error));
    expect_refusal(zkiln_pinned_register(test_device, NULL, 8, &test_error));
}
END_TEST

void add_memory_tests(TCase *tests)
{
    tcase_add_test(tests, copies_between_any_two_places);
    tcase_add_test(tests, a_large_copy_is_staged_both_ways);
    tcase_add_test(tests, copies_on_a_stream_run_in_order);
    tcase_add_test(tests, a_copy_may_overlap_in_host_memory);
    tcase_add_test(tests, malformed_copies_are_refused);
    tcase_add_test(tests, borrowed_memory_is_shared_and_stays_the_callers);
    tcase_add_test(tests, registered_memory_is_pinned_until_it_is_released);
    tcase_add_test(tests, impossible_allocations_fail_cleanly);
    tcase_add_test(tests, null_arguments_are_refused);
}
