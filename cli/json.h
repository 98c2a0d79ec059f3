/* The pieces of JSON output that need more than printf. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <zkiln.h>

#define JSON_OPTION                                                                                \
    {                                                                                              \
        .name = "json", .help = "print JSON"                                                       \
    }

/** Prints `before` as it is, then "key": "value". */
void json_print_member(const char *before, const char *key, const char *value);

/** Prints a device as an object on one line. */
void json_print_device(const zkiln_device_info *info);

/** "gpu" or "cpu". */
const char *device_kind_name(const zkiln_device_info *info);

#endif
