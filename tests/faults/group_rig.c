#include "group_rig.h"

#include <stdio.h>
#include <unistd.h>

#include "search/wave.h"
#include "src/runtime/members.h"
#include "tests/support/devices.h"

enum { SLOW_MICROSECONDS = 20000, WAVE_ARGUMENT = 2 };

failure_log told;

static pthread_t main_thread;
static const zk_backend *real;
static zk_backend rigged;
static struct rig {
    void *context;
    mishap what;
    useconds_t delay;
    atomic_int countdown;
} rigs[ZKILN_MAX_MEMBERS];

static bool rigged_launch(zk_outcome *outcome, void *context, void *queue, void *kernel,
                          uint32_t groups, const zk_argument *arguments, uint32_t count)
{
    struct rig *rig = rigs;

    while (rig->context != context)
        rig++;

    const mishap what = --rig->countdown <= 0 ? rig->what : NO_MISHAP;
    if (what == SLOWNESS)
        usleep(rig->delay);
    if (what == WRONG_ANSWER) {
        zk_argument forged[ZK_MAX_KERNEL_ARGUMENTS];
        zk_wave wave = *(const zk_wave *)arguments[WAVE_ARGUMENT].value;

        wave.bits = 0;
        memcpy(forged, arguments, count * sizeof *forged);
        forged[WAVE_ARGUMENT].value = &wave;
        return real->launch(outcome, context, queue, kernel, groups, forged, count);
    }
    if (what == LOSS)
        zk_record_loss(outcome, "a rigged fault");
    if (what == NO_MEMORY || what == FAILED_LAUNCH)
        zk_record(outcome, what == NO_MEMORY ? ZKILN_ERR_MEMORY : ZKILN_ERR_DEVICE,
                  "a rigged fault");
    return what <= SLOWNESS &&
           real->launch(outcome, context, queue, kernel, groups, arguments, count);
}

static void log_failure(void *context, uint32_t member, zkiln_status status,
                        const zkiln_error *error)
{
    failure_log *log = context;

    log->count++;
    log->member = member;
    log->status = status;
    log->misreported |= !pthread_equal(main_thread, pthread_self()) || error->message[0] == '\0';
}

void use_group(unsigned members, uint64_t memory_budget)
{
    char spec[ZKILN_MAX_MEMBERS * MAX_SPEC_BYTES] = "";

    for (unsigned i = 0; i < members; i++)
        snprintf(spec + strlen(spec), MAX_SPEC_BYTES, "%s%s", i ? "," : "", test_device_spec());
    use_listed_group(spec, memory_budget);
}

void use_listed_group(const char *list, uint64_t memory_budget)
{
    const zkiln_device_options options = {memory_budget, log_failure, .failure_context = &told};

    expect_ok(zkiln_device_open(&test_device, list, &options, &test_error));
    scope_own_device(test_device);

    main_thread = pthread_self();
    real = test_device->backend;
    rigged = *real;
    rigged.launch = rigged_launch;
    for (unsigned i = 0; i < test_device->members->count; i++) {
        test_device->members->devices[i]->backend = &rigged;
        rigs[i].context = test_device->members->devices[i]->context;
    }
    reset_group();
}

void plant(uint32_t member, mishap what, unsigned n)
{
    rigs[member].what = what;
    rigs[member].delay = SLOW_MICROSECONDS;
    rigs[member].countdown = (int)n;
    told = (failure_log){0};
}

void slow_down(uint32_t member, double seconds)
{
    plant(member, SLOWNESS, 1);
    rigs[member].delay += (useconds_t)(1e6 * seconds);
}

bool has_struck(uint32_t member)
{
    return rigs[member].countdown <= 0;
}

void reset_group(void)
{
    zk_members *members = test_device->members;

    memset(members->records, 0, sizeof members->records);
    for (uint32_t i = 0; i < members->count; i++) {
        plant(i, NO_MISHAP, 1);
        members->devices[i]->lost = false;
    }
}

zkiln_member member_state(uint32_t member)
{
    zkiln_member members[ZKILN_MAX_MEMBERS];

    expect(zkiln_device_members(test_device, members, ZKILN_MAX_MEMBERS) > member);
    return members[member];
}
