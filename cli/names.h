/* Lists of valid names, and the choice of one. */
#ifndef CLI_NAMES_H
#define CLI_NAMES_H

#include <stdint.h>

/** Gives name 1, 2 and so on, then NULL, as the library's describe functions count. */
typedef const char *name_list(uint32_t number);

/** The body of a name_list over an array whose entry 0 is unused. */
#define NAME_IN(array, number) ((number) < sizeof(array) / sizeof *(array) ? (array)[number] : NULL)

/** Starts zeroed. */
typedef struct joined_names {
    char text[512];
} joined_names;

/** Appends prefix and name, after a comma unless they are the first. */
void names_append(joined_names *joined, const char *prefix, const char *name);

joined_names names_join(name_list *names);

/** The number of a name in any letter case; or 0, after reporting the valid names of `what`. */
uint32_t names_choose(name_list *names, const char *what, const char *text);

#endif
