/* What both backends need: their driver, and the files that the build embedded for them. */
#ifndef ZK_BACKENDS_SUPPORT_H
#define ZK_BACKENDS_SUPPORT_H

#include "backends/backend.h"

/* Expands its argument first, since cuda.h renames functions to their current versions. */
#define ZK_SYMBOL_NAME_EXPANDED(name) #name,
#define ZK_SYMBOL_NAME(name) ZK_SYMBOL_NAME_EXPANDED(name)
#define ZK_SYMBOL_POINTER(name) __typeof__(name) *(name);

/* Opens a driver for the life of the process, and fills a struct of `count` function pointers. */
bool zk_driver_open(zk_outcome *outcome, const char *library, void *functions,
                    const char *const *names, size_t count);

/* tools/embed.sh makes a list of these, which ends with a NULL name. */
typedef struct {
    const char *name;
    const char *contents; /* aligned to 16 bytes, and followed by a zero */
} zk_embedded_file;

/* The contents of the file whose name is these parts, or NULL. */
const char *zk_embedded_find(const zk_embedded_file *files, const char *folder, const char *name);

void zk_format_uuid(zkiln_device_info *info, const unsigned char bytes[16]);

#endif
