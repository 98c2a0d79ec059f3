/* zkiln_blake2s. */
#include "tests/model/blake2s.h"
#include "operand.h"
#include "suites.h"

static void expect_digests(size_t length, size_t count, placement messages_in, placement digests_in)
{
    const uint8_t *bytes = random_bytes(count * length);
    operand messages = operand_new(messages_in, ZKILN_FORM_BYTES, bytes, count, length);
    const operand digests = operand_new(digests_in, ZKILN_FORM_BYTES, NULL, count, DIGEST_BYTES);
    uint8_t *expected = scope_alloc(count * DIGEST_BYTES);

    describe_case("%zu messages of %zu bytes", count, length);
    for (size_t i = 0; i < count; i++)
        blake2s(expected + i * DIGEST_BYTES, bytes + i * length, length);
    messages.view.size = length;
    expect_ok(zkiln_blake2s(test_device, digests.view, messages.view, NULL, &test_error));
    expect_items(&digests, expected);
}

START_TEST(every_length_up_to_three_blocks_and_more)
{
    for (size_t length = 0; length <= 200; length++)
        expect_digests(length, 3, nth_placement(length), nth_placement(length / PLACEMENT_COUNT));
}
END_TEST

START_TEST(empty_messages_anywhere)
{
    for (size_t where = 0; where < PLACEMENT_COUNT; where++)
        expect_digests(0, 70, nth_placement(where), IN_HOST);
}
END_TEST

START_TEST(batches_around_each_power_of_two)
{
    for (size_t power = 1; power <= 4096; power *= 2)
        for (size_t count = power - 1; count <= power + 1; count++)
            expect_digests(80, count, IN_HOST, IN_BUFFER_AT_OFFSET);
}
END_TEST

START_TEST(the_longest_message)
{
    expect_digests(1 << 24, 1, IN_HOST, IN_HOST);
}
END_TEST

void add_blake2s_tests(TCase *tests)
{
    tcase_add_test(tests, every_length_up_to_three_blocks_and_more);
    tcase_add_test(tests, empty_messages_anywhere);
    tcase_add_test(tests, batches_around_each_power_of_two);
    tcase_add_test(tests, the_longest_message);
}
