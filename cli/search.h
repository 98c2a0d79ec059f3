/* What the searches share: --first and --count, and the walk over their range. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "command.h"
#include "team.h"

#define SEARCH_FIRST_OPTION                                                                        \
    {                                                                                              \
        .name = "first", .value_name = "N", .help = "the first candidate to try", .fallback = "0"  \
    }
#define SEARCH_COUNT_OPTION                                                                        \
    {                                                                                              \
        .name = "count", .value_name = "N", .help = "how many to try (default all the rest)"       \
    }

/** Searches a range, prints what it finds, and leaves in the range what it did not cover.
 *  ZKILN_OK ends the search. It goes on after ZKILN_MORE, which means that something was found,
 *  and after ZKILN_NOT_FOUND. */
typedef zkiln_status search_step(job *work, zkiln_range *range, void *context);

/** Positions are wider than a zkiln_range, which cannot hold all 2^64 nonces. */
typedef struct search {
    const char *noun;   /* what is looked for, such as "valid nonce" */
    uint128 top;        /* every candidate is below it */
    uint64_t step_size; /* the most candidates to give to one step */
    search_step *step;
    void *context;
    uint128 first, end; /* set by search_choose_range */
} search;

bool search_choose_range(search *plan, const option_value *first, const option_value *count);

/** Runs the steps. A search that is interrupted, or fails, says how to resume it. */
exit_status search_run(const search *plan, job *work);

/** Prints one answer of a step. */
void search_print(job *work, uint64_t answer);

#endif
