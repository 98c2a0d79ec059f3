/* The examples end at the first error. */
#ifndef EXAMPLES_MUST_H
#define EXAMPLES_MUST_H

#include <stdio.h>
#include <stdlib.h>
#include <zkiln.h>

static zkiln_error error;

static inline void must(zkiln_status status)
{
    if (status != ZKILN_OK) {
        fprintf(stderr, "%s: %s\n", zkiln_status_name(status), error.message);
        exit(2);
    }
}

static inline zkiln_view plain(const void *items, uint64_t count)
{
    return zkiln_host_view(items, count, ZKILN_FORM_PLAIN);
}

#endif
