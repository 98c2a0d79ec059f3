/* A group of handles on the device under test, whose members can each be slowed or made to fail. */
#ifndef TESTS_FAULTS_GROUP_RIG_H
#define TESTS_FAULTS_GROUP_RIG_H

#include "tests/suites/harness.h"

typedef enum mishap {
    NO_MISHAP,
    SLOWNESS,     /* every launch takes some milliseconds more */
    WRONG_ANSWER, /* of a search for the smallest candidate, which then takes any */
    NO_MEMORY,
    FAILED_LAUNCH,
    LOSS,
} mishap;

/* What the group's failure handler was told since the last call of `plant`. */
typedef struct failure_log {
    unsigned count;
    uint32_t member;
    zkiln_status status;
    bool misreported; /* on another thread, or without the driver's message */
} failure_log;

extern failure_log told;

/* Opens a group, which the scope closes, and makes it test_device. */
void use_group(unsigned members, uint64_t memory_budget);
void use_listed_group(const char *list, uint64_t memory_budget);

/* Brings a mishap on a member, from its n-th launch on, counted from 1. */
void plant(uint32_t member, mishap what, unsigned n);
/* Whether it has come to that. */
bool has_struck(uint32_t member);
/* Plants SLOWNESS, with this much more delay for each launch. */
void slow_down(uint32_t member, double seconds);

/* Undoes all mishaps, and makes the group forget its members' speeds and counts. */
void reset_group(void);

zkiln_member member_state(uint32_t member);

#endif
