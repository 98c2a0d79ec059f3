/* Where the MSM's cost model changes its mind on test_device. No public call tells that. */
#ifndef TESTS_FAULTS_MSM_PLANS_H
#define TESTS_FAULTS_MSM_PLANS_H

#include <zkiln.h>

/* A size in (after, limit] whose method, window or pairs are not those of the size before it, for
 * 32-byte scalars and bases in buffers; 0 if none is found. */
uint64_t next_change_of_plan(zkiln_group group, uint32_t flags, uint64_t after, uint64_t limit);

#endif
