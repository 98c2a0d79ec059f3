#include "json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

void json_print_member(const char *before, const char *key, const char *value)
{
    printf("%s\"%s\": \"", before, key);
    for (const unsigned char *byte = (const unsigned char *)value; *byte; byte++) {
        if (*byte == '"' || *byte == '\\')
            printf("\\%c", *byte);
        else /* A driver's text need not be UTF-8, so all beyond ASCII is escaped too. */
            printf(isprint(*byte) ? "%c" : "\\u%04x", *byte);
    }
    putchar('"');
}

const char *device_kind_name(const zkiln_device_info *info)
{
    return info->kind == ZKILN_DEVICE_GPU ? "gpu" : "cpu";
}

void json_print_device(const zkiln_device_info *info)
{
    json_print_member("{", "spec", info->spec);
    json_print_member(", ", "name", info->name);
    json_print_member(", ", "driver", info->driver);
    json_print_member(", ", "uuid", info->uuid);
    json_print_member(", ", "kind", device_kind_name(info));
    printf(", \"compute_units\": %" PRIu32 ", \"memory_bytes\": %" PRIu64
           ", \"max_buffer_bytes\": %" PRIu64 "}",
           info->compute_units, info->memory_bytes, info->max_buffer_bytes);
}
