#include "record.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COUNT = 1 << 24 };

void record_fail(record *r, const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "%s:%lu: ", r->path, r->line_number);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    longjmp(r->on_failure, 1);
}

void require_status(record *r, zkiln_status expected, zkiln_status status)
{
    if (status != expected)
        record_fail(r, "expected \"%s\", got \"%s\" %s", zkiln_status_name(expected),
                    zkiln_status_name(status), status == ZKILN_OK ? "" : r->error.message);
}

void require_ok(record *r, zkiln_status status)
{
    require_status(r, ZKILN_OK, status);
}

void require_bytes(record *r, const char *what, const void *got, const void *expected,
                   size_t length)
{
    if (memcmp(got, expected, length) != 0)
        record_fail(r, "wrong %s", what);
}

static const char *next_word(record *r)
{
    return strtok_r(NULL, " \r\n", &r->unread);
}

const char *record_next_line(record *r)
{
    while (getline(&r->line, &r->line_capacity, r->file) >= 0) {
        const char *keyword = strtok_r(r->line, " \r\n", &r->unread);

        r->line_number++;
        if (keyword != NULL && keyword[0] != '#')
            return keyword;
    }
    return NULL;
}

void record_end_line(record *r)
{
    if (next_word(r) != NULL)
        record_fail(r, "too many fields");
}

void record_continue(record *r, const char *keyword)
{
    record_end_line(r);

    const char *found = record_next_line(r);
    if (found == NULL || strcmp(found, keyword) != 0)
        record_fail(r, "expected a \"%s\" line", keyword);
}

const char *read_word(record *r)
{
    const char *word = next_word(r);

    if (word == NULL)
        record_fail(r, "too few fields");
    return word;
}

size_t read_choice(record *r, const char *const *words, size_t count)
{
    const char *word = read_word(r);

    for (size_t i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    record_fail(r, "unexpected word \"%s\"", word);
}

uint64_t read_decimal(record *r, uint64_t limit)
{
    const char *word = read_word(r);

    errno = 0;
    const uint64_t value = strtoull(word, NULL, 10);
    if (strspn(word, "0123456789") != strlen(word) || errno != 0 || value > limit)
        record_fail(r, "\"%s\" is not a decimal in range", word);
    return value;
}

uint32_t read_count(record *r)
{
    return (uint32_t)read_decimal(r, MAX_COUNT);
}

static number parse_hex(record *r, const char *hex, unsigned max_bits)
{
    number value;

    if (!number_parse(&value, hex) || number_bit_length(value) > max_bits)
        record_fail(r, "\"%s\" is not hex of at most %u bits", hex, max_bits);
    return value;
}

number read_number(record *r, unsigned max_bits)
{
    return parse_hex(r, read_word(r), max_bits);
}

uint64_t read_hex(record *r, unsigned max_bits)
{
    return number_low_word(read_number(r, max_bits));
}

byte_string read_bytes(record *r)
{
    const char *hex = read_word(r);
    const size_t digits = strcmp(hex, "-") == 0 ? 0 : strlen(hex);
    const byte_string bytes = {scope_alloc(digits / 2), digits / 2};

    if (digits % 2 != 0)
        record_fail(r, "a byte string has an odd number of digits");
    for (size_t i = 0; i < bytes.length; i++)
        number_store(&bytes.data[i], 1, parse_hex(r, (char[]){hex[2 * i], hex[2 * i + 1], 0}, 8));
    return bytes;
}

uint8_t *read_exact_bytes(record *r, size_t length)
{
    const byte_string bytes = read_bytes(r);

    if (bytes.length != length)
        record_fail(r, "expected %zu bytes, found %zu", length, bytes.length);
    return bytes.data;
}

uint8_t *read_items(record *r, size_t count, unsigned item_bytes)
{
    uint8_t *items = scope_alloc(count * item_bytes);

    for (size_t i = 0; i < count; i++)
        number_store(items + i * item_bytes, item_bytes, read_number(r, 8 * item_bytes));
    return items;
}

const model_group *read_group(record *r)
{
    const char *curve = read_word(r);
    const size_t degree = 1 + read_choice(r, (const char *[]){"g1", "g2"}, 2);

    for (zkiln_group id = 1; (int)id <= GROUP_COUNT; id++) {
        const model_group *group = group_of(id);

        if (strcmp(group->curve, curve) == 0 && group->coordinates.degree == degree)
            return group;
    }
    record_fail(r, "unknown curve \"%s\"", curve);
}

static coordinate read_coordinate(record *r, const coordinate_field *field)
{
    coordinate value = coordinate_of(0);

    value.c0 = read_number(r, field->base->bits);
    if (field->degree == 2)
        value.c1 = read_number(r, field->base->bits);
    return value;
}

model_point read_point(record *r, const model_group *group)
{
    const coordinate x = read_coordinate(r, &group->coordinates);
    const coordinate y = read_coordinate(r, &group->coordinates);

    return (model_point){x, y};
}
