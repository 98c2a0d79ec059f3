/* Reads the records of a vector file, one field at a time, and reports their failures.
 *
 * A line is a keyword and fields, separated by spaces; `#` starts a comment line. Any function here
 * that finds something wrong prints it and jumps to `on_failure`, so callers check nothing.
 */
#ifndef TESTS_RECORDS_RECORD_H
#define TESTS_RECORDS_RECORD_H

#include <setjmp.h>
#include <stdio.h>

#include "tests/model/curve.h"
#include "tests/support/scope.h"

typedef struct record {
    const char *path;
    FILE *file;
    unsigned long line_number;
    char *line;
    size_t line_capacity;
    char *unread; /* the rest of the line */
    jmp_buf on_failure;
    zkiln_error error; /* for the calls that replay the record */
} record;

typedef struct byte_string {
    uint8_t *data;
    size_t length;
} byte_string;

/* Moves to the next line, and returns its keyword; NULL at the end of the file. */
const char *record_next_line(record *r);
/* Moves to the next line of a record of several, which must have this keyword. */
void record_continue(record *r, const char *keyword);
/* Requires that the line has no more fields. */
void record_end_line(record *r);

/* Words last until the next line, and all else until the end of the record. */
const char *read_word(record *r);
size_t read_choice(record *r, const char *const *words, size_t count);
uint64_t read_decimal(record *r, uint64_t limit);
/* A decimal that is small enough to size an array with. */
uint32_t read_count(record *r);
number read_number(record *r, unsigned max_bits);
uint64_t read_hex(record *r, unsigned max_bits);
byte_string read_bytes(record *r);
uint8_t *read_exact_bytes(record *r, size_t length);
/* Hex numbers, packed as little-endian items of `item_bytes`. */
uint8_t *read_items(record *r, size_t count, unsigned item_bytes);
const model_group *read_group(record *r);
model_point read_point(record *r, const model_group *group);

_Noreturn void record_fail(record *r, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void require_status(record *r, zkiln_status expected, zkiln_status status);
void require_ok(record *r, zkiln_status status);
void require_bytes(record *r, const char *what, const void *got, const void *expected,
                   size_t length);

#endif
