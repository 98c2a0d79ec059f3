#include "src/runtime/job.h"

#include <stdlib.h>

/* A job that cannot have a chunk of this many items is refused, rather than left to crawl. */
enum { MIN_CHUNK = 64 };

/* No plan is told of less, so a share of its allowance is never nothing. */
enum { MIN_ALLOWANCE = 1 << 14 };

/* The memory of a running job. A host operand has a copy on the device, and a second one if
 * transfers are to overlap the steps. */
typedef struct {
    uint64_t chunk, first_chunk;
    bool overlapped;
    zk_memory copies[ZK_MAX_OPERANDS][2];
    zk_memory listed_copies[2]; /* of all the listed ones, one after another */
    zk_memory scratch[ZK_MAX_SCRATCH];
} workspace;

/* The operands, and after them the listed ones. */
static const zk_operand *nth_operand(const zk_job *job, size_t n)
{
    return n < ZK_MAX_OPERANDS ? &job->operands[n] : &job->listed[n - ZK_MAX_OPERANDS];
}

bool zk_job_streams(const zk_job *job)
{
    for (size_t i = 0; i < ZK_MAX_OPERANDS + job->listed_count; i++)
        if (zk_on_host(nth_operand(job, i)) && nth_operand(job, i)->per_item > 0)
            return true;
    return false;
}

/* The items of each row that a step of `count` takes. */
static uint64_t items_in_step(const zk_operand *operand, uint64_t count)
{
    return operand->per_item ? count * operand->per_item : operand->view.count;
}

/* The room for a step's copy of an operand. */
static uint64_t copy_bytes(const zk_operand *operand, uint64_t count)
{
    const uint64_t bytes = items_in_step(operand, count) * operand->rows * operand->view.size;
    return zk_on_host(operand) ? bytes : 0;
}

typedef struct {
    zk_call *call; /* NULL to add up the sizes without allocating */
    uint64_t total, largest;
} tally;

static zk_memory claim_on(tally *t, uint64_t bytes, uint64_t topic)
{
    t->total += zk_pool_scratch_size(bytes);
    t->largest = zk_larger(t->largest, zk_pool_scratch_size(bytes));
    if (!t->call)
        return 0;
    return topic ? zk_call_scratch_on(t->call, bytes, topic) : zk_call_scratch(t->call, bytes);
}

static zk_memory claim(tally *t, uint64_t bytes)
{
    return claim_on(t, bytes, 0);
}

/* Lays out the workspace for a chunk size. */
static workspace lay_out(tally *t, const zk_call *call, const zk_job *job, const zk_plan *plan,
                         uint64_t chunk)
{
    workspace w = {.chunk = chunk,
                   .overlapped = chunk < job->count && !call->enqueue_only && zk_job_streams(job)};
    const bool starts_short = w.overlapped && plan->short_start != 0 &&
                              plan->short_start <= chunk / 2 && !call->options.max_chunk;
    w.first_chunk = starts_short ? plan->short_start : chunk;
    for (size_t i = 0; i < ZK_MAX_SCRATCH; i++)
        w.scratch[i] = claim_on(t, plan->scratch[i].fixed + chunk * plan->scratch[i].per_item,
                                plan->scratch[i].topic);
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++) {
        const zk_operand *operand = &job->operands[i];
        if (i == 1 && job->shares_copy) {
            memcpy(w.copies[1], w.copies[0], sizeof w.copies[0]);
            continue;
        }
        const uint64_t bytes = copy_bytes(operand, chunk);
        w.copies[i][0] = claim(t, bytes);
        w.copies[i][1] = w.overlapped && operand->per_item ? claim(t, bytes) : w.copies[i][0];
    }
    uint64_t listed_bytes = 0;
    for (size_t i = 0; i < job->listed_count; i++)
        listed_bytes += copy_bytes(&job->listed[i], chunk);
    w.listed_copies[0] = claim(t, listed_bytes);
    w.listed_copies[1] = w.overlapped ? claim(t, listed_bytes) : w.listed_copies[0];
    return w;
}

/* The size that cuts `count` items most evenly into chunks of at most `limit`. */
static uint64_t equal_chunk(uint64_t count, uint64_t limit, uint64_t granule)
{
    if (count <= limit)
        return count;
    granule = granule > 0 && granule <= limit ? granule : 1;
    const uint64_t granules = zk_divide_up(count, granule);
    return zk_divide_up(granules, zk_divide_up(granules, limit / granule)) * granule;
}

/* Finds the largest chunk of a plan that fits, and tallies it. If none does, the least. */
static bool fit_chunk(const zk_call *call, const zk_job *job, const zk_plan *plan,
                      uint64_t allowance, uint64_t *chunk, tally *needed)
{
    const uint64_t least = plan->min_chunk ? plan->min_chunk : MIN_CHUNK;
    uint64_t limit = zk_larger(plan->max_chunk, 1);
    if (call->options.max_chunk)
        limit = zk_smaller(limit, call->options.max_chunk);
    for (;;) {
        *chunk = limit == call->options.max_chunk ? zk_smaller(limit, job->count)
                                                  : equal_chunk(job->count, limit, plan->granule);
        *needed = (tally){0};
        lay_out(needed, call, job, plan, *chunk);
        if (needed->total <= allowance && needed->largest <= call->device->info.max_buffer_bytes)
            return true;
        if (*chunk <= least)
            return false;
        limit = zk_larger(*chunk - zk_divide_up(*chunk, 4), least);
    }
}

