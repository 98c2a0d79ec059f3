/* zkiln_pow. */
#include "operand.h"
#include "suites.h"
#include "tests/model/blake2s.h"
#include "watcher.h"

#define TWO_TO_THE_32 (UINT64_C(1) << 32)

/* For the seed 0, 1, ..., 31. A long search found them, and the model confirms them below. */
static const uint64_t NONCE_OF_32_BITS = 0x3fb4c867b, NONCE_OF_33_BITS = 0x476af317;

static const uint8_t *counting_seed(void)
{
    uint8_t *seed = scope_alloc(SEED_BYTES);

    for (unsigned i = 0; i < SEED_BYTES; i++)
        seed[i] = (uint8_t)i;
    return seed;
}

static const uint8_t *seed_that_accepts(uint64_t nonce, unsigned bits)
{
    uint8_t *seed = scope_alloc(SEED_BYTES);

    do
        random_fill(seed, SEED_BYTES);
    while (pow_zero_bits(seed, nonce) < bits);
    return seed;
}

static operand nonce_in(placement where)
{
    return operand_new(where, ZKILN_FORM_PLAIN, NULL, 1, sizeof(uint64_t));
}

/* Advances the range past its first valid nonce, as the library must. */
static bool model_search(uint64_t *nonce, const uint8_t *seed, unsigned bits, zkiln_range *range)
{
    while (range->count > 0) {
        *nonce = range->first++;
        range->count--;
        if (pow_zero_bits(seed, *nonce) >= bits)
            return true;
    }
    return false;
}

/* One search against the model, with the operands in any place. Returns whether it found one. */
static bool expect_search(const uint8_t *seed, unsigned bits, zkiln_range *range,
                          uint64_t max_chunk)
{
    const zkiln_options options = {.max_chunk = max_chunk};
    const operand nonce = nonce_in(nth_placement(random_word()));
    const operand given =
        operand_new(nth_placement(random_word()), ZKILN_FORM_BYTES, seed, 1, SEED_BYTES);
    zkiln_range rest = *range;
    uint64_t expected = 0;
    const bool found = model_search(&expected, seed, bits, &rest);

    describe_case("%u bits, %" PRIu64 " nonces from %#" PRIx64, bits, range->count, range->first);
    expect_status(
        found ? ZKILN_OK : ZKILN_NOT_FOUND,
        zkiln_pow(test_device, nonce.view, given.view, bits, range, &options, &test_error));
    expect_items(&nonce, found ? &expected : NULL);
    expect_equal(range->count, rest.count);
    expect(rest.count == 0 || range->first == rest.first);
    return found;
}

static size_t expect_all_answers(const uint8_t *seed, unsigned bits, zkiln_range range,
                                 uint64_t max_chunk)
{
    size_t answers = 0;

    while (expect_search(seed, bits, &range, max_chunk))
        answers++;
    return answers;
}

/* At a low difficulty one launch holds thousands of valid nonces, which race. */
START_TEST(the_smallest_nonce_wins)
{
    for (unsigned bits = 0; bits <= 16; bits++)
        expect(expect_search(random_bytes(SEED_BYTES), bits,
                             &(zkiln_range){random_word() / 2, TWO_TO_THE_32}, 0));
}
END_TEST

START_TEST(passing_the_range_again_finds_every_answer)
{
    static const uint64_t chunks[] = {0, 1, 63, 256, 1000};

    for (size_t i = 0; i < COUNT_OF(chunks); i++)
        expect(expect_all_answers(counting_seed(), 6, (zkiln_range){5, 700}, chunks[i]) > 1);
}
END_TEST

