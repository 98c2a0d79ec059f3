/* The PATTERN that picks trials by name. */
#ifndef CLI_FILTER_H
#define CLI_FILTER_H

#include <regex.h>
#include <stdbool.h>

typedef struct filter {
    const char *pattern; /* NULL picks everything */
    regex_t expression;
} filter;

/** Compiles a POSIX extended regular expression, which ignores letter case. */
bool filter_compile(filter *picker, const char *pattern);

/** Whether the pattern matches in the name, is found in it as plain text (so that "2^20" needs no
 *  backslash), or matches the whole tag. The tag may be NULL. */
bool filter_picks(const filter *picker, const char *name, const char *tag);

void filter_release(filter *picker);

#endif
