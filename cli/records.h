/* Files of records (scalars, points, blocks of field elements), as text or as raw bytes. */
#ifndef CLI_RECORDS_H
#define CLI_RECORDS_H

#include <zkiln.h>

#include "input.h"

/** Start it zeroed, and release it whether or not reading succeeded. */
typedef struct records {
    input file;
    const uint8_t *data; /* packed; numbers from text are plain and little-endian */
    uint64_t count;
    uint8_t *parsed; /* text only: the memory behind `data` */
    uint64_t *lines; /* text only, and if asked for: the line on which each record starts */
} records;

typedef struct record_shape {
    const char *noun;              /* for messages, such as "point" */
    const zkiln_field_info *field; /* numbers must be below its modulus; NULL for any scalars */
    uint32_t numbers;              /* in one record */
    uint64_t most;                 /* records; 0 for as many as fit in input_memory_limit() */
    bool keeps_lines;              /* for records_blame */
} record_shape;

/** Reads a number file: integers between white space, commas, semicolons and # comments. */
bool records_read_text(records *list, const char *path, record_shape shape);

/** Reads records of `size` bytes that fill the file. */
bool records_read_raw(records *list, const char *path, const char *noun, size_t size);

/** Reads an Aleo setup file: a count of 8 bytes and that many points, or one bare point. */
bool records_read_usrs(records *list, const char *path, size_t point_size);

/** Reports a fault that names a record by its index, after the file and, in text, the line. */
void records_blame(const records *list, uint64_t index, const char *fault);

void records_release(records *list);

#endif
