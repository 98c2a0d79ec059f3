#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/scanner.h"

const char *file_with(const void *bytes, size_t size)
{
    static int descriptor;
    static char path[32];

    if (!*path) {
        descriptor = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    }
    if (ftruncate(descriptor, (off_t)size) != 0 ||
        pwrite(descriptor, bytes, size, 0) != (ssize_t)size)
        abort();
    return path;
}

/* Coverage of this reader would only slow the search down. */
__attribute__((no_sanitize("coverage"))) bool words_split(words *found, const uint8_t *text,
                                                          size_t size)
{
    *found = (words){malloc((size / 2 + 1) * sizeof(word)), 0, calloc(size + 1, 1)};
    if (memchr(text, 0, size))
        return false;

    char *copy = found->storage;
    uint64_t line = 1;
    size_t length = 0;
    bool in_comment = false;
    for (size_t i = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < size; i++) {
        const uint8_t byte = text[i];
        const bool space = byte == ' ' || (byte >= '\t' && byte <= '\r');
        const bool line_end = byte == '\r' || byte == '\n';
        if (line_end || (!space && (byte < ' ' || byte == 0x7f)))
            in_comment = false;
        in_comment |= byte == '#';
        line += line_end && !(byte == '\n' && i > 0 && text[i - 1] == '\r');
        if (in_comment || space || byte == ',' || byte == ';') {
            length = 0;
            continue;
        }
        copy[i] = (char)byte;
        if (length++ == 0)
            found->list[found->count++] = (word){copy + i, false, line};
        if (length == 2 && strncasecmp(copy + i - 1, "0x", 2) == 0)
            found->list[found->count - 1] = (word){copy + i + 1, true, line};
        if (length > SCANNER_MAX_WORD)
            return false;
    }
    return true;
}

void words_release(words *found)
{
    free(found->list);
    free(found->storage);
}

bool word_is_in_base(word one, int base)
{
    const char *digits = base == 16 ? "0123456789abcdefABCDEF" : "0123456789";

    return *one.digits && one.digits[strspn(one.digits, digits)] == '\0';
}
