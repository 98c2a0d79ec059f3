/* The rows of proof of work and grinding. Every answer is judged without a search kernel. */
#include <inttypes.h>

#include "../trial/bigint.h"
#include "../trial/puzzle.h"
#include "bench.h"

enum { WHOLE_CALL_INPUTS = 64, LONG_SEARCH_ATTEMPTS = 64 };

/* In effect a search without an end: it misses an answer once in e^32 inputs. */
enum { LOG_SPARE_RANGE = 5 };

typedef struct search_work {
    size_t count;
    zkiln_range range;
    bool ends_at_answer;
    puzzle puzzles[WHOLE_CALL_INPUTS];
    uint64_t answers[WHOLE_CALL_INPUTS];
} search_work;

/* From 0, and long enough to hold an answer, unless the field ends first. */
static zkiln_range ample_range(zkiln_challenger_preset preset, uint32_t bits)
{
    const uint64_t ample = (uint64_t)1 << (bits + LOG_SPARE_RANGE);

    if (preset == PROOF_OF_WORK)
        return (zkiln_range){0, ample};

    const zkiln_field field = zkiln_challenger_describe(preset)->field;
    const uint64_t modulus = bigint_modulus(zkiln_field_describe(field)).words[0];
    return (zkiln_range){0, ample < modulus ? ample : modulus};
}

static bool run(trial *t, void *context)
{
    search_work *work = context;

    for (size_t i = 0; i < work->count; i++) {
        const zkiln_status status =
            puzzle_solve(t, &work->puzzles[i], work->range, &work->answers[i]);
        if (!trial_expect_status(t, status, ZKILN_OK, "search"))
            return false;
    }
    return true;
}

/* puzzle_solve has wiped each answer before its search. */
static bool check(trial *t, void *context)
{
    const search_work *work = context;
    const uint64_t last = work->range.first + work->range.count - 1;
    bool right = true;

    for (size_t i = 0; right && i < work->count; i++) {
        const uint64_t answer = work->answers[i];
        bool accepted = false;
        right = puzzle_judge(t, &work->puzzles[i], answer, &accepted) &&
                trial_expect(t, accepted && (!work->ends_at_answer || answer == last),
                             "%" PRIu64 " is not the answer", answer);
    }
    return right;
}

/* One run solves every input once, so its time gives their mean. */
static bool measure_whole_calls(trial *t, const bench_row *row, uint32_t bits, measurement *result)
{
    search_work work = {.count = WHOLE_CALL_INPUTS, .range = ample_range(row->preset, bits)};

    for (size_t i = 0; i < work.count; i++)
        if (!puzzle_make(t, &work.puzzles[i], row->preset, bits, i))
            return false;
    return bench_time(t, &(timed_work){run, check, &work, work.count, 1}, result);
}

/* A search stops at its first answer, so to time 2^bits candidates takes an input whose first
 * answer lies that far in. About one input in e does. */
static bool measure_long_search(trial *t, const bench_row *row, uint32_t bits, measurement *result)
{
    const uint64_t candidates = (uint64_t)1 << bits;
    search_work work = {.count = 1, .range = ample_range(row->preset, bits)};

    for (uint64_t attempt = 0; attempt < LONG_SEARCH_ATTEMPTS; attempt++) {
        if (!puzzle_make(t, work.puzzles, row->preset, bits, attempt) || !run(t, &work))
            return false;
        if (work.answers[0] >= candidates - 1) {
            work.range = (zkiln_range){work.answers[0] - (candidates - 1), candidates};
            work.ends_at_answer = true;
            return bench_time(t, &(timed_work){run, check, &work, 1, candidates}, result);
        }
    }
    return trial_expect(t, false, "the answers of %d inputs all came implausibly early",
                        LONG_SEARCH_ATTEMPTS);
}

const workload whole_call_workload = {"calls", NULL, measure_whole_calls};
const workload long_search_workload = {"hashes", NULL, measure_long_search};

#define DUPLEX .preset = ZKILN_SP1_DUPLEX_KOALABEAR
#define MULTIFIELD .preset = ZKILN_SP1_MULTIFIELD_KOALABEAR

const bench_row search_rows[] = {
    {"pow 2^", 32, 22, " nonces", &long_search_workload, .preset = PROOF_OF_WORK, .headline = true},
    {"pow ", 12, 12, " bits, whole call", &whole_call_workload, .preset = PROOF_OF_WORK},
    {"scan 2^", 31, 22, " nonces", &scan_workload, .headline = true},

    {"grind duplex ", 5, 5, " bits, whole call", &whole_call_workload, DUPLEX},
    {"grind duplex ", 16, 12, " bits, whole call", &whole_call_workload, DUPLEX},
    {"grind duplex 2^", 27, 18, " witnesses", &long_search_workload, DUPLEX, .headline = true},
    {"grind multifield ", 16, 8, " bits, whole call", &whole_call_workload, MULTIFIELD},
    {"grind multifield 2^", 22, 13, " witnesses", &long_search_workload, MULTIFIELD,
     .headline = true},

    {"grind p3-duplex-koalabear 2^", 25, 16, " witnesses", &long_search_workload,
     .preset = ZKILN_P3_DUPLEX_KOALABEAR},
    {"grind p3-duplex-babybear 2^", 25, 16, " witnesses", &long_search_workload,
     .preset = ZKILN_P3_DUPLEX_BABYBEAR},
    {"grind p3-multifield-koalabear 2^", 22, 13, " witnesses", &long_search_workload,
     .preset = ZKILN_P3_MULTIFIELD_KOALABEAR},
    {"grind p3-multifield-babybear 2^", 22, 13, " witnesses", &long_search_workload,
     .preset = ZKILN_P3_MULTIFIELD_BABYBEAR},
    {0},
};
