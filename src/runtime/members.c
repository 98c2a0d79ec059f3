#include "src/runtime/members.h"

#include <stdlib.h>

_Static_assert((int)ZKILN_MAX_MEMBERS <= (int)ZK_MAX_COPY_THREADS, "a crew has a thread for each");

bool zk_members_join(zk_outcome *outcome, zkiln_device *const *devices, uint32_t count,
                     const zkiln_device_options *options)
{
    zk_members *members = zk_allocate(outcome, 1, sizeof *members);
    if (!members)
        return false;
    members->count = count;
    members->on_failure = options->on_failure;
    members->failure_context = options->failure_context;
    pthread_mutex_init(&members->lock, NULL);
    for (uint32_t i = 0; i < count; i++) {
        members->devices[i] = devices[i];
        devices[i]->position = i;
    }
    devices[0]->members = members;
    return true;
}

void zk_members_close(zk_members *members)
{
    if (!members)
        return;
    for (uint32_t i = 1; i < members->count; i++)
        zkiln_device_close(members->devices[i]);
    pthread_mutex_destroy(&members->lock);
    free(members);
}

uint32_t zkiln_device_members(zkiln_device *device, zkiln_member *states, uint32_t capacity)
{
    if (!device)
        return 0;
    zk_members *members = device->members;
    const uint32_t count = members ? members->count : 1;
    for (uint32_t i = 0; states && i < zk_smaller(count, capacity); i++) {
        zkiln_device *member = members ? members->devices[i] : device;
        states[i] = (zkiln_member){.info = member->info,
                                   .memory_used = zkiln_device_memory_used(member),
                                   .lost = member->lost};
        if (!members)
            continue;
        pthread_mutex_lock(&members->lock);
        states[i].items = members->records[i].items;
        states[i].failures = members->records[i].failures;
        pthread_mutex_unlock(&members->lock);
    }
    return count;
}

bool zk_call_shares(const zk_call *call, const zk_operand *operands, size_t count)
{
    if (!zk_call_on_group(call) || call->options.stream)
        return false;
    for (size_t i = 0; i < count; i++)
        if (operands[i].name && !zk_on_host(&operands[i]))
            return false;
    return true;
}

void zk_part_begin(zk_call *part, const zk_call *call, uint32_t member)
{
    zk_call_begin(part, call->device->members->devices[member], NULL);
    part->options = call->options;
    part->options.progress = NULL;
    part->is_part = true;
    part->placed = call->placed;
}

void zk_tell_of_failure(const zk_call *call, uint32_t member, const zk_outcome *outcome)
{
    zk_members *members = call->device->members;
    if (call->options.estimate)
        return;
    pthread_mutex_lock(&members->lock);
    members->records[member].failures++;
    pthread_mutex_unlock(&members->lock);
    if (members->on_failure)
        members->on_failure(members->failure_context, member, outcome->status, &outcome->details);
}

void zk_adopt_part(zk_call *call, zk_outcome outcome)
{
    outcome.lost = false;
    zk_adopt(&call->outcome, &outcome);
}

void zk_give_up(zk_call *call, const zk_outcome *last)
{
    zk_adopt_part(call, *last);
    zk_record(&call->outcome, ZKILN_ERR_DEVICE,
              "each member of the group that could do this is lost, and it has to be closed");
}

void zk_lend_stream(zk_call *call)
{
    if (!call->stream && !call->device->lost)
        call->stream = zk_stream_borrow(&(zk_outcome){0}, call->device);
}

typedef struct {
    const zk_call *call;
    zk_part_task *task;
    void *context;
    atomic_uint next;
    struct {
        bool ran;
        zk_outcome outcome;
        uint64_t estimate;
    } parts[ZKILN_MAX_MEMBERS];
} roll_call;

static void run_part(roll_call *roll, uint32_t member, bool reports)
{
    const zk_call *call = roll->call;
    if (call->device->members->devices[member]->lost)
        return;
    zk_call part;
    zk_part_begin(&part, call, member);
    part.options.progress = reports ? call->options.progress : NULL;
    part.options.estimate = call->options.estimate ? &roll->parts[member].estimate : NULL;
    roll->task(&part, roll->context);
    zk_call_end(&part, NULL);
    roll->parts[member].ran = true;
    roll->parts[member].outcome = part.outcome;
}

static void conclude(zk_call *call, const roll_call *roll)
{
    const uint32_t count = call->device->members->count;
    zk_outcome last = {0};
    bool served = false;
    for (uint32_t i = 0; i < count; i++) {
        if (zk_member_failed(&roll->parts[i].outcome)) {
            last = roll->parts[i].outcome;
        } else if (roll->parts[i].ran) {
            served = true;
            zk_adopt_part(call, roll->parts[i].outcome);
            if (call->options.estimate)
                *call->options.estimate =
                    zk_larger(*call->options.estimate, roll->parts[i].estimate);
        }
    }
    if (!served)
        zk_give_up(call, &last);
    for (uint32_t i = 0; i < count && served; i++)
        if (zk_member_failed(&roll->parts[i].outcome))
            zk_tell_of_failure(call, i, &roll->parts[i].outcome);
}

/* Thread 0 is the caller's, and reports the progress of member 0. */
static void run_parts(void *context, size_t thread)
{
    roll_call *roll = context;
    if (thread == 0)
        run_part(roll, 0, true);
    for (uint32_t member; (member = ++roll->next) < roll->call->device->members->count;)
        run_part(roll, member, false);
}

void zk_on_each_member(zk_call *call, zk_part_task *task, void *context)
{
    roll_call roll = {.call = call, .task = task, .context = context};
    zk_crew *crew = NULL;
    zk_crew_run(&crew, call->options.estimate ? 1 : call->device->members->count, run_parts, &roll);
    zk_crew_dismiss(crew);
    conclude(call, &roll);
}

void zk_on_first_member(zk_call *call, zk_part_task *task, void *context)
{
    roll_call roll = {.call = call, .task = task, .context = context};
    for (uint32_t member = 0; member < call->device->members->count; member++) {
        run_part(&roll, member, true);
        if (roll.parts[member].ran && !zk_member_failed(&roll.parts[member].outcome))
            break;
    }
    conclude(call, &roll);
}
