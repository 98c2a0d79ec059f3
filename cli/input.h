/* The bytes of an input file. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct input {
    const char *name; /* for messages */
    FILE *stream;
    bool started;   /* something was read */
    uint8_t *bytes; /* once loaded; read-only */
    size_t size;
    bool mapped;
} input;

bool input_is_standard(const char *path);
const char *input_name(const char *path);

/** The most bytes that one input may take up: half of the machine's memory. Without a limit, an
 *  endless pipe would be stopped only by the kernel's killing some process. */
size_t input_memory_limit(void);

/** Opens a file; "-" is standard input. Close it even after a failure. */
bool input_open(input *file, const char *path);

/** What input_open does, unless a program sets `input_opener` to its own way. */
bool input_open_directly(input *file, const char *path);
extern bool (*input_opener)(input *file, const char *path);

/** Reads the next bytes. They are fewer than `capacity` only at the end of the file. */
bool input_read(input *file, void *buffer, size_t capacity, size_t *count);

/** Opens a file and makes all of it readable. A regular file is mapped, so that the unused part of
 *  a large setup costs nothing. */
bool input_load(input *file, const char *path);

/** Does nothing to an input that is zeroed or closed. */
void input_close(input *file);

#endif
