/* Statuses and their details. */
#ifndef ZKILN_STATUS_H
#define ZKILN_STATUS_H

#include <stdint.h>

#ifdef __cplusplus
#define ZKILN_API extern "C" __attribute__((visibility("default")))
#else
#define ZKILN_API __attribute__((visibility("default")))
#endif

typedef enum zkiln_status {
    ZKILN_OK = 0,
    ZKILN_NOT_FOUND = 1,     /* a search covered its range and found nothing */
    ZKILN_MORE = 2,          /* the result array is full; call again for the rest */
    ZKILN_CANCELLED = 3,     /* the cancel token was raised */
    ZKILN_ERR_ARGUMENT = 4,  /* the call is malformed, or past a limit; nothing was done */
    ZKILN_ERR_DATA = 5,      /* an input item is invalid; the error holds its index */
    ZKILN_ERR_MEMORY = 6,    /* out of host or device memory; the device stays usable */
    ZKILN_ERR_NO_DEVICE = 7, /* the device or its driver is not there */
    ZKILN_ERR_DEVICE = 8     /* the driver failed, or the device gave a wrong answer */
} zkiln_status;

/** Filled whenever a call returns anything but ZKILN_OK, and untouched otherwise. */
typedef struct zkiln_error {
    uint64_t index;    /* with ZKILN_ERR_DATA, the first bad item; otherwise 0 */
    char message[504]; /* one terminated line that names the argument or the limit */
} zkiln_error;

/** The status in a few words, such as "out of memory". Never NULL. */
ZKILN_API const char *zkiln_status_name(zkiln_status status);

/** The library's version, as "MAJOR.MINOR.PATCH". */
ZKILN_API const char *zkiln_version(void);

#endif
