/* Setups. The first byte picks an Aleo usrs file, or a trusted_setup.txt. A whole one of those is
 * too large to find by search, so the input is then an edit of a good one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/blob.h"
#include "files.h"

enum { HEADER_WORDS = 2, G2_POINTS = 65, SHORT_WORDS = HEADER_WORDS + BLOB_VALUES + G2_POINTS };
enum { ALL_WORDS = SHORT_WORDS + BLOB_VALUES };

static void check_usrs(const uint8_t *data, size_t size)
{
    const size_t point_size = take_byte(&data, &size) % 2 ? 64 : 96;
    const size_t header = size == point_size ? 0 : sizeof(uint64_t);
    uint128 count = header == 0;
    records list = {0};

    for (size_t i = 0; i < header && i < size; i++)
        count |= (uint128)data[i] << 8 * i;

    const bool read = records_read_usrs(&list, file_with(data, size), point_size);
    assert(read == (header + count * point_size == size));
    assert(!read || (list.count == count && memcmp(list.data, data + header, size - header) == 0));
    records_release(&list);
}

static size_t digits_in_point(size_t word_index)
{
    const bool g2 = word_index >= HEADER_WORDS + BLOB_VALUES && word_index < SHORT_WORDS;

    return (size_t)BLOB_POINT_BYTES * (g2 ? 4 : 2);
}

static bool is_count(word one, unsigned long count)
{
    const int base = one.prefixed ? 16 : 10;

    return word_is_in_base(one, base) && strtoul(one.digits, NULL, base) == count;
}

static bool is_setup(const words *found)
{
    if (found->count != SHORT_WORDS && found->count != ALL_WORDS)
        return false;
    for (size_t i = HEADER_WORDS; i < found->count; i++)
        if (!word_is_in_base(found->list[i], 16) ||
            strlen(found->list[i].digits) != digits_in_point(i))
            return false;
    return is_count(found->list[0], BLOB_VALUES) && is_count(found->list[1], G2_POINTS);
}

static void check_point(const records *points, size_t index, word one)
{
    assert(points->lines[index] == one.line);
    for (size_t i = 0; i < BLOB_POINT_BYTES; i++) {
        const char pair[] = {one.digits[2 * i], one.digits[2 * i + 1], '\0'};
        assert(points->data[index * BLOB_POINT_BYTES + i] == strtoul(pair, NULL, 16));
    }
}

/* A good setup, and where each of its words starts. */
static char *good;
static size_t starts[ALL_WORDS + 1];

static void write_good_setup(void)
{
    FILE *file = open_memstream(&good, &starts[ALL_WORDS]);

    for (size_t i = 0; i < ALL_WORDS; i++) {
        starts[i] = (size_t)ftell(file);
        if (i < HEADER_WORDS)
            fprintf(file, "%d\n", i == 0 ? BLOB_VALUES : G2_POINTS);
        else
            fprintf(file, "%0*zx\n", (int)digits_in_point(i), i);
    }
    fclose(file);
}

/* Replaces some bytes near the start of a section with the rest of the input. */
static void check_trusted_setup(const uint8_t *data, size_t size)
{
    static const size_t places[] = {0, HEADER_WORDS + BLOB_VALUES - 1, SHORT_WORDS - 1,
                                    ALL_WORDS - 1};
    static const size_t lengths[] = {HEADER_WORDS + 1, SHORT_WORDS, ALL_WORDS};

    if (!good)
        write_good_setup();

    const size_t total = starts[lengths[take_byte(&data, &size) % 3]];
    const size_t place = starts[places[take_byte(&data, &size) % 4]];
    const size_t wanted_from = place + take_byte(&data, &size);
    const size_t wanted_to = wanted_from + take_byte(&data, &size);
    const size_t from = wanted_from < total ? wanted_from : total;
    const size_t to = wanted_to < total ? wanted_to : total;
    const size_t edited = from + size + total - to;
    uint8_t *text = malloc(edited);
    memcpy(mempcpy(mempcpy(text, good, from), data, size), good + to, total - to);

    records points = {0};
    words found;
    const bool read = blob_read_setup(&points, file_with(text, edited));
    const bool valid = words_split(&found, text, edited) && is_setup(&found);
    assert(read == valid);
    if (read) {
        assert(points.count == BLOB_VALUES);
        for (size_t i = 0; i < 4; i++) {
            check_point(&points, i, found.list[HEADER_WORDS + i]);
            check_point(&points, BLOB_VALUES - 1 - i,
                        found.list[HEADER_WORDS + BLOB_VALUES - 1 - i]);
        }
    }
    words_release(&found);
    records_release(&points);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (take_byte(&data, &size) % 2)
        check_trusted_setup(data, size);
    else
        check_usrs(data, size);
    return 0;
}
