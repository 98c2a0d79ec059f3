/* Which operation fails, and what went wrong unseen. */
#include "faulty.h"

#include <stdatomic.h>
#include <stddef.h>

/* Relaxed, so that the counting does not order the threads and hide their races. */
static _Atomic fault_kind armed_kind = FAULT_KIND_COUNT;
static _Atomic int64_t countdown;
static _Atomic(const char *) violation;

const char *fault_name(fault_kind kind)
{
    static const char *const names[FAULT_KIND_COUNT] = {
        "host allocation", "allocation", "pinning",  "new queue", "load", "copy", "fill",
        "launch",          "wait",       "operation"};

    return names[kind];
}

void fault_arm(fault_kind kind, uint64_t n)
{
    countdown = (int64_t)n;
    armed_kind = kind;
}

bool fault_disarm(void)
{
    armed_kind = FAULT_KIND_COUNT;
    return countdown <= 0;
}

bool fault_strikes(fault_kind kind)
{
    return atomic_load_explicit(&armed_kind, memory_order_relaxed) == kind &&
           atomic_fetch_sub_explicit(&countdown, 1, memory_order_relaxed) == 1;
}

void record_violation(const char *what)
{
    violation = what;
}

const char *take_violation(void)
{
    return atomic_exchange(&violation, NULL);
}
