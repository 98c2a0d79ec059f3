#include "src/search/search.h"

enum { REPORT };
enum {
    ROUNDS = 128, /* of bursts to an answer, so that the work past it is a small part */
    MAX_BURST = 64,
    PATIENCE = 8 /* a few microseconds, which save a slow search a whole round past its answer */
};

bool zk_runs_on_host(const zk_call *call, const zk_operand *operands)
{
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++)
        if (operands[i].name && !zk_on_host(&operands[i]))
            return false;
    return !call->options.stream;
}

bool zk_require_range(zk_outcome *outcome, const zkiln_range *range, uint64_t last)
{
    return zk_require(outcome, range, "range") &&
           (range->count == 0 ||
            (range->first <= last && range->count - 1 <= last - range->first) ||
            zk_refuse(outcome,
                      "range: %" PRIu64 " candidates from %" PRIu64 " on pass the last, %" PRIu64,
                      range->count, range->first, last));
}

uint64_t zk_search_spacing(const zk_search *search, uint32_t shift)
{
    return search->bits + shift < 64 ? UINT64_C(1) << (search->bits + shift) : UINT64_MAX;
}

void zk_search_plan(const zk_call *call, const zk_search *search, zk_plan *plan)
{
    plan->max_chunk = zk_device_step(call->device, search->per_unit);
    plan->scratch[REPORT].fixed = sizeof(uint64_t);
}

static void plan_search(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    zk_search_plan(call, (const zk_search *)job, plan);
}

/* An easy search ends soonest if each round of bursts is short, so it gets few work-items. */
static void launch_wave(zk_call *call, const zk_search *search, const zk_step *step, uint64_t end,
                        zk_memory report)
{
    const uint64_t lanes = zk_device_lanes(call->device);
    const uint64_t span = zk_smaller(zk_search_spacing(search, 0), end - step->first);
    const uint64_t groups = zk_smaller(span / lanes / 2 + 1, search->groups_per_unit);
    const uint64_t items =
        zk_smaller(lanes * groups, zk_smaller(zk_search_spacing(search, 3), end - step->first));
    const zk_wave wave = {.first = search->first,
                          .begin = step->first,
                          .end = end,
                          .burst = (uint32_t)zk_smaller(span / items / ROUNDS + 1, MAX_BURST),
                          .patience = search->slow ? PATIENCE : 0,
                          .bits = search->bits};
    search->launch(call, search, step, wave, items, report);
}

uint64_t zk_search_step(zk_call *call, const zk_search *search, const zk_step *step)
{
    const zk_memory scratch = step->scratch[REPORT];
    launch_wave(call, search, step, step->first + step->count,
                zk_call_open_report(call, scratch, sizeof search->best));
    const uint64_t *best = zk_call_read_report(call, scratch, sizeof *best);
    return best ? *best : ZK_UNSET;
}

static void step_search(zk_call *call, zk_job *job, const zk_step *step)
{
    zk_search *search = (zk_search *)job;
    uint64_t end = step->first + step->count;
    if (call->enqueue_only) {
        /* Without looking, the host cannot know when to stop. After 64 mean distances, the chance
         * that the answer is still to come is e^-64, so one last wave takes all the rest. */
        job->done = end >= zk_search_spacing(search, 6);
        launch_wave(call, search, step, job->done ? job->count : end, 0);
        return;
    }

    search->best = zk_search_step(call, search, step);
    job->done = search->best != ZK_UNSET;
    if (zk_call_ok(call))
        search->covered = job->done ? search->best : end;
}

void zk_search_accept(zk_call *call, const zk_search *search, uint64_t offset, bool hand_over)
{
    if (!search->accept(search, search->first + offset, hand_over))
        zk_record(&call->outcome, ZKILN_ERR_DEVICE,
                  "the device's answer, %" PRIu64 ", does not pass on the host",
                  search->first + offset);
}

static void finish_search(zk_call *call, zk_job *job, const zk_step *step)
{
    zk_search *search = (zk_search *)job;
    if (search->best == ZK_UNSET && !call->enqueue_only)
        zk_record_fault(&call->outcome, ZK_FAULT_NOT_FOUND);
    else if (search->on_host)
        zk_search_accept(call, search, search->best, true);
    else
        search->conclude(call, search, step, search->best);
}

void zk_search_run(zk_call *call, zk_search *search, zkiln_range *range)
{
    zk_job *job = &search->job;
    zk_call_place(call, job->operands, false);
    if (!zk_call_ok(call))
        return;
    search->on_host = zk_runs_on_host(call, job->operands);
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++) {
        job->operands[i].per_item = 0;
        /* If there is no answer, what comes back from the device must be what was there. */
        if (call->enqueue_only)
            job->operands[i].access |= ZK_READ;
        search->host[i] = job->operands[i];
        if (search->on_host)
            job->operands[i] = (zk_operand){0};
    }
    search->first = range->first;
    search->best = ZK_UNSET;
    job->count = range->count;
    job->plan = plan_search;
    job->step = step_search;
    job->finish = finish_search;
    if (search->on_host && zk_call_on_group(call)) {
        zk_search_share(call, search);
        if (zk_call_working(call))
            finish_search(call, job, &(zk_step){0});
    } else {
        zk_run(call, job);
    }

    const uint64_t covered = search->covered + (search->best != ZK_UNSET && zk_call_ok(call));
    range->first += covered;
    range->count -= covered;
}
