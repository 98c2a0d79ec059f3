#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "../command.h"
#include "../json.h"

enum { JSON };

typedef struct backend {
    const char *name;
    zkiln_device_info *devices;
    uint32_t count;
    zkiln_error reason; /* why the count is 0 */
} backend;

static void print_device(const zkiln_device_info *info)
{
    printf("%-10s%s (%s, %" PRIu32 " compute units, %.1f GiB)\n%10s%s%s%s\n", info->spec,
           info->name, device_kind_name(info), info->compute_units,
           (double)info->memory_bytes / (1 << 30), "", info->driver, *info->uuid ? ", UUID " : "",
           info->uuid);
}

static void print_text(const backend *backends, size_t count)
{
    for (const backend *each = backends; each < backends + count; each++) {
        for (uint32_t i = 0; i < each->count; i++)
            print_device(&each->devices[i]);
        if (each->count == 0)
            printf("%-10sunavailable: %s\n", each->name, each->reason.message);
    }
}

static void print_json(const backend *backends, size_t count)
{
    const char *separator = "";

    printf("{\n  \"devices\": [");
    for (const backend *each = backends; each < backends + count; each++) {
        for (uint32_t i = 0; i < each->count; i++, separator = ",") {
            printf("%s\n    ", separator);
            json_print_device(&each->devices[i]);
        }
    }
    printf("\n  ],\n  \"unavailable\": [");
    separator = "\n    {";
    for (const backend *each = backends; each < backends + count; each++) {
        if (each->count > 0)
            continue;
        json_print_member(separator, "backend", each->name);
        json_print_member(", ", "reason", each->reason.message);
        putchar('}');
        separator = ",\n    {";
    }
    printf("\n  ]\n}\n");
}

/* False only when memory runs out: a backend without devices is a result. */
static bool list_backend(backend *listed, const char *name)
{
    uint32_t present = 0;

    listed->name = name;
    if (zkiln_device_list(name, NULL, 0, &present, &listed->reason) != ZKILN_OK)
        return true;
    listed->devices = calloc(present, sizeof *listed->devices);
    if (!listed->devices)
        return false;

    const uint32_t capacity = present;
    if (zkiln_device_list(name, listed->devices, capacity, &present, &listed->reason) == ZKILN_OK)
        listed->count = present < capacity ? present : capacity;
    return true;
}

typedef void printer(const backend *backends, size_t count);

static bool print_all_devices(printer *print)
{
    uint32_t count = 1;

    while (zkiln_backend_name(count))
        count++;

    backend *backends = calloc(count, sizeof *backends);
    bool listed = backends != NULL;
    for (uint32_t i = 0; listed && i < count; i++)
        listed = list_backend(&backends[i], zkiln_backend_name(i));
    if (listed)
        print(backends, count);
    else
        report("out of memory for the list of devices");

    for (uint32_t i = 0; backends && i < count; i++)
        free(backends[i].devices);
    free(backends);
    return listed;
}

static exit_status run(const arguments *given, job *work)
{
    printer *print = given->options[JSON].text ? print_json : print_text;

    if (!given->device)
        return print_all_devices(print) ? STATUS_SUCCESS : STATUS_ERROR;
    if (!job_open(work, given->device))
        return STATUS_ERROR;

    zkiln_member members[ZKILN_MAX_MEMBERS];
    zkiln_device_info infos[ZKILN_MAX_MEMBERS];
    const uint32_t count = zkiln_device_members(work->device, members, ZKILN_MAX_MEMBERS);
    for (uint32_t i = 0; i < count; i++)
        infos[i] = members[i].info;
    print(&(backend){.devices = infos, .count = count}, 1);
    return STATUS_SUCCESS;
}

const command devices_command = {
    .name = "devices",
    .summary = "list the devices",
    .details = "Prints each device, and why a backend is unavailable. With --device, it opens that "
               "device or group, and prints only that.",
    .example = "zkiln devices --json",
    .options = {[JSON] = JSON_OPTION},
    .run = run,
};
