/* Listing devices, and choosing them by a string. */
#include "config.h"
#include "src/runtime/members.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REASON_BYTES = sizeof(zkiln_error) };

/* In order of preference. */
static const struct backend_entry {
    const char *name;
    const zk_backend *backend; /* NULL if it was not built */
} backends[] = {
#ifdef ZK_WITH_CUDA
    {"cuda", &zk_cuda_backend},
#else
    {"cuda", NULL},
#endif
#ifdef ZK_WITH_OPENCL
    {"opencl", &zk_opencl_backend},
#else
    {"opencl", NULL},
#endif
};

/* A parsed spec. With nothing set, it asks for the best device present. */
typedef struct {
    const struct backend_entry *entry;
    const char *index; /* decimal digits */
    const char *uuid;
} device_request;

const char *zkiln_backend_name(uint32_t index)
{
    return index < ZK_COUNT(backends) ? backends[index].name : NULL;
}

static const struct backend_entry *backend_named(const char *name, size_t length)
{
    for (size_t i = 0; i < ZK_COUNT(backends); i++)
        if (strlen(backends[i].name) == length && strncasecmp(backends[i].name, name, length) == 0)
            return &backends[i];
    return NULL;
}

/* The devices of a backend, for the caller to free; NULL if there are none. */
static zkiln_device_info *list_devices(zk_outcome *outcome, const struct backend_entry *entry,
                                       uint32_t *count)
{
    *count = 0;
    if (!entry->backend) {
        zk_record(outcome, ZKILN_ERR_NO_DEVICE, "this build of zkiln has no %s backend",
                  entry->name);
        return NULL;
    }
    zkiln_device_info *infos = zk_allocate(outcome, ZK_MAX_DEVICES, sizeof *infos);
    if (!infos || !entry->backend->list(outcome, infos, count)) {
        *count = 0;
        free(infos);
        return NULL;
    }
    for (uint32_t i = 0; i < *count; i++)
        snprintf(infos[i].spec, sizeof infos[i].spec, "%s:%" PRIu32, entry->name, i);
    return infos;
}

zkiln_status zkiln_device_list(const char *backend, zkiln_device_info *infos, uint32_t capacity,
                               uint32_t *count, zkiln_error *error)
{
    zk_outcome outcome = {0};
    if (!zk_require(&outcome, backend, "backend") || !zk_require(&outcome, count, "count") ||
        (capacity > 0 && !zk_require(&outcome, infos, "infos")))
        return zk_conclude(&outcome, error);

    *count = 0;
    const struct backend_entry *entry = backend_named(backend, strlen(backend));
    zkiln_device_info *all = entry ? list_devices(&outcome, entry, count) : NULL;
    if (!entry)
        zk_record(&outcome, ZKILN_ERR_ARGUMENT, "backend: \"%.80s\" is not cuda or opencl",
                  backend);
    for (uint32_t i = 0; all && i < zk_smaller(capacity, *count); i++)
        infos[i] = all[i];
    free(all);
    return zk_conclude(&outcome, error);
}

static bool is_uuid(const char *text)
{
    for (size_t i = 0; i < 36; i++)
        if (i == 8 || i == 13 || i == 18 || i == 23 ? text[i] != '-'
                                                    : !isxdigit((unsigned char)text[i]))
            return false;
    return text[36] == '\0';
}

static bool parse_spec(zk_outcome *outcome, device_request *request, const char *spec,
                       const char *source)
{
    const char *uuid = strncasecmp(spec, "GPU-", 4) == 0 ? spec + 4 : spec;
    if (is_uuid(uuid)) {
        request->uuid = uuid;
        return true;
    }
    const size_t length = strcspn(spec, ":");
    request->entry = backend_named(spec, length);
    request->index = spec[length] ? spec + length + 1 : NULL;
    const char *digits = request->index ? request->index : "0";
    return (request->entry && *digits && digits[strspn(digits, "0123456789")] == '\0') ||
           zk_refuse(outcome, "%s: \"%.80s\" is not cuda, cuda:N, opencl, opencl:N, a UUID or all",
                     source, spec);
}

static bool is_better(const zkiln_device_info *a, const zkiln_device_info *b)
{
    return a->kind != b->kind ? a->kind == ZKILN_DEVICE_GPU : a->compute_units > b->compute_units;
}

/* Opens the device of one backend that meets the request. */
static zkiln_device *open_from(zk_outcome *outcome, const struct backend_entry *entry,
                               const device_request *request, uint64_t memory_budget)
{
    uint32_t count;
    zkiln_device_info *infos = list_devices(outcome, entry, &count);
    if (!infos)
        return NULL;
    unsigned long chosen = request->index ? strtoul(request->index, NULL, 10) : count;
    for (uint32_t i = 0; i < count && !request->index; i++)
        if (request->uuid ? strcasecmp(infos[i].uuid, request->uuid) == 0
                          : chosen == count || is_better(&infos[i], &infos[chosen]))
            chosen = i;

    zkiln_device *device = NULL;
    if (chosen < count)
        device = zk_device_create(outcome, entry->backend, (uint32_t)chosen, &infos[chosen],
                                  memory_budget);
    else
        zk_record(outcome, ZKILN_ERR_NO_DEVICE, "its %" PRIu32 " device%s not include it", count,
                  count == 1 ? " does" : "s do");
    free(infos);
    return device;
}

