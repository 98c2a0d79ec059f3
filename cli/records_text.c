/* The reader of number files. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "number.h"
#include "records.h"
#include "report.h"

enum { FIRST_CAPACITY = 256, SNIFFED_BYTES = 16 };

static const char utf8_mark[] = "\xef\xbb\xbf";

static const bool ends_word[256] = {
    [' '] = true,  ['\t'] = true, ['\n'] = true, ['\v'] = true, ['\f'] = true,
    ['\r'] = true, [','] = true,  [';'] = true,  ['#'] = true};

typedef struct scanner {
    const char *next;
    const char *end;
    uint64_t line;
} scanner;

static bool starts_with(const input *file, const char *mark)
{
    return file->size >= strlen(mark) && memcmp(file->bytes, mark, strlen(mark)) == 0;
}

/* Without a byte-order mark, UTF-16 shows as a zero in every other byte. */
static bool looks_like_utf16(const input *file)
{
    if (starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff"))
        return true;
    for (size_t i = 1; i < file->size && i < SNIFFED_BYTES; i++)
        if (!file->bytes[i] == !file->bytes[i - 1])
            return false;
    return file->size >= 2;
}

static bool require_text(const input *file)
{
    if (looks_like_utf16(file))
        report("%s: the text is UTF-16; save it as UTF-8 or ASCII", file->name);
    else if (memchr(file->bytes, 0, file->size))
        report("%s: the file holds binary data, but is read as a text of numbers", file->name);
    else
        return true;
    return false;
}

/* A control byte ends a comment too, or binary data that starts with # would pass for no data. */
static bool ends_comment(unsigned char byte)
{
    return byte == '\n' || byte == '\r' || (iscntrl(byte) && !isspace(byte));
}

/* Moves to the start of the next word, if there is one. */
static bool find_word(scanner *text)
{
    while (text->next < text->end && ends_word[(unsigned char)*text->next]) {
        const char byte = *text->next++;
        if (byte == '#') {
            while (text->next < text->end && !ends_comment((unsigned char)*text->next))
                text->next++;
        } else if (byte == '\n' ||
                   (byte == '\r' && (text->next == text->end || *text->next != '\n'))) {
            text->line++;
        }
    }
    return text->next < text->end;
}

static size_t number_bytes(record_shape shape)
{
    return shape.field ? shape.field->bytes : SCALAR_BYTES;
}

static bool take_number(scanner *text, uint8_t *value, record_shape shape, const char *file_name)
{
    const char *word = text->next;
    size_t length = 0;

    while (word + length < text->end && !ends_word[(unsigned char)word[length]])
        length++;
    text->next += length;

    const number_status status = number_parse(value, number_bytes(shape), word, length);
    if (status == NUMBER_OK &&
        (!shape.field || number_is_below(value, shape.field->modulus, shape.field->bytes)))
        return true;

    const char *flaw = shape.field ? "is not below the modulus of " : "does not fit in 256 bits";
    const bool malformed = status == NUMBER_MALFORMED;
    report("%s:%" PRIu64 ": %s %s%s", file_name, text->line, quote(word, length).text,
           malformed ? number_flaw(word, length) : flaw,
           !malformed && shape.field ? shape.field->name : "");
    return false;
}

static bool reserve(records *list, size_t capacity, size_t record_bytes)
{
    uint8_t *parsed = reallocarray(list->parsed, capacity, record_bytes);
    if (parsed)
        list->data = list->parsed = parsed;
    uint64_t *lines = reallocarray(list->lines, capacity, sizeof *lines);
    if (lines)
        list->lines = lines;
    if (!parsed || !lines)
        report("%s: out of memory for its numbers", list->file.name);
    return parsed && lines;
}

static bool parse_records(records *list, scanner text, record_shape shape)
{
    const size_t record_bytes = shape.numbers * number_bytes(shape);
    size_t capacity = FIRST_CAPACITY;

    if (!reserve(list, capacity, record_bytes))
        return false;
    for (; find_word(&text); list->count++) {
        if (list->count == capacity && !reserve(list, capacity *= 2, record_bytes))
            return false;
        list->lines[list->count] = text.line;

        uint8_t *record = list->parsed + list->count * record_bytes;
        for (uint32_t taken = 0; taken < shape.numbers; taken++) {
            if (!find_word(&text)) {
                report("%s:%" PRIu64 ": the last %s is incomplete: it has %u of %u numbers",
                       list->file.name, list->lines[list->count], shape.noun, taken, shape.numbers);
                return false;
            }
            if (!take_number(&text, record + taken * number_bytes(shape), shape, list->file.name))
                return false;
        }
    }
    return true;
}

bool records_read_text(records *list, const char *path, record_shape shape)
{
    input *file = &list->file;

    if (!input_open(file, path) || !require_text(file))
        return false;

    const char *start = (const char *)file->bytes;
    const scanner text = {.next = start + (starts_with(file, utf8_mark) ? strlen(utf8_mark) : 0),
                          .end = start + file->size,
                          .line = 1};
    const bool parsed = parse_records(list, text, shape);
    input_close(file);
    return parsed;
}
