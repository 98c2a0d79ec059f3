#include "scanner.h"

#include <ctype.h>
#include <string.h>

#include "report.h"

enum { SNIFFED_BYTES = 16 };

static const char utf8_mark[] = "\xef\xbb\xbf";

static const bool ends_word[256] = {
    [' '] = true,  ['\t'] = true, ['\n'] = true, ['\v'] = true, ['\f'] = true,
    ['\r'] = true, [','] = true,  [';'] = true,  ['#'] = true};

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

bool scanner_find_word(scanner *text)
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

size_t scanner_take_word(scanner *text, const char **word)
{
    *word = text->next;
    while (text->next < text->end && !ends_word[(unsigned char)*text->next])
        text->next++;
    return (size_t)(text->next - *word);
}

bool scanner_open(scanner *text, input *file, const char *path)
{
    if (!input_open(file, path) || !require_text(file))
        return false;

    const char *start = (const char *)file->bytes;
    *text = (scanner){.next = start + (starts_with(file, utf8_mark) ? strlen(utf8_mark) : 0),
                      .end = start + file->size,
                      .line = 1};
    return true;
}
