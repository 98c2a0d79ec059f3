#include "selftest.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "../command.h"

bool check_begin(suite *checks, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    vsnprintf(checks->name, sizeof checks->name, format, values);
    va_end(values);
    if (!output_flush() || job_interrupted() || !filter_picks(&checks->picker, checks->name, NULL))
        return false;
    trial_begin(&checks->current, checks->work);
    return true;
}

void check_end(suite *checks, bool passed)
{
    trial_end(&checks->current);
    if (passed) {
        printf("ok      %s\n", checks->name);
        checks->passed++;
    } else if (!job_interrupted()) {
        printf("FAILED  %s: %s\n", checks->name, checks->current.error.message);
        checks->failed++;
    }
}

static void selftest_groups(suite *checks)
{
    const zkiln_group_info *info;
    char name[32];

    for (zkiln_group group = 1; (info = zkiln_group_describe(group)); group++) {
        snprintf(name, sizeof name, "%s g%" PRIu32, info->curve, info->degree);
        selftest_points(checks, group, name);
        selftest_forms(checks, group, name);
        selftest_msm(checks, group, name);
    }
}

static exit_status run_checks(suite *checks)
{
    const zkiln_device_info *device = zkiln_device_describe(checks->work->device);

    selftest_fields(checks);
    selftest_groups(checks);
    selftest_blake2s(checks);
    selftest_poseidon(checks);
    selftest_poseidon2(checks);
    selftest_trees(checks);
    selftest_ntt(checks);
    selftest_polynomials(checks);
    selftest_challengers(checks);
    selftest_searches(checks);

    if (job_interrupted()) {
        report("interrupted");
        return STATUS_ERROR;
    }
    if (checks->picker.pattern && checks->passed + checks->failed == 0) {
        report("no check matches %s; their names start with field, fixed-base, point, form, msm, "
               "ntt, polynomial, kzg, blake2s, poseidon, merkle, challenger, pow, grind or scan",
               quote_string(checks->picker.pattern).text);
        return STATUS_ERROR;
    }
    printf("%u passed, %u failed on %s (%s)\n", checks->passed, checks->failed, device->spec,
           device->name);
    return checks->failed ? STATUS_NEGATIVE : STATUS_SUCCESS;
}

static exit_status run(const arguments *given, job *work)
{
    suite checks = {.work = work};

    if (!filter_compile(&checks.picker, given->operand))
        return STATUS_ERROR;

    const exit_status status = job_open(work, given->device) ? run_checks(&checks) : STATUS_ERROR;
    filter_release(&checks.picker);
    return status;
}

const command selftest_command = {
    .name = "selftest",
    .summary = "check that every kernel gives right answers on a device",
    .details = "Runs every kernel on small inputs, and prints one line for each check. PATTERN, an "
               "extended regular expression, picks checks by name. The first run on OpenCL spends "
               "some minutes compiling the kernels.",
    .example = "zkiln selftest --device opencl:0 'msm bn254'",
    .operand_name = "PATTERN",
    .run = run,
};
