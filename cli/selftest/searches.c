/* Proof of work, grinding and the header scan, against trying every candidate in turn. */
#include <inttypes.h>

#include "../trial/puzzle.h"
#include "selftest.h"

enum { BITS = 4, CANDIDATES = 100 };

/* After a search has found each answer of the range in turn, the last one must find none. */
static bool expect_every_answer(trial *t, const puzzle *task, uint64_t first)
{
    zkiln_range rest = {first, CANDIDATES};
    uint64_t answer;

    for (uint64_t i = 0; i < CANDIDATES; i++) {
        bool accepted;
        if (!puzzle_judge(t, task, first + i, &accepted))
            return false;
        if (!accepted)
            continue;
        if (!trial_expect_status(t, puzzle_solve(t, task, rest, &answer), ZKILN_OK, "search") ||
            !trial_expect(t, answer == first + i, "found %" PRIu64 " in place of %" PRIu64, answer,
                          first + i))
            return false;
        rest = (zkiln_range){answer + 1, CANDIDATES - 1 - i};
    }
    return trial_expect(t, rest.count < CANDIDATES, "no candidate is accepted") &&
           trial_expect_status(t, puzzle_solve(t, task, rest, &answer), ZKILN_NOT_FOUND,
                               "search past the last answer");
}

static bool check_pow(trial *t, uint64_t first)
{
    puzzle task;

    return puzzle_make(t, &task, PROOF_OF_WORK, BITS, first) &&
           expect_every_answer(t, &task, first);
}

static bool check_grind(trial *t, zkiln_challenger_preset preset)
{
    /* The input buffer is empty, partly filled, and one short of full. */
    static const uint64_t puzzle_numbers[] = {0, 3, 10, 15};
    puzzle task;

    for (size_t i = 0; i < COUNT_OF(puzzle_numbers); i++)
        if (!puzzle_make(t, &task, preset, BITS, puzzle_numbers[i]) ||
            !expect_every_answer(t, &task, 0))
            return false;
    return true;
}

/* The range ends at the last counter. */
static bool check_scan(trial *t, zkiln_nonce_order order)
{
    const zkiln_scan_work task = scan_make(order, BITS);
    const uint32_t first = UINT32_MAX - CANDIDATES + 1;
    zkiln_range range = {first, CANDIDATES};
    uint32_t hits[CANDIDATES], wanted[CANDIDATES];
    uint64_t count = 0, wanted_count = 0;

    for (uint32_t i = 0; i < CANDIDATES; i++) {
        bool hit;
        if (!scan_judge(t, &task, first + i, &hit))
            return false;
        if (hit)
            wanted[wanted_count++] = first + i;
    }
    return trial_ok(t, zkiln_scan(t->device, hits, CANDIDATES, &count, &task, &range, &t->options,
                                  &t->error)) &&
           trial_expect(t, count == wanted_count, "%" PRIu64 " hits in place of %" PRIu64, count,
                        wanted_count) &&
           trial_expect_items(t, "hits", hits, wanted, count, sizeof *hits);
}

void selftest_searches(suite *checks)
{
    trial *t = &checks->current;

    if (check_begin(checks, "pow from 0"))
        check_end(checks, check_pow(t, 0));
    if (check_begin(checks, "pow across 2^32"))
        check_end(checks, check_pow(t, UINT32_MAX - CANDIDATES / 2));
    if (check_begin(checks, "pow up to 2^64"))
        check_end(checks, check_pow(t, UINT64_MAX - CANDIDATES + 1));
    for (zkiln_challenger_preset preset = 1; zkiln_challenger_describe(preset); preset++)
        if (check_begin(checks, "grind %s", zkiln_challenger_describe(preset)->name))
            check_end(checks, check_grind(t, preset));
    if (check_begin(checks, "scan le"))
        check_end(checks, check_scan(t, ZKILN_NONCE_LE));
    if (check_begin(checks, "scan be"))
        check_end(checks, check_scan(t, ZKILN_NONCE_BE));
}
