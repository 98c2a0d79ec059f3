/* Device strings, with two backends that only list their devices. */
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "fuzz.h"
#include "src/runtime/members.h"

#define UUID_START "0123abcd-0000-0000-0000-0000000000"

enum { DEVICES = 3, MALFORMED = -2, ABSENT = -1 };

/* The devices of both backends are numbered together, and the UUID ends in that number. */
static bool list_from(int first, zkiln_device_info *infos, uint32_t *count)
{
    *count = DEVICES;
    for (int i = 0; i < DEVICES; i++) {
        infos[i].kind = ZKILN_DEVICE_GPU;
        snprintf(infos[i].uuid, sizeof infos[i].uuid, UUID_START "%02d", first + i);
    }
    return true;
}

static bool list_cuda(zk_outcome *outcome, zkiln_device_info *infos, uint32_t *count)
{
    (void)outcome;
    return list_from(0, infos, count);
}

static bool list_opencl(zk_outcome *outcome, zkiln_device_info *infos, uint32_t *count)
{
    (void)outcome;
    return list_from(DEVICES, infos, count);
}

const zk_backend zk_cuda_backend = {.list = list_cuda};
const zk_backend zk_opencl_backend = {.list = list_opencl};

typedef struct device_list {
    int numbers[ZKILN_MAX_MEMBERS];
    uint32_t count;
} device_list;

static zkiln_device devices[2 * DEVICES];
static device_list opened;
static uint32_t closed, joined;

zkiln_device *zk_device_create(zk_outcome *outcome, const zk_backend *backend, uint32_t index,
                               const zkiln_device_info *info, uint64_t memory_budget)
{
    (void)outcome, (void)memory_budget;
    assert(index < DEVICES && opened.count < ZKILN_MAX_MEMBERS);

    const int number = (backend == &zk_cuda_backend ? 0 : DEVICES) + (int)index;
    opened.numbers[opened.count++] = number;
    devices[number].info = *info;
    return &devices[number];
}

void zkiln_device_close(zkiln_device *device)
{
    closed += device != NULL;
}

bool zk_members_join(zk_outcome *outcome, zkiln_device *const *members, uint32_t count,
                     const zkiln_device_options *options)
{
    (void)outcome, (void)members, (void)options;
    joined = count;
    return true;
}

static bool is_well_formed(const char *spec)
{
    static regex_t grammar;

    if (grammar.re_nsub == 0)
        regcomp(&grammar,
                "^((cuda|opencl)(:[0-9]+)?|(gpu-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$",
                REG_EXTENDED | REG_ICASE);
    return regexec(&grammar, spec, 0, NULL, 0) == 0;
}

static int meant_device(const char *spec)
{
    if (!is_well_formed(spec))
        return MALFORMED;

    const size_t length = strlen(spec);
    const int last = spec[length - 1] - '0';
    if (strchr(spec, '-')) {
        const bool near = strncasecmp(spec + length - 36, UUID_START "0", 35) == 0;
        return near && last < 2 * DEVICES ? last : ABSENT;
    }
    const int first = strncasecmp(spec, "cuda", 4) == 0 ? 0 : DEVICES;
    const char *colon = strchr(spec, ':');
    if (!colon)
        return first;
    return strlen(colon + 1 + strspn(colon + 1, "0")) <= 1 && last < DEVICES ? first + last
                                                                             : ABSENT;
}

static zkiln_status add_meant(device_list *meant, int number)
{
    if (meant->count == ZKILN_MAX_MEMBERS || number == MALFORMED)
        return ZKILN_ERR_ARGUMENT;
    if (number == ABSENT)
        return ZKILN_ERR_NO_DEVICE;
    meant->numbers[meant->count++] = number;
    return ZKILN_OK;
}

/* It cuts the list up. */
static zkiln_status read_list(device_list *meant, char *list)
{
    zkiln_status status = ZKILN_OK;

    for (char *spec = list, *end = NULL; status == ZKILN_OK && spec; spec = end ? end + 1 : NULL) {
        end = strchr(spec, ',');
        if (end)
            *end = '\0';
        if (strcasecmp(spec, "all") != 0)
            status = add_meant(meant, meant_device(spec));
        for (int number = 0; number < 2 * DEVICES && strcasecmp(spec, "all") == 0; number++)
            status = add_meant(meant, number);
    }
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *spec = strndup((const char *)data, size);

    opened = (device_list){0};
    closed = joined = 0;
    if (*spec) {
        zkiln_device *device;
        zkiln_error error;
        device_list meant = {0};
        const zkiln_status status = zkiln_device_open(&device, spec, NULL, &error);

        assert(status == read_list(&meant, spec) && memcmp(&opened, &meant, sizeof meant) == 0);
        assert(device == (status == ZKILN_OK ? &devices[meant.numbers[0]] : NULL));
        assert(closed == (device ? 0 : meant.count));
        assert(joined == (device && meant.count > 1 ? meant.count : 0));
        assert(device || (*error.message && !strpbrk(error.message, "\n\r\x1b")));
    }
    free(spec);
    return 0;
}
