#include "search.h"

#include <inttypes.h>
#include <stdio.h>

bool search_choose_range(search *plan, const option_value *first, const option_value *count)
{
    if (!option_integer(first, plan->top - 1, &plan->first))
        return false;

    const uint128 rest = plan->top - plan->first;
    uint128 length = rest;
    if (count->text && !option_integer(count, plan->top, &length))
        return false;
    if (length > rest) {
        report("--count: the range passes the last candidate, %s; from --first the most is %s",
               number_decimal(plan->top - 1).text, number_decimal(rest).text);
        return false;
    }
    plan->end = plan->first + length;
    return true;
}

static void report_resumption(const search *plan, uint128 next)
{
    if (next == plan->end)
        return;
    if (plan->end == plan->top)
        report("resume with --first %s", number_decimal(next).text);
    else
        report("resume with --first %s --count %s", number_decimal(next).text,
               number_decimal(plan->end - next).text);
}

exit_status search_run(const search *plan, job *work)
{
    bool found = false;

    work->bar.total = (double)(plan->end - plan->first);
    for (uint128 next = plan->first; next < plan->end;) {
        const uint128 rest = plan->end - next;
        const uint64_t count = rest < plan->step_size ? (uint64_t)rest : plan->step_size;
        zkiln_range range = {(uint64_t)next, count};

        work->bar.done_before = (double)(next - plan->first);
        /* A step that fills up within its first chunk need never look at the cancel token. */
        const zkiln_status status =
            team_interrupted() ? ZKILN_CANCELLED : plan->step(work, &range, plan->context);
        next += count - range.count;

        if (status == ZKILN_OK)
            return STATUS_SUCCESS;
        if (!team_agree(output_flush()))
            return STATUS_ERROR;
        if (status != ZKILN_MORE && status != ZKILN_NOT_FOUND) {
            job_succeeded(work, status);
            report_resumption(plan, next);
            return STATUS_ERROR;
        }
        found |= status == ZKILN_MORE;
    }
    progress_erase(&work->bar);
    if (!found)
        report("no %s in the range", plan->noun);
    return found ? STATUS_SUCCESS : STATUS_NEGATIVE;
}

void search_print(job *work, uint64_t answer)
{
    progress_erase(&work->bar);
    printf("%" PRIu64 "\n", answer);
}