START_TEST(no_nonce_is_a_marker)
{
    static const uint64_t nonces[] = {0, TWO_TO_THE_32 - 1, TWO_TO_THE_32, INT64_MAX, UINT64_MAX};

    for (size_t i = 0; i < COUNT_OF(nonces); i++) {
        const uint64_t before = nonces[i] > 0 ? 300 : 0;
        const uint8_t *seed = seed_that_accepts(nonces[i], 12);

        expect(expect_all_answers(seed, 12, (zkiln_range){nonces[i], 1}, 0) == 1);
        expect(expect_all_answers(seed, 12, (zkiln_range){nonces[i] - before, before + 1}, 0) > 0);
    }
}
END_TEST

START_TEST(a_range_may_cross_2_to_the_32)
{
    const zkiln_range range = {TWO_TO_THE_32 - 777, 2000};

    expect(expect_all_answers(seed_that_accepts(TWO_TO_THE_32 + 3, 12), 12, range, 0) > 0);
    expect(expect_all_answers(counting_seed(), 7, range, 500) > 0);
}
END_TEST

/* The nonce just outside is valid: 0 after the top, where a search that wraps would find it. */
START_TEST(a_search_stays_inside_its_range)
{
    expect_all_answers(seed_that_accepts(0, 12), 12, (zkiln_range){UINT64_MAX - 99, 100}, 0);
    expect_all_answers(seed_that_accepts(1001, 12), 12, (zkiln_range){900, 101}, 0);
    expect_all_answers(seed_that_accepts(1001, 12), 12, (zkiln_range){1002, 101}, 0);
    expect(!expect_search(counting_seed(), 0, &(zkiln_range){7, 0}, 0));
}
END_TEST

START_TEST(difficulties_beyond_one_word)
{
    const uint64_t nonces[] = {NONCE_OF_32_BITS, NONCE_OF_33_BITS};
    const unsigned difficulties[] = {31, 32, 33, 34, 63, 64};

    for (unsigned i = 0; i < COUNT_OF(nonces); i++) {
        expect_equal(pow_zero_bits(counting_seed(), nonces[i]), 32 + i);
        for (size_t j = 0; j < COUNT_OF(difficulties); j++)
            expect(expect_search(counting_seed(), difficulties[j],
                                 &(zkiln_range){nonces[i] - 1000, 2000},
                                 0) == (difficulties[j] <= 32 + i));
    }
}
END_TEST

/* Far enough for many launches of the default size. The nonce is the first of its difficulty. */
START_TEST(a_long_search)
{
    const uint64_t distance = is_gpu_with(0) ? NONCE_OF_33_BITS : 1 << 23;
    const operand nonce = nonce_in(IN_HOST);
    zkiln_range range = {NONCE_OF_33_BITS - distance, 2 * distance};

    expect_ok(zkiln_pow(test_device, nonce.view, host_bytes(counting_seed(), 1), 33, &range, NULL,
                        &test_error));
    expect_items(&nonce, &NONCE_OF_33_BITS);
    expect_equal(range.count, distance - 1);
}
END_TEST

START_TEST(a_cancelled_search_resumes)
{
    const uint64_t first = NONCE_OF_32_BITS - 9000, count = 10000;
    const uint8_t *seed = counting_seed();
    const operand nonce = nonce_in(IN_HOST);
    watcher observer = {.cancel_at_report = 2};
    const zkiln_options options = watched_by(&observer, 1000);
    zkiln_range range = {first, count};

    expect_status(ZKILN_CANCELLED, zkiln_pow(test_device, nonce.view, host_bytes(seed, 1), 32,
                                             &range, &options, &test_error));
    expect_untouched(&nonce);
    expect(!observer.misreported && observer.total == count && observer.longest_step <= 1000);
    expect_equal(range.first, first + observer.done);
    expect_equal(range.count, count - observer.done);
    expect(expect_search(seed, 32, &range, 0));
}
END_TEST

