/* The bytes of an input file. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct input {
    const char *name; /* for messages */
    uint8_t *bytes;   /* read-only */
    size_t size;
    bool mapped;
} input;

bool input_is_standard(const char *path);

/** Makes a whole file readable; "-" is standard input. A regular file is mapped, so that the unused
 *  part of a large setup costs nothing. Close it even after a failure. */
bool input_open(input *file, const char *path);

/** Does nothing to an input that is zeroed or closed. */
void input_close(input *file);

#endif
