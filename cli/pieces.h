/* Parses a large number file on every core. */
#ifndef CLI_PIECES_H
#define CLI_PIECES_H

#include "records.h"
#include "scanner.h"

/** Fills the list with up to `most` records, from where a scanner that was just opened stands.
 *
 *  It takes only a regular file with nothing to report. Otherwise it returns false and has changed
 *  nothing, and the scanner is to read the file and find the words for what is wrong.
 */
bool pieces_read(records *list, const scanner *text, record_shape shape, size_t most);

#endif
