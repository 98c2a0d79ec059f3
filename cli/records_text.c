/* The reader of number files. */
#include <inttypes.h>
#include <stdlib.h>

#include "number.h"
#include "pieces.h"
#include "records.h"
#include "report.h"
#include "scanner.h"

static size_t record_bytes(record_shape shape)
{
    return shape.numbers * number_bytes(shape.field);
}

static bool parse_number(const scanner *text, uint8_t *value, record_shape shape)
{
    const char *word = text->word;
    const size_t length = text->length;
    const number_status status = number_parse_element(value, shape.field, word, length);
    if (status == NUMBER_OK)
        return true;

    const char *flaw = shape.field ? "is not below the modulus of " : "does not fit in 256 bits";
    const bool malformed = status == NUMBER_MALFORMED;
    report("%s:%" PRIu64 ": %s %s%s", text->file->name, text->line, quote(word, length).text,
           malformed ? number_flaw(word, length) : flaw,
           !malformed && shape.field ? shape.field->name : "");
    return false;
}

static bool reserve(records *list, size_t capacity, record_shape shape)
{
    uint8_t *parsed = reallocarray(list->parsed, capacity, record_bytes(shape));
    if (parsed)
        list->data = list->parsed = parsed;
    uint64_t *lines = shape.keeps_lines ? reallocarray(list->lines, capacity, sizeof *lines) : NULL;
    if (lines)
        list->lines = lines;
    if (parsed && (lines || !shape.keeps_lines))
        return true;
    report("%s: out of memory after %" PRIu64 " numbers", list->file.name,
           list->count * shape.numbers);
    return false;
}

static size_t most_records(record_shape shape)
{
    const size_t fitting =
        input_memory_limit() / (record_bytes(shape) + (shape.keeps_lines ? sizeof(uint64_t) : 0));

    return shape.most && shape.most < fitting ? shape.most : fitting;
}

/* Makes room for more records than the `capacity` that is full, within the limits. */
static bool grow(records *list, size_t *capacity, record_shape shape, uint64_t line)
{
    const size_t most = most_records(shape);

    if (*capacity >= most) {
        report("%s:%" PRIu64 ": one %s too many: the limit is %zu%s", list->file.name, line,
               shape.noun, most,
               most == shape.most ? "" : ", which fill half of the machine's memory");
        return false;
    }
    *capacity = 2 * *capacity < most ? 2 * *capacity : most;
    return reserve(list, *capacity, shape);
}

/* The record starts with the word that was taken last. */
static bool parse_record(scanner *text, uint8_t *record, record_shape shape)
{
    const uint64_t first_line = text->line;

    for (uint32_t taken = 0; taken < shape.numbers; taken++) {
        if (taken > 0 && !scanner_next(text)) {
            if (!text->failed)
                report("%s:%" PRIu64 ": the last %s is incomplete: it has %u of %u numbers",
                       text->file->name, first_line, shape.noun, taken, shape.numbers);
            return false;
        }
        if (!parse_number(text, record + taken * number_bytes(shape.field), shape))
            return false;
    }
    return true;
}

static bool parse_records(records *list, scanner *text, record_shape shape)
{
    size_t capacity = 1;

    if (!reserve(list, capacity, shape))
        return false;
    for (; scanner_next(text); list->count++) {
        if (list->count == capacity && !grow(list, &capacity, shape, text->line))
            return false;
        if (list->lines)
            list->lines[list->count] = text->line;
        if (!parse_record(text, list->parsed + list->count * record_bytes(shape), shape))
            return false;
    }
    return !text->failed;
}

bool records_read_text(records *list, const char *path, record_shape shape)
{
    scanner text;
    const bool parsed =
        scanner_open(&text, &list->file, path) &&
        (pieces_read(list, &text, shape, most_records(shape)) || parse_records(list, &text, shape));

    input_close(&list->file);
    return parsed;
}
