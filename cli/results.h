/* The printing of results that may be long. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "number.h"

/** Prints as number_print_elements does, but stops after a whole line on Ctrl-C or a failed write.
 */
bool results_print(const zkiln_field_info *field, const uint8_t *elements, uint64_t lines,
                   size_t per_line);

#endif
