/* The words of a text file, as people save it: with any line ends, with or without a byte-order
 * mark, and with white space, commas, semicolons or # comments between the words. The file passes
 * through a small buffer, so its size costs no memory, and a fault is met without reading on. */
#ifndef CLI_SCANNER_H
#define CLI_SCANNER_H

#include "input.h"

enum { SCANNER_MAX_WORD = 4096, SCANNER_BUFFER_BYTES = 1 << 16 };

typedef struct scanner_row {
    uint64_t words, separators; /* commas and semicolons */
} scanner_row;

typedef struct scanner {
    const char *word; /* not terminated, and valid until the next is taken */
    size_t length;
    uint64_t line; /* of the word, from 1 */
    bool failed;   /* the file is unreadable or no text, which has been reported */

    input *file; /* NULL for a piece */
    const char *next, *end;
    scanner_row row, first_row, last_row; /* this line, and the first and the last that had words */
    bool warned;
    bool drained; /* `end` is the end of the file */
    char buffer[SCANNER_BUFFER_BYTES];
} scanner;

/** Close the file even after a failure. */
bool scanner_open(scanner *text, input *file, const char *path);

/** Scans whole lines in memory, a piece of a file. It reports nothing: what would draw a warning
 *  sets `failed` too. */
void scanner_open_piece(scanner *text, const char *start, const char *end);

/** Whether one of two rows that follow each other seems to have lost a number. */
bool scanner_rows_show_gap(scanner_row first, scanner_row second);

/** Takes the next word. False at the end of the file, and once `failed` is set. */
bool scanner_next(scanner *text);

#endif
