#include "bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "../command.h"
#include "../json.h"
#include "../trial/filter.h"

enum { JSON };
enum { LOWEST_LEVEL = 5 };

static const char headline_tag[] = "main";

typedef struct bench {
    job *work;
    const zkiln_device_info *device;
    filter picker;
    bool json;
    int name_width;
} bench;

/* A row at the size that suits the device. */
typedef struct sized_row {
    uint32_t level;
    char name[96];
} sized_row;

const bench_row *bench_next_row(const bench_row *row)
{
    static const bench_row *const tables[] = {
        msm_rows,       ntt_rows,    polynomial_rows, kzg_rows,    poseidon_rows,
        poseidon2_rows, merkle_rows, search_rows,     memory_rows, thread_rows,
        cancel_rows,    start_rows,  group_rows};
    const bench_row *previous = NULL;

    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const bench_row *next = tables[i]; next->kind; previous = next++)
            if (previous == row)
                return next;
    return NULL;
}

/* The operands may take half of each memory; the library fits its scratch into the rest. */
static bool fits(const zkiln_device_info *device, footprint each, uint32_t level)
{
    const uint64_t host_memory =
        (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t on_device = each.device_bytes << level;

    return on_device <= device->memory_bytes / 2 && on_device <= device->max_buffer_bytes &&
           each.host_bytes << level <= host_memory / 2;
}

static sized_row size_row(const bench *b, const bench_row *row)
{
    sized_row sized = {.level =
                           b->device->kind == ZKILN_DEVICE_GPU ? row->gpu_level : row->cpu_level};

    while (row->kind->needs && sized.level > LOWEST_LEVEL &&
           !fits(b->device, row->kind->needs(row), sized.level))
        sized.level--;
    snprintf(sized.name, sizeof sized.name, "%s%" PRIu32 "%s", row->name_start, sized.level,
             row->name_end);
    return sized;
}

static bool matches(const bench *b, const bench_row *row)
{
    return filter_picks(&b->picker, size_row(b, row).name, row->headline ? headline_tag : NULL);
}

/* A row that had to shrink may have become the same as an earlier one. */
static bool is_picked(const bench *b, const bench_row *row)
{
    for (const bench_row *earlier = bench_next_row(NULL); earlier != row;
         earlier = bench_next_row(earlier))
        if (strcmp(size_row(b, earlier).name, size_row(b, row).name) == 0 && matches(b, earlier))
            return false;
    return matches(b, row);
}

static void print_start(const bench *b)
{
    if (!b->json) {
        zkiln_member members[ZKILN_MAX_MEMBERS];
        const uint32_t count = zkiln_device_members(b->work->device, members, ZKILN_MAX_MEMBERS);

        printf("zkiln %s on", zkiln_version());
        for (uint32_t i = 0; i < count; i++)
            printf("%s %s: %s, %s\n", i ? "and" : "", members[i].info.spec, members[i].info.name,
                   members[i].info.driver);
        return;
    }
    json_print_member("{\n  ", "version", zkiln_version());
    json_print_member(",\n  ", "driver", b->device->driver);
    printf(",\n  \"device\": ");
    json_print_device(b->device);
    printf(",\n  \"rows\": [");
}

static void print_time(const bench *b, const char *unit, measurement time)
{
    const double milliseconds = 1e3 * time.seconds;
    const double rate = time.items / time.seconds;
    const scaled short_rate = scale_to_prefix(rate);

    if (b->json) {
        printf(", \"ms\": %.6g, \"rate\": %.6g, \"unit\": \"%s/s\", \"runs\": %u}", milliseconds,
               rate, unit, time.runs);
    } else {
        printf("%10.4f ms %7.2f %s%s%s/s\n", milliseconds, short_rate.value, short_rate.prefix,
               *short_rate.prefix ? " " : "", unit);
    }
}

static void print_failure(const bench *b, const char *reason)
{
    if (b->json) {
        json_print_member(", ", "error", reason);
        putchar('}');
    } else {
        printf("FAILED: %s\n", reason);
    }
}

static exit_status run_row(const bench *b, const bench_row *row, bool is_first)
{
    const sized_row sized = size_row(b, row);
    measurement time = {0};
    trial t;

    trial_begin(&t, b->work);
    const bool measured =
        (!row->paired || trial_pair_device(&t)) && row->kind->measure(&t, row, sized.level, &time);
    trial_end(&t);
    /* The next row may need the memory, and should not inherit a warm pool. */
    zkiln_device_trim(b->work->device);
    if (!measured && job_interrupted())
        return STATUS_ERROR;

    if (b->json)
        json_print_member(is_first ? "\n    {" : ",\n    {", "name", sized.name);
    else
        printf("%-*s  ", b->name_width, sized.name);
    if (measured) {
        print_time(b, row->kind->unit, time);
        return STATUS_SUCCESS;
    }
    print_failure(b, t.error.message);
    return t.status == ZKILN_OK ? STATUS_NEGATIVE : STATUS_ERROR;
}

/* 0 when no row is picked. */
static int widest_picked_name(const bench *b)
{
    size_t widest = 0;

    for (const bench_row *row = bench_next_row(NULL); row; row = bench_next_row(row))
        if (matches(b, row) && strlen(size_row(b, row).name) > widest)
            widest = strlen(size_row(b, row).name);
    return (int)widest;
}

static void report_no_match(const bench *b)
{
    report("no row matches %s; on this device there are:", quote_string(b->picker.pattern).text);
    for (const bench_row *row = bench_next_row(NULL); row; row = bench_next_row(row))
        fprintf(stderr, "  %s%s\n", size_row(b, row).name, row->headline ? "  (main)" : "");
}

static exit_status run_rows(bench *b)
{
    exit_status worst = STATUS_SUCCESS;
    bool is_first = true;

    b->device = zkiln_device_describe(b->work->device);
    b->name_width = widest_picked_name(b);
    if (b->name_width == 0) {
        report_no_match(b);
        return STATUS_ERROR;
    }

    print_start(b);
    for (const bench_row *row = bench_next_row(NULL); row && output_flush() && !job_interrupted();
         row = bench_next_row(row)) {
        if (!is_picked(b, row))
            continue;
        const exit_status status = run_row(b, row, is_first);
        worst = status > worst ? status : worst;
        is_first = false;
    }
    if (b->json)
        printf("\n  ]\n}\n");
    if (!job_interrupted())
        return worst;
    report("interrupted");
    return STATUS_ERROR;
}

static exit_status run(const arguments *given, job *work)
{
    bench b = {.work = work, .json = given->options[JSON].text != NULL};

    if (!filter_compile(&b.picker, given->operand))
        return STATUS_ERROR;

    const exit_status status = job_open(work, given->device) ? run_rows(&b) : STATUS_ERROR;
    filter_release(&b.picker);
    return status;
}

const command bench_command = {
    .name = "bench",
    .summary = "time the workloads, and check their results",
    .details = "Times the workloads at sizes that suit the device, checks every timed result, and "
               "prints the median time and the rate. PATTERN, an extended regular expression, "
               "picks rows by name; the pattern \"main\" picks the headline rows.",
    .example = "zkiln bench 'msm bn254|pow' --json",
    .options = {[JSON] = JSON_OPTION},
    .operand_name = "PATTERN",
    .run = run,
};
