#include "src/runtime/outcome.h"

#include "config.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *zkiln_version(void)
{
    return PACKAGE_VERSION;
}

const char *zkiln_status_name(zkiln_status status)
{
    static const char *const names[] = {
        [ZKILN_OK] = "success",
        [ZKILN_NOT_FOUND] = "nothing found",
        [ZKILN_MORE] = "more results remain",
        [ZKILN_CANCELLED] = "cancelled",
        [ZKILN_ERR_ARGUMENT] = "bad argument",
        [ZKILN_ERR_DATA] = "bad input data",
        [ZKILN_ERR_MEMORY] = "out of memory",
        [ZKILN_ERR_NO_DEVICE] = "no such device",
        [ZKILN_ERR_DEVICE] = "device failure",
    };
    return (size_t)status < ZK_COUNT(names) ? names[status] : "unknown status";
}

void zk_record(zk_outcome *outcome, zkiln_status status, const char *format, ...)
{
    if (!zk_ok(outcome))
        return;
    outcome->status = status;
    outcome->details.index = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->details.message, sizeof outcome->details.message, format, arguments);
    va_end(arguments);

    /* A message may quote the caller or a driver, and must stay one harmless line. */
    for (char *c = outcome->details.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = ' ';
}

void zk_record_loss(zk_outcome *outcome, const char *format, ...)
{
    char cause[sizeof outcome->details.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    zk_record(outcome, ZKILN_ERR_DEVICE, "the device is lost: %s", cause);
    outcome->lost = true;
}

void zk_adopt(zk_outcome *outcome, const zk_outcome *other)
{
    if (zk_ok(outcome) && !zk_ok(other)) {
        outcome->status = other->status;
        outcome->details = other->details;
    }
    outcome->lost |= other->lost;
}

bool zk_require_zeros(zk_outcome *outcome, const void *reserved, size_t bytes, const char *name)
{
    for (size_t i = 0; i < bytes; i++)
        if (((const unsigned char *)reserved)[i] != 0)
            return zk_refuse(outcome, "%s: the reserved words must be zero", name);
    return true;
}

void *zk_allocate(zk_outcome *outcome, size_t count, size_t size)
{
    void *memory = calloc(zk_larger(count, 1), zk_larger(size, 1));
    if (!memory)
        zk_record(outcome, ZKILN_ERR_MEMORY, "the host has no room for %zu x %zu bytes", count,
                  size);
    return memory;
}

zkiln_status zk_conclude(const zk_outcome *outcome, zkiln_error *error)
{
    if (error && !zk_ok(outcome))
        *error = outcome->details;
    return outcome->status;
}
