#include "devices.h"

#include <stdio.h>
#include <stdlib.h>
#include <zkiln.h>

const char *requested_device(void)
{
    const char *spec = getenv("ZKILN_DEVICE");

    return spec != NULL && spec[0] != '\0' ? spec : NULL;
}

static void add_spec(device_specs *list, const char *spec)
{
    if (list->count < MAX_DEVICES)
        snprintf(list->specs[list->count++], MAX_SPEC_BYTES, "%.*s", MAX_SPEC_BYTES - 1, spec);
}

static void add_every_device(device_specs *list, FILE *reasons)
{
    const char *backend;

    for (uint32_t i = 0; (backend = zkiln_backend_name(i)) != NULL; i++) {
        zkiln_device_info infos[MAX_DEVICES];
        zkiln_error error;
        uint32_t count;

        if (zkiln_device_list(backend, infos, MAX_DEVICES, &count, &error) == ZKILN_OK) {
            for (uint32_t j = 0; j < count && j < MAX_DEVICES; j++)
                add_spec(list, infos[j].spec);
        } else if (reasons != NULL) {
            fprintf(reasons, "no %s device: %s\n", backend, error.message);
        }
    }
}

device_specs devices_to_test(void)
{
    const char *requested = requested_device();
    device_specs list = {0};

    if (requested != NULL)
        add_spec(&list, requested);
    else
        add_every_device(&list, NULL);
    if (list.count == 0)
        add_every_device(&list, stderr);
    return list;
}
