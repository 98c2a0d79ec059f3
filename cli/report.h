/* Messages on standard error, exit statuses, and the fate of standard output.
 *
 * Throughout the program, a function that returns false or STATUS_ERROR has reported why.
 */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum exit_status {
    STATUS_SUCCESS = 0,
    STATUS_NEGATIVE = 1, /* a search found nothing, or a check failed */
    STATUS_ERROR = 2
} exit_status;

enum { REPORT_BYTES = PATH_MAX + 1024 };

/** Prints one line. Control bytes are escaped, so that no file name can drive the terminal. */
void report(const char *format, ...) PRINTF_LIKE(1);

/** From now on, a report is not printed, but replaces the text in `last`. */
void report_withhold(char last[REPORT_BYTES]);

enum { QUOTED_BYTES = 100 };

/** Returned by value, so that `quote(text, length).text` can be an argument of report. */
typedef struct quoted {
    char text[QUOTED_BYTES * sizeof "\\xff"];
} quoted;

/** Puts the start of a text in quotation marks. All but printable ASCII is escaped, which shows up
 *  look-alikes such as a no-break space. */
quoted quote(const char *text, size_t length);
quoted quote_string(const char *text);

/** Flushes standard output, and tells whether everything so far was written. */
bool output_flush(void);

#endif
