#include "report.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Writes a byte as itself or as \xNN, and returns the new end. The text stays terminated. */
static char *append_byte(char *end, unsigned char byte, bool escape)
{
    return end + sprintf(end, escape ? "\\x%02x" : "%c", byte);
}

static char *withheld;

void report_withhold(char last[REPORT_BYTES])
{
    withheld = last;
}

void report(const char *format, ...)
{
    char message[REPORT_BYTES];
    char escaped[4 * sizeof message] = "";
    char *end = escaped;
    va_list values;

    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (withheld) {
        memcpy(withheld, message, strlen(message) + 1);
        return;
    }

    for (const unsigned char *byte = (const unsigned char *)message; *byte; byte++)
        end = append_byte(end, *byte, iscntrl(*byte));
    fprintf(stderr, "zkiln: %s\n", escaped);
}

quoted quote(const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    quoted result = {"\""};
    char *end = result.text + 1;

    for (size_t i = 0; i < length && i < QUOTED_BYTES; i++)
        end = append_byte(end, bytes[i], !isprint(bytes[i]));
    sprintf(end, "%s\"", length > QUOTED_BYTES ? "..." : "");
    return result;
}

quoted quote_string(const char *text)
{
    return quote(text, strlen(text));
}

bool output_flush(void)
{
    static bool failed;

    if (!failed && (fflush(stdout) != 0 || ferror(stdout))) {
        failed = true;
        /* A reader such as `head` that has seen enough needs no explanation. */
        if (errno != EPIPE)
            report("cannot write to standard output: %s", strerror(errno));
    }
    return !failed;
}
