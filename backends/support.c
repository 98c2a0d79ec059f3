#include "backends/support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

bool zk_driver_open(zk_outcome *outcome, const char *library, void *functions,
                    const char *const *names, size_t count)
{
    /* Drivers start threads and register exit handlers, so they are never unloaded. */
    void *driver = dlopen(library, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!driver)
        return zk_fail(outcome, ZKILN_ERR_NO_DEVICE, "no driver (%s)", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(driver, names[i]);
        if (!function)
            zk_record(outcome, ZKILN_ERR_NO_DEVICE, "%s is too old: it lacks %s", library,
                      names[i]);
        memcpy((char *)functions + i * sizeof function, &function, sizeof function);
    }
    dlclose(driver);
    return zk_ok(outcome);
}

const char *zk_embedded_find(const zk_embedded_file *files, const char *folder, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", name);
    while (files->name && strcmp(files->name, path) != 0)
        files++;
    return files->contents;
}

void zk_format_uuid(zkiln_device_info *info, const unsigned char bytes[16])
{
    char *next = info->uuid;
    for (int i = 0; i < 16; i++)
        next += sprintf(next, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x", bytes[i]);
}