START_TEST(a_stream_takes_the_seed_from_the_device_and_defers_not_found)
{
    const zkiln_options options = {.stream = new_stream()};
    const operand seed = operand_new(IN_BUFFER, ZKILN_FORM_BYTES, NULL, 1, SEED_BYTES);
    const operand nonce = nonce_in(IN_PINNED), none = nonce_in(IN_BUFFER);
    operand message = operand_new(IN_PINNED, ZKILN_FORM_BYTES, "abc", 1, 3);
    uint8_t digest[DIGEST_BYTES];
    uint64_t expected = 0;

    message.view.size = 3;
    blake2s(digest, (const uint8_t *)"abc", 3);
    expect(model_search(&expected, digest, 10, &(zkiln_range){0, 1 << 16}));

    expect_ok(zkiln_blake2s(test_device, seed.view, message.view, &options, &test_error));
    expect_ok(zkiln_pow(test_device, nonce.view, seed.view, 10, &(zkiln_range){0, 1 << 16},
                        &options, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
    expect_items(&nonce, &expected);

    expect_ok(zkiln_pow(test_device, none.view, seed.view, 10, &(zkiln_range){0, expected},
                        &options, &test_error));
    expect_status(ZKILN_NOT_FOUND, zkiln_stream_wait(options.stream, &test_error));
    expect_ok(zkiln_stream_wait(options.stream, &test_error));
}
END_TEST

START_TEST(an_estimate_searches_nothing)
{
    uint64_t estimate = UINT64_MAX;
    const operand nonce = nonce_in(IN_HOST);
    zkiln_range range = {3, 100};

    expect_ok(zkiln_pow(test_device, nonce.view, host_bytes(counting_seed(), 1), 0, &range,
                        &(zkiln_options){.estimate = &estimate}, &test_error));
    expect(estimate < MIB && range.first == 3 && range.count == 100);
    expect_untouched(&nonce);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    const operand output = nonce_in(IN_HOST);
    const zkiln_view nonce = output.view, seed = host_bytes(counting_seed(), 1);
    zkiln_range range = {3, 100};
    const struct {
        zkiln_device *device;
        zkiln_view nonce, seed;
        uint32_t bits;
        zkiln_range *range;
    } calls[] = {
        {NULL, nonce, seed, 0, &range},
        {test_device, nonce, seed, 65, &range},
        {test_device, nonce, seed, 0, NULL},
        {test_device, nonce, seed, 0, &(zkiln_range){2, UINT64_MAX}},
        {test_device, nonce, host_bytes(seed.data, 0), 0, &range},
        {test_device, nonce, host_bytes(seed.data, SEED_BYTES), 0, &range},
        {test_device, nonce, zkiln_host_view(seed.data, 1, ZKILN_FORM_PLAIN), 0, &range},
        {test_device, zkiln_host_view(nonce.data, 0, ZKILN_FORM_PLAIN), seed, 0, &range},
        {test_device, zkiln_host_view(nonce.data, 1, ZKILN_FORM_MONTGOMERY), seed, 0, &range},
    };

    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        describe_case("call %zu", i);
        expect_refusal(zkiln_pow(calls[i].device, calls[i].nonce, calls[i].seed, calls[i].bits,
                                 calls[i].range, NULL, &test_error));
    }
    expect(range.first == 3 && range.count == 100);
    expect_untouched(&output);
}
END_TEST

void add_pow_tests(TCase *tests)
{
    tcase_add_test(tests, the_smallest_nonce_wins);
    tcase_add_test(tests, passing_the_range_again_finds_every_answer);
    tcase_add_test(tests, no_nonce_is_a_marker);
    tcase_add_test(tests, a_range_may_cross_2_to_the_32);
    tcase_add_test(tests, a_search_stays_inside_its_range);
    tcase_add_test(tests, difficulties_beyond_one_word);
    tcase_add_test(tests, a_long_search);
    tcase_add_test(tests, a_cancelled_search_resumes);
    tcase_add_test(tests, a_stream_takes_the_seed_from_the_device_and_defers_not_found);
    tcase_add_test(tests, an_estimate_searches_nothing);
    tcase_add_test(tests, bad_arguments_are_refused);
}
