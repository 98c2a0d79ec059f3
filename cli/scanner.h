/* The words of a text file, as people save it: with any line ends, with or without a byte-order
 * mark, and with white space, commas, semicolons or # comments between the words. */
#ifndef CLI_SCANNER_H
#define CLI_SCANNER_H

#include "input.h"

typedef struct scanner {
    const char *next;
    const char *end;
    uint64_t line; /* of `next`, from 1 */
} scanner;

/** Opens a file, and refuses one that is not text. Close the file even after a failure. */
bool scanner_open(scanner *text, input *file, const char *path);

/** Moves to the start of the next word, if there is one. */
bool scanner_find_word(scanner *text);

/** Moves past the word that was found, and returns its length. */
size_t scanner_take_word(scanner *text, const char **word);

#endif
