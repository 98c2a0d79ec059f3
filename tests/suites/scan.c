/* zkiln_scan. Most tests run once for each nonce order. */
#include "suites.h"
#include "tests/model/blake2s.h"
#include "watcher.h"

#define COUNTERS (UINT64_C(1) << 32)

static void set_target(zkiln_scan_work *work, number target)
{
    number_store(work->target, sizeof work->target, target);
}

/* One counter in 2^zero_bits is a hit. */
static zkiln_scan_work random_work(int order, unsigned zero_bits)
{
    zkiln_scan_work work = {.order = (zkiln_nonce_order)order};

    random_fill(work.header, sizeof work.header);
    set_target(&work, number_ones(256 - zero_bits));
    return work;
}

/* Makes one call. Its hits must be just those of the part that it took off the range, and its
 * status must agree. Adds their number to *total. */
static zkiln_status expect_step(const zkiln_scan_work *work, zkiln_range *range, uint64_t capacity,
                                const zkiln_options *options, uint64_t *total)
{
    const uint64_t first = range->first, end = first + range->count;
    uint32_t *hits = SCOPE_ARRAY(uint32_t, capacity + 1);
    uint64_t count = UINT64_MAX, matched = 0;

    describe_case("counters %#" PRIx64 " to %#" PRIx64 ", room for %" PRIu64, first, end, capacity);
    forget_error();

    const zkiln_status status =
        zkiln_scan(test_device, hits, capacity, &count, work, range, options, &test_error);
    const zkiln_status when_covered = count > 0 ? ZKILN_OK : ZKILN_NOT_FOUND;
    const zkiln_status when_stopped =
        options != NULL && options->cancel != NULL ? ZKILN_CANCELLED : ZKILN_MORE;

    compare_outcome(__FILE__, __LINE__, range->count == 0 ? when_covered : when_stopped, 0, status);
    expect(count <= capacity && hits[capacity] == 0);
    expect(status != ZKILN_MORE || count == capacity);
    expect(range->first >= first && range->first + range->count == end);
    for (uint64_t counter = first; counter < range->first; counter++) {
        if (scan_is_hit(work, (uint32_t)counter)) {
            expect(matched < count);
            expect_equal(hits[matched++], counter);
        }
    }
    expect_equal(count, matched);
    *total += count;
    return status;
}

/* Resumes until the range is covered, and returns the number of hits. */
static uint64_t expect_scan(const zkiln_scan_work *work, zkiln_range range, uint64_t capacity,
                            uint64_t max_chunk)
{
    const zkiln_options options = {.max_chunk = max_chunk};
    uint64_t total = 0;

    while (expect_step(work, &range, capacity, &options, &total) == ZKILN_MORE)
        continue;
    return total;
}

START_TEST(thousands_of_hits_in_one_launch)
{
    const zkiln_scan_work half = random_work(_i, 1), all = random_work(_i, 0);

    expect(expect_scan(&half, (zkiln_range){12345, 50000}, 50000, 0) > 20000);
    expect_equal(expect_scan(&all, (zkiln_range){0, 70001}, 80000, 0), 70001);
}
END_TEST

START_TEST(a_full_array_says_where_to_resume)
{
    const zkiln_scan_work sparse = random_work(_i, 7), all = random_work(_i, 0);

    expect(expect_scan(&sparse, (zkiln_range){99, 5000}, 1, 0) > 10);
    expect(expect_scan(&sparse, (zkiln_range){99, 5000}, 7, 333) > 10);
    expect_equal(expect_scan(&all, (zkiln_range){5, 10000}, 3001, 0), 10000);
    expect_equal(expect_scan(&all, (zkiln_range){5, 64}, 32, 32), 64);
}
END_TEST

START_TEST(the_ends_of_the_counter_are_hits_like_any_other)
{
    const zkiln_scan_work all = random_work(_i, 0);

    expect_equal(expect_scan(&all, (zkiln_range){0, 1}, 10, 0), 1);
    expect_equal(expect_scan(&all, (zkiln_range){COUNTERS - 1, 1}, 10, 0), 1);
    expect_equal(expect_scan(&all, (zkiln_range){COUNTERS - 301, 301}, 1000, 0), 301);
    expect_equal(expect_scan(&all, (zkiln_range){COUNTERS - 7, 7}, 2, 3), 7);
    expect_equal(expect_scan(&all, (zkiln_range){COUNTERS / 2 - 5, 10}, 100, 0), 10);
    expect_equal(expect_scan(&all, (zkiln_range){9, 0}, 10, 0), 0);
    expect_equal(expect_scan(&all, (zkiln_range){COUNTERS, 0}, 10, 0), 0);
}
END_TEST

/* The target first differs from the digest in each word in turn, while all the words below that one
 * point the other way. */
static void expect_comparison_as_one_number(zkiln_scan_work work, uint32_t counter)
{
    const number digest = scan_digest(&work, counter);
    const zkiln_range range = {counter, 1};

    set_target(&work, digest);
    expect_equal(expect_scan(&work, range, 2, 0), 1);
    for (unsigned shift = 0; shift < number_bit_length(digest); shift += 32) {
        const number head = number_shift_left(number_shift_right(digest, shift), shift);

        set_target(&work, number_add(head, number_power_of_two(shift)));
        expect_equal(expect_scan(&work, range, 2, 0), 1);
        set_target(&work, number_sub(head, number_of(1)));
        expect_equal(expect_scan(&work, range, 2, 0), 0);
    }
}

