/* How work in progress records its first failure. */
#ifndef ZK_RUNTIME_OUTCOME_H
#define ZK_RUNTIME_OUTCOME_H

#include "zkiln/status.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>

#define ZK_COUNT(array) (sizeof(array) / sizeof(__typeof__(*(array))))

/* Starts zeroed, which is ZKILN_OK. */
typedef struct {
    zkiln_status status;
    bool lost; /* the device is, whether or not that was the first failure */
    zkiln_error details;
} zk_outcome;

static inline bool zk_ok(const zk_outcome *outcome)
{
    return outcome->status == ZKILN_OK;
}

/* Records a status and its message, unless there is one already. */
__attribute__((format(printf, 3, 4))) void zk_record(zk_outcome *outcome, zkiln_status status,
                                                     const char *format, ...);

/* Records that the device is lost, and why. */
__attribute__((format(printf, 2, 3))) void zk_record_loss(zk_outcome *outcome, const char *format,
                                                          ...);

/* Records the failure of another outcome, if it has one. */
void zk_adopt(zk_outcome *outcome, const zk_outcome *other);

/* zk_record as an expression that is false, for `return condition || zk_fail(...)`. */
#define zk_fail(...) (zk_record(__VA_ARGS__), false)
#define zk_refuse(outcome, ...) zk_fail(outcome, ZKILN_ERR_ARGUMENT, __VA_ARGS__)

/* Refuses the argument `name` if it is NULL. */
#define zk_require(outcome, pointer, name)                                                         \
    ((pointer) != NULL || zk_refuse(outcome, "%s: must not be NULL", name))

/* Refuses the struct `name` unless its reserved words are zero. */
bool zk_require_zeros(zk_outcome *outcome, const void *reserved, size_t bytes, const char *name);

/* calloc, which records its failure. */
void *zk_allocate(zk_outcome *outcome, size_t count, size_t size);

/* Hands the outcome to the caller of a public function. */
zkiln_status zk_conclude(const zk_outcome *outcome, zkiln_error *error);

static inline uint64_t zk_smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t zk_larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t zk_divide_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

#endif