/* Plans the job within the allowance. If that fails, the plan may have left its chunk too little
 * room, so it is told of less. What it needs when told of MIN_ALLOWANCE is the least it can do
 * with. */
static bool fit_plan(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance,
                     uint64_t *chunk, tally *needed)
{
    for (uint64_t told = allowance;; told /= 2) {
        *plan = (zk_plan){0};
        job->plan(call, job, plan, zk_larger(told, MIN_ALLOWANCE));
        if (fit_chunk(call, job, plan, allowance, chunk, needed))
            return true;
        if (told <= MIN_ALLOWANCE)
            return false;
    }
}

/* What the budget leaves for a job. The scratch of calls before it on its stream will come free. */
static uint64_t room_for(const zk_call *call)
{
    uint64_t room = zk_pool_available(call->device);
    for (const zk_block *block = call->stream ? call->stream->scratch : NULL; block;
         block = block->next)
        room += block->bytes;
    return room;
}

static bool refuse(zk_call *call, const tally *needed, uint64_t room)
{
    const uint64_t bytes = call->supposed + needed->total;
    if (needed->largest > call->device->info.max_buffer_bytes)
        return zk_fail(&call->outcome, ZKILN_ERR_MEMORY,
                       "the call needs %" PRIu64 " bytes of device memory in one piece, and the "
                       "device allows %" PRIu64,
                       needed->largest, call->device->info.max_buffer_bytes);
    return zk_fail(
        &call->outcome, ZKILN_ERR_MEMORY,
        "the call needs at least %" PRIu64 " bytes of device memory, and %s %" PRIu64, bytes,
        bytes > room ? "the budget leaves" : "the device is too full, though the budget leaves",
        room);
}

/* Plans the job and takes its memory. Other threads and processes use the card too, so a plan
 * within the budget may still fail. Then one of half the size is tried, down to the smallest. */
static bool prepare(zk_call *call, zk_job *job, workspace *w)
{
    for (uint64_t failed = UINT64_MAX; zk_call_ok(call);) {
        const uint64_t room = room_for(call);
        const uint64_t spare = room - zk_smaller(call->supposed, room);
        const uint64_t allowance = zk_smaller(spare, failed / 2);
        zk_plan plan;
        uint64_t chunk;
        tally needed;
        if (!fit_plan(call, job, &plan, allowance, &chunk, &needed) &&
            (needed.total <= allowance || needed.total > spare || needed.total >= failed))
            return refuse(call, &needed, room);
        if (call->options.estimate) {
            *call->options.estimate =
                zk_larger(*call->options.estimate, call->supposed + needed.total);
            return false;
        }

        *w = lay_out(&(tally){.call = call}, call, job, &plan, chunk);
        if (call->outcome.status != ZKILN_ERR_MEMORY)
            return zk_call_ok(call);
        call->outcome.status = ZKILN_OK;
        zk_call_release_scratch(call);
        if (call->stream->scratch)
            zk_stream_drain(&call->outcome, call->stream); /* enqueued calls hold other sizes */
        else
            failed = needed.total;
    }
    return false;
}

zk_span zk_whole_span(const zk_operand *operand)
{
    return (zk_span){.memory = zk_on_host(operand) ? 0 : zkiln_buffer_native(operand->view.data),
                     .layout = zk_operand_layout(operand),
                     .row_pitch = operand->view.count / operand->rows * operand->view.stride};
}

/* Where a step finds an operand. That of a host operand is at `offset` in `copy`. */
static zk_span span_of(const zk_job *job, const zk_operand *operand, const zk_step *step,
                       zk_memory copy, uint64_t offset)
{
    zk_span span = zk_whole_span(operand);
    span.layout.first = (job->first + step->first) * operand->per_item;
    if (zk_on_host(operand)) {
        span.memory = copy;
        span.layout.offset = offset;
        span.layout.stride = operand->view.size;
        span.row_pitch = items_in_step(operand, step->count) * operand->view.size;
    } else {
        span.layout.offset += span.layout.first * operand->view.stride;
    }
    return span;
}

static zk_step step_at(const zk_job *job, const workspace *w, uint64_t first)
{
    zk_step step = {.first = first,
                    .count = zk_smaller(first ? w->chunk : w->first_chunk, job->count - first)};
    const size_t turn = first ? zk_divide_up(first, w->chunk) % 2 : 0;
    memcpy(step.scratch, w->scratch, sizeof step.scratch);
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++)
        if (job->operands[i].name)
            step.operands[i] = span_of(job, &job->operands[i], &step, w->copies[i][turn], 0);
    for (uint64_t i = 0, offset = 0; i < job->listed_count; i++) {
        job->listed_spans[i] = span_of(job, &job->listed[i], &step, w->listed_copies[turn], offset);
        offset += copy_bytes(&job->listed[i], step.count);
    }
    return step;
}

