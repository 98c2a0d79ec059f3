/* What the targets of the program's readers share. */
#ifndef TESTS_FUZZ_FILES_H
#define TESTS_FUZZ_FILES_H

#include <stdbool.h>

#include "fuzz.h"

/* The path of a file in memory with these bytes. Each call replaces the last one's. */
const char *file_with(const void *bytes, size_t size);

typedef struct word {
    const char *digits; /* after any 0x */
    bool prefixed;
    uint64_t line;
} word;

typedef struct words {
    word *list;
    size_t count;
    char *storage;
} words;

/* Splits a whole text the plain way. False if it is binary, or a word is too long. Release the
 * words either way. */
bool words_split(words *found, const uint8_t *text, size_t size);
void words_release(words *found);

/* Whether there are digits, and nothing else. */
bool word_is_in_base(word one, int base);

#endif
