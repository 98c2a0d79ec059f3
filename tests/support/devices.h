/* Which devices the tests run on. */
#ifndef TESTS_SUPPORT_DEVICES_H
#define TESTS_SUPPORT_DEVICES_H

#include <stddef.h>

enum { MAX_DEVICES = 32, MAX_SPEC_BYTES = 64 };

typedef struct device_specs {
    size_t count;
    char specs[MAX_DEVICES][MAX_SPEC_BYTES];
} device_specs;

/* ZKILN_DEVICE, or NULL when it is unset or empty. */
const char *requested_device(void);

/* The requested device if there is one, and otherwise every device present. When that leaves none,
 * it prints each backend's reason. */
device_specs devices_to_test(void);

#endif
