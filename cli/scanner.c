#include "scanner.h"

#include <ctype.h>
#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "report.h"
#include "text_block.h"

enum { SNIFFED_BYTES = 16 };

static const char utf8_mark[] = "\xef\xbb\xbf";

static const bool ends_word[256] = {
    [' '] = true,  ['\t'] = true, ['\n'] = true, ['\v'] = true, ['\f'] = true,
    ['\r'] = true, [','] = true,  [';'] = true,  ['#'] = true};

static size_t bytes_ahead(const scanner *text)
{
    return (size_t)(text->end - text->next);
}

static bool starts_with(const scanner *text, const char *mark)
{
    return bytes_ahead(text) >= strlen(mark) && memcmp(text->next, mark, strlen(mark)) == 0;
}

/* Without a byte-order mark, UTF-16 shows as a zero in every other byte. */
static bool looks_like_utf16(const scanner *text)
{
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        return true;
    for (size_t i = 1; i < bytes_ahead(text) && i < SNIFFED_BYTES; i++)
        if (!text->next[i] == !text->next[i - 1])
            return false;
    return bytes_ahead(text) >= 2;
}

static bool require_text(const scanner *text, bool at_start)
{
    if (at_start && looks_like_utf16(text))
        report("%s: the text is UTF-16; save it as UTF-8 or ASCII", text->file->name);
    else if (memchr(text->next, 0, bytes_ahead(text)))
        report("%s: the file holds binary data, but is read as a text of numbers",
               text->file->name);
    else
        return true;
    return false;
}

static void refill(scanner *text)
{
    const bool at_start = !text->file->started;
    const size_t kept = bytes_ahead(text);
    size_t count;

    memmove(text->buffer, text->next, kept);

    const bool read =
        input_read(text->file, text->buffer + kept, sizeof text->buffer - kept, &count);
    text->next = text->buffer;
    text->end = text->buffer + kept + count;
    text->failed = !read || !require_text(text, at_start);
    text->drained = text->failed || kept + count < sizeof text->buffer;
    if (text->failed)
        text->next = text->end;
}

/* Keeps more than a longest word ahead, unless the file ends first. */
static bool has_more(scanner *text)
{
    if (bytes_ahead(text) <= SCANNER_MAX_WORD && !text->drained)
        refill(text);
    return text->next < text->end;
}

/* A control byte ends a comment too, or binary data that starts with # would pass for no data. */
static bool ends_comment(unsigned char byte)
{
    return byte == '\n' || byte == '\r' || (iscntrl(byte) && !isspace(byte));
}

/* How a spreadsheet writes a cell that it could not compute, after the #. */
static bool starts_with_error_value(const scanner *text)
{
    static const char *const values[] = {"DIV/0!", "N/A",  "NAME?", "NULL!",
                                         "NUM!",   "REF!", "VALUE!"};

    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (starts_with(text, values[i]))
            return true;
    return false;
}

/* The format allows these, but they more often mean that a number went missing. */
static void warn_of_gap(scanner *text, const char *gap)
{
    if (!text->file)
        text->failed = true;
    else if (!text->warned)
        report("warning: %s:%" PRIu64 ": %s, so later numbers move up", text->file->name,
               text->line, gap);
    text->warned = true;
}

/* A separator may end a line. Only the line before can show that a number belongs after it. */
bool scanner_rows_show_gap(scanner_row first, scanner_row second)
{
    return first.separators > 0 && first.separators == second.separators &&
           first.words != second.words;
}

static void end_row(scanner *text)
{
    if (text->row.words > 0) {
        if (scanner_rows_show_gap(text->last_row, text->row))
            warn_of_gap(text, "this row or the one before has an empty cell");
        if (text->first_row.words == 0)
            text->first_row = text->row;
        text->last_row = text->row;
    }
    text->row = (scanner_row){0};
}

static bool find_word(scanner *text)
{
    bool cell_filled = text->word != NULL, cell_skipped = false;

    while (has_more(text) && ends_word[(unsigned char)*text->next]) {
        const char byte = *text->next++;
        if (byte == '#') {
            if (starts_with_error_value(text))
                warn_of_gap(text, "a spreadsheet's error value is read as a comment");
            while (has_more(text) && !ends_comment((unsigned char)*text->next))
                text->next++;
        } else if (byte == ',' || byte == ';') {
            text->row.separators++;
            cell_skipped |= !cell_filled;
            cell_filled = false;
        } else if (byte == '\n' || (byte == '\r' && !starts_with(text, "\n"))) {
            end_row(text);
            text->line++;
            cell_filled = cell_skipped = false;
        }
    }
    if (text->next == text->end) {
        if (!text->failed)
            end_row(text);
        return false;
    }
    text->row.words++;
    if (cell_skipped)
        warn_of_gap(text, "a cell is empty");
    return true;
}

/* Whole blocks are skipped while they cannot end a word: only ';' and bytes below '0' can. */
static const char *end_of_word(const char *next, const char *end)
{
    size_t skipped = sizeof(text_block);

    while (skipped == sizeof(text_block) && (size_t)(end - next) >= sizeof(text_block)) {
        const text_block block = text_block_at(next);
        skipped = text_block_first((text_block)((block < '0') | (block == ';')));
        next += skipped;
    }
    while (next < end && !ends_word[(unsigned char)*next])
        next++;
    return next;
}

bool scanner_next(scanner *text)
{
    if (text->failed || !find_word(text))
        return false;

    const char *after = end_of_word(text->next, text->end);
    text->word = text->next;
    text->length = (size_t)(after - text->word);
    text->next = after;
    text->failed |= text->length > SCANNER_MAX_WORD;
    if (text->failed && text->file)
        report("%s:%" PRIu64 ": %s is too long for a number: the limit is %d characters",
               text->file->name, text->line, quote(text->word, text->length).text,
               SCANNER_MAX_WORD);
    return !text->failed;
}

bool scanner_open(scanner *text, input *file, const char *path)
{
    *text = (scanner){.line = 1, .file = file, .next = text->buffer, .end = text->buffer};
    if (!input_open(file, path))
        return false;
    refill(text);
    if (starts_with(text, utf8_mark))
        text->next += strlen(utf8_mark);
    return !text->failed;
}

void scanner_open_piece(scanner *text, const char *start, const char *end)
{
    memset(text, 0, offsetof(scanner, buffer));
    text->line = 1;
    text->next = start;
    text->end = end;
    text->drained = true;
}