static void add_reason(char *reasons, const struct backend_entry *entry, const char *reason)
{
    const size_t used = strlen(reasons);
    snprintf(reasons + used, REASON_BYTES - used, "; %s: %.200s", entry->name, reason);
}

/* Tries each backend that the request allows, and gathers their reasons if none has the device. */
static zkiln_device *open_requested(zk_outcome *outcome, const device_request *request,
                                    const char *spec, uint64_t memory_budget)
{
    char reasons[REASON_BYTES] = "";
    for (const struct backend_entry *entry = backends; entry < backends + ZK_COUNT(backends);
         entry++) {
        if (request->entry && request->entry != entry)
            continue;
        zk_outcome attempt = {0};
        zkiln_device *device = open_from(&attempt, entry, request, memory_budget);
        if (attempt.status != ZKILN_ERR_NO_DEVICE) {
            *outcome = attempt;
            return device;
        }
        add_reason(reasons, entry, attempt.details.message);
    }
    zk_record(outcome, ZKILN_ERR_NO_DEVICE, "no device%s%.80s%s", *spec ? " " : "", spec, reasons);
    return NULL;
}

/* The devices that a spec has opened so far. */
typedef struct {
    zk_outcome outcome;
    uint64_t memory_budget;
    uint32_t count;
    zkiln_device *devices[ZKILN_MAX_MEMBERS];
} opening;

static void add_device(opening *o, const char *spec, const char *source)
{
    device_request request = {0};
    if (o->count == ZKILN_MAX_MEMBERS)
        zk_record(&o->outcome, ZKILN_ERR_ARGUMENT, "%s: a group has at most %d members", source,
                  ZKILN_MAX_MEMBERS);
    if (!zk_ok(&o->outcome) || !parse_spec(&o->outcome, &request, spec, source))
        return;
    o->devices[o->count] = open_requested(&o->outcome, &request, spec, o->memory_budget);
    o->count += zk_ok(&o->outcome);
}

/* Whether two backends show the same card. A driver that gives no UUID leaves only the name. */
static bool is_same_card(const zkiln_device_info *a, const zkiln_device_info *b)
{
    return *a->uuid && *b->uuid ? strcmp(a->uuid, b->uuid) == 0 : strcmp(a->name, b->name) == 0;
}

static void add_every_gpu(opening *o, const char *source)
{
    const uint32_t first = o->count;
    char reasons[REASON_BYTES] = "";
    for (size_t b = 0; b < ZK_COUNT(backends) && zk_ok(&o->outcome); b++) {
        const uint32_t end = o->count; /* of those from the backends before */
        zk_outcome attempt = {0};
        uint32_t count;
        zkiln_device_info *infos = list_devices(&attempt, &backends[b], &count);
        if (attempt.status != ZKILN_ERR_NO_DEVICE)
            zk_adopt(&o->outcome, &attempt);
        add_reason(reasons, &backends[b], infos ? "none is a GPU" : attempt.details.message);
        for (uint32_t i = 0; infos && i < count; i++) {
            bool wanted = infos[i].kind == ZKILN_DEVICE_GPU;
            for (uint32_t j = first; j < end; j++)
                wanted = wanted && !is_same_card(&infos[i], &o->devices[j]->info);
            if (wanted)
                add_device(o, infos[i].spec, source);
        }
        free(infos);
    }
    if (o->count == first)
        zk_record(&o->outcome, ZKILN_ERR_NO_DEVICE, "no device all%s", reasons);
}

static void add_list(opening *o, const char *list, const char *source)
{
    char *copy = zk_allocate(&o->outcome, strlen(list) + 1, 1);
    if (copy)
        memcpy(copy, list, strlen(list) + 1);
    for (char *rest = copy; rest && zk_ok(&o->outcome);) {
        const char *spec = strsep(&rest, ",");
        if (strcasecmp(spec, "all") == 0)
            add_every_gpu(o, source);
        else
            add_device(o, spec, source);
    }
    free(copy);
}

zkiln_status zkiln_device_open(zkiln_device **device, const char *spec,
                               const zkiln_device_options *options, zkiln_error *error)
{
    static const zkiln_device_options defaults = {0};
    options = options ? options : &defaults;
    opening o = {.memory_budget = options->memory_budget};
    zk_outcome *outcome = &o.outcome;
    if (!zk_require(outcome, device, "device"))
        return zk_conclude(outcome, error);
    *device = NULL;
    if (!zk_require_zeros(outcome, options->reserved, sizeof options->reserved, "options"))
        return zk_conclude(outcome, error);

    const char *source = "device";
    if (!spec || !*spec) {
        source = "ZKILN_DEVICE";
        spec = getenv(source);
    }
    if (spec && *spec)
        add_list(&o, spec, source);
    else
        o.devices[0] = open_requested(outcome, &(device_request){0}, "", o.memory_budget);

    if (zk_ok(outcome) && (o.count <= 1 || zk_members_join(outcome, o.devices, o.count, options)))
        *device = o.devices[0];
    for (uint32_t i = 0; i < o.count && !*device; i++)
        zkiln_device_close(o.devices[i]);
    return zk_conclude(outcome, error);
}