START_TEST(the_digest_is_compared_as_one_number)
{
    expect_comparison_as_one_number(random_work(_i, 0), (uint32_t)random_word());
}
END_TEST

/* A long search found the counter, for the header 0, 1, ..., 75. */
START_TEST(a_target_whose_top_word_is_zero)
{
    const uint32_t stored = 0x4dac2a41;
    const uint32_t counter = _i == ZKILN_NONCE_LE ? stored : __builtin_bswap32(stored);
    zkiln_scan_work work = random_work(_i, 32);

    for (unsigned i = 0; i < sizeof work.header - sizeof counter; i++)
        work.header[i] = (uint8_t)i;
    expect_equal(expect_scan(&work, (zkiln_range){counter - 5000, 10000}, 5, 0), 1);
    expect_comparison_as_one_number(work, counter);
}
END_TEST

/* Too long for the model, which can still confirm each hit and that there are enough of them. */
START_TEST(a_long_scan)
{
    enum { CAPACITY = 4096, LOG_EXPECTED = 10 };
    const unsigned log_count = is_gpu_with(0) ? 32 : 23;
    const zkiln_scan_work work = random_work(ZKILN_NONCE_LE, log_count - LOG_EXPECTED);
    zkiln_range range = {COUNTERS - (UINT64_C(1) << log_count), UINT64_C(1) << log_count};
    uint32_t hits[CAPACITY];
    uint64_t count;

    expect_ok(zkiln_scan(test_device, hits, CAPACITY, &count, &work, &range, NULL, &test_error));
    expect(range.count == 0 && count > 900 && count < 1150); /* four deviations from 1024 */
    for (size_t i = 0; i < count; i++)
        expect(scan_is_hit(&work, hits[i]) && (i == 0 || hits[i - 1] < hits[i]));
}
END_TEST

START_TEST(a_cancelled_scan_keeps_its_hits_and_resumes)
{
    const zkiln_scan_work work = random_work(_i, 5);
    watcher observer = {.cancel_at_report = 3};
    const zkiln_options options = watched_by(&observer, 500);
    zkiln_range range = {1000, 10000};
    uint64_t total = 0;

    expect_equal(expect_step(&work, &range, 1000, &options, &total), ZKILN_CANCELLED);
    expect(total > 0 && !observer.misreported && observer.total == 10000);
    expect_equal(range.first, 1000 + observer.done);
    expect_equal(expect_step(&work, &range, 1000, NULL, &total), ZKILN_OK);
}
END_TEST

START_TEST(a_scan_blocks_even_with_a_stream)
{
    const zkiln_scan_work work = random_work(ZKILN_NONCE_LE, 4);
    const zkiln_options options = {.stream = new_stream()};
    uint64_t total = 0;

    expect_equal(expect_step(&work, &(zkiln_range){0, 1000}, 1000, &options, &total), ZKILN_OK);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    const zkiln_scan_work work = {.order = ZKILN_NONCE_LE};
    zkiln_range range = {3, 100};
    uint32_t hit;
    const struct {
        zkiln_device *device;
        uint32_t *hits;
        uint64_t capacity;
        const zkiln_scan_work *work;
        zkiln_range *range;
    } calls[] = {
        {NULL, &hit, 1, &work, &range},
        {test_device, NULL, 1, &work, &range},
        {test_device, &hit, 0, &work, &range},
        {test_device, &hit, 1, NULL, &range},
        {test_device, &hit, 1, &(zkiln_scan_work){.order = 0}, &range},
        {test_device, &hit, 1, &(zkiln_scan_work){.order = ZKILN_NONCE_BE + 1}, &range},
        {test_device, &hit, 1, &(zkiln_scan_work){.order = work.order, .reserved[2] = 1}, &range},
        {test_device, &hit, 1, &work, NULL},
        {test_device, &hit, 1, &work, &(zkiln_range){1, COUNTERS}},
        {test_device, &hit, 1, &work, &(zkiln_range){COUNTERS, 1}},
        {test_device, &hit, 1, &work, &(zkiln_range){2, UINT64_MAX}},
    };

    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        uint64_t count = 99;

        describe_case("call %zu", i);
        expect_refusal(zkiln_scan(calls[i].device, calls[i].hits, calls[i].capacity, &count,
                                  calls[i].work, calls[i].range, NULL, &test_error));
        expect_equal(count, 0);
    }
    expect_refusal(zkiln_scan(test_device, &hit, 1, NULL, &work, &range, NULL, &test_error));
    expect(range.first == 3 && range.count == 100);
}
END_TEST

void add_scan_tests(TCase *tests)
{
    const int orders = ZKILN_NONCE_BE;

    add_test_for_each_id(tests, thousands_of_hits_in_one_launch, orders);
    add_test_for_each_id(tests, a_full_array_says_where_to_resume, orders);
    add_test_for_each_id(tests, the_ends_of_the_counter_are_hits_like_any_other, orders);
    add_test_for_each_id(tests, the_digest_is_compared_as_one_number, orders);
    add_test_for_each_id(tests, a_target_whose_top_word_is_zero, orders);
    add_test_for_each_id(tests, a_cancelled_scan_keeps_its_hits_and_resumes, orders);
    tcase_add_test(tests, a_long_scan);
    tcase_add_test(tests, a_scan_blocks_even_with_a_stream);
    tcase_add_test(tests, bad_arguments_are_refused);
}
