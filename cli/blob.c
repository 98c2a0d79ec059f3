#include "blob.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"
#include "scanner.h"

enum { G2_POINTS = 65, G2_POINT_BYTES = 2 * BLOB_POINT_BYTES };

size_t blob_decode(uint8_t *elements, const uint8_t *blob, size_t count)
{
    const uint8_t *modulus = zkiln_field_describe(BLOB_FIELD)->modulus;

    for (size_t i = 0; i < count; i++, elements += SCALAR_BYTES, blob += SCALAR_BYTES) {
        for (size_t at = 0; at < SCALAR_BYTES; at += sizeof(uint64_t)) {
            uint64_t word;
            memcpy(&word, blob + SCALAR_BYTES - sizeof word - at, sizeof word);
            word = __builtin_bswap64(word);
            memcpy(elements + at, &word, sizeof word);
        }
        if (!number_is_below(elements, modulus, SCALAR_BYTES))
            return i;
    }
    return count;
}

static bool take_count(scanner *text, const char *group, uint32_t wanted)
{
    const bool found = scanner_next(text);
    uint32_t count;

    if (found &&
        number_parse((uint8_t *)&count, sizeof count, text->word, text->length) == NUMBER_OK &&
        count == wanted)
        return true;
    if (!text->failed)
        report("%s:%" PRIu64 ": the count of %s points must be %" PRIu32 ", and is %s",
               text->file->name, text->line, group, wanted,
               found ? quote(text->word, text->length).text : "missing");
    return false;
}

/* Keeps the points in `kept`, unless that is NULL. Optional ones are all there or all absent. */
static bool take_points(scanner *text, const char *kind, size_t count, size_t size, records *kept,
                        bool optional)
{
    const char *file_name = text->file->name;
    uint8_t unused[G2_POINT_BYTES];

    for (size_t i = 0; i < count; i++) {
        if (!scanner_next(text)) {
            if (text->failed || (optional && i == 0))
                return !text->failed;
            report("%s: the file ends after %zu of its %zu %s points", file_name, i, count, kind);
            return false;
        }
        const char *word = text->word;
        const size_t length = text->length;
        const size_t prefix = number_hex_prefix(word, length);
        if (!number_parse_digits(kept ? kept->parsed + i * size : unused, size, word + prefix,
                                 length - prefix)) {
            report("%s:%" PRIu64 ": %s is not a %s point, which has %zu hex digits", file_name,
                   text->line, quote(word, length).text, kind, 2 * size);
            return false;
        }
        if (kept)
            kept->lines[kept->count++] = text->line;
    }
    return true;
}

bool blob_read_setup(records *points, const char *path)
{
    scanner text;

    points->data = points->parsed = malloc(BLOB_VALUES * BLOB_POINT_BYTES);
    points->lines = malloc(BLOB_VALUES * sizeof *points->lines);
    if (!points->parsed || !points->lines) {
        report("out of memory for the setup");
        return false;
    }
    if (!scanner_open(&text, &points->file, path) || !take_count(&text, "G1", BLOB_VALUES) ||
        !take_count(&text, "G2", G2_POINTS) ||
        !take_points(&text, "Lagrange", BLOB_VALUES, BLOB_POINT_BYTES, points, false) ||
        !take_points(&text, "G2", G2_POINTS, G2_POINT_BYTES, NULL, false) ||
        !take_points(&text, "monomial", BLOB_VALUES, BLOB_POINT_BYTES, NULL, true))
        return false;
    if (!scanner_next(&text))
        return !text.failed;
    report("%s:%" PRIu64 ": the file goes on after its last point", points->file.name, text.line);
    return false;
}