/* Which operands to copy, and when. */
enum { CHUNKS = 1, WHOLES = 2, BESIDE_THE_KERNELS = 4 };

/* In one transfer, since a chunk of each may be too short to keep the threads that copy busy. */
static void upload_listed(zk_call *call, const zk_job *job, const zk_step *step, bool aside)
{
    zk_host_items *sets = zk_allocate(&call->outcome, job->listed_count, sizeof *sets);
    zk_memory copy = 0;
    for (size_t i = 0; sets && i < job->listed_count; i++) {
        const zk_operand *operand = &job->listed[i];
        if (!zk_on_host(operand))
            continue;
        copy = job->listed_spans[i].memory;
        sets[i] = zk_operand_host_items(operand, job->listed_spans[i].layout.first,
                                        items_in_step(operand, step->count));
    }
    if (copy)
        zk_call_upload_sets(call, aside, copy, sets, job->listed_count);
    free(sets);
}

static void copy_operands(zk_call *call, const zk_job *job, const zk_step *step,
                          zk_direction direction, uint32_t which)
{
    zkiln_stream *stream = call->stream;
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++) {
        const zk_operand *operand = &job->operands[i];
        if (!zk_on_host(operand) || !(which & (operand->per_item ? CHUNKS : WHOLES)) ||
            !(operand->access & (direction == ZK_FROM_HOST ? ZK_READ : ZK_WRITE)))
            continue;
        const zk_span *span = &step->operands[i];
        const zk_host_items items =
            zk_operand_host_items(operand, span->layout.first, items_in_step(operand, step->count));
        if (which & BESIDE_THE_KERNELS)
            zk_call_transfer_aside(call, direction, span->memory, span->layout.offset, items);
        else
            zk_call_transfer(call, direction, span->memory, span->layout.offset, items);
    }
    if (direction == ZK_FROM_HOST && job->listed_count > 0)
        upload_listed(call, job, step, which & BESIDE_THE_KERNELS);
    if (which & BESIDE_THE_KERNELS)
        call->device->backend->queue_wait(&call->outcome, call->device->context,
                                          stream->copy_queue);
}

static void report_progress(const zk_call *call, const zk_job *job, uint64_t items)
{
    if (!call->options.progress || call->enqueue_only || !zk_call_ok(call))
        return;
    if (job->progress.weight)
        call->options.progress(call->options.progress_context,
                               job->progress.before + job->progress.weight * items,
                               job->progress.total);
    else
        call->options.progress(call->options.progress_context, items, job->count);
}

/* Runs the steps, and returns the last. Its outputs are still on the device. */
static zk_step run_steps(zk_call *call, zk_job *job, const workspace *w)
{
    zk_step step = step_at(job, w, 0);
    copy_operands(call, job, &step, ZK_FROM_HOST, CHUNKS | WHOLES);
    for (zk_step previous = step; step.count > 0 && zk_call_ok(call);) {
        job->step(call, job, &step);
        if (w->overlapped && step.first > 0)
            copy_operands(call, job, &previous, ZK_TO_HOST, CHUNKS | BESIDE_THE_KERNELS);
        const uint64_t done = step.first + step.count;
        if (job->done || done == job->count)
            break;

        previous = step;
        step = step_at(job, w, done);
        if (!w->overlapped)
            copy_operands(call, job, &previous, ZK_TO_HOST, CHUNKS);
        copy_operands(call, job, &step, ZK_FROM_HOST,
                      w->overlapped ? CHUNKS | BESIDE_THE_KERNELS : CHUNKS);
        if (!call->enqueue_only && zk_call_wait(call))
            report_progress(call, job, done);
        zk_call_checkpoint(call);
    }
    return step;
}

void zk_run(zk_call *call, zk_job *job)
{
    workspace w;
    if (!zk_call_ok(call) || !zk_require(&call->outcome, call->device, "device"))
        return;
    zk_call_place(call, job->operands, job->in_place);
    if (job->sharing.bytes && zk_call_shares(call, job->operands, ZK_MAX_OPERANDS)) {
        zk_share_job(call, job);
        return;
    }
    if (zk_call_working(call))
        zk_call_take_stream(call, job->operands);
    for (size_t i = 0; i < ZK_MAX_OPERANDS; i++)
        if (job->operands[i].access == (ZK_READ | ZK_WRITE))
            zk_call_defer(call, &job->operands[i]);
    if (!prepare(call, job, &w))
        return;

    if (job->shares_copy && w.chunk == job->count)
        zk_call_back_up_instead(call, &job->operands[0]);
    const zk_step last = run_steps(call, job, &w);
    if (job->finish && zk_call_ok(call))
        job->finish(call, job, &last);
    copy_operands(call, job, &last, ZK_TO_HOST, CHUNKS | WHOLES);
    zk_call_release_scratch(call);
    if (last.count > 0)
        report_progress(call, job, last.first + last.count);
}
