/* The reader of number files. */
#include <inttypes.h>
#include <stdlib.h>

#include "number.h"
#include "records.h"
#include "report.h"
#include "scanner.h"

enum { FIRST_CAPACITY = 256 };

static size_t number_bytes(record_shape shape)
{
    return shape.field ? shape.field->bytes : SCALAR_BYTES;
}

static bool take_number(scanner *text, uint8_t *value, record_shape shape, const char *file_name)
{
    const char *word;
    const size_t length = scanner_take_word(text, &word);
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
    for (; scanner_find_word(&text); list->count++) {
        if (list->count == capacity && !reserve(list, capacity *= 2, record_bytes))
            return false;
        list->lines[list->count] = text.line;

        uint8_t *record = list->parsed + list->count * record_bytes;
        for (uint32_t taken = 0; taken < shape.numbers; taken++) {
            if (!scanner_find_word(&text)) {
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
    scanner text;
    const bool parsed = scanner_open(&text, &list->file, path) && parse_records(list, text, shape);

    input_close(&list->file);
    return parsed;
}
