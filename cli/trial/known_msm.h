/* MSMs whose answer is known without computing one. Base i is m[i] * G for a seeded 64-bit
 * multiplier, so the sum of k[i] * base i is (the sum of k[i] * m[i]) * G. */
#ifndef CLI_KNOWN_MSM_H
#define CLI_KNOWN_MSM_H

#include "bigint.h"
#include "trial.h"

typedef struct scalar {
    uint64_t words[SCALAR_BYTES / 8];
} scalar;

const zkiln_field_info *scalar_field_of(zkiln_group group);

/** Room for points in host memory. After a failure, its `data` is NULL. */
zkiln_view trial_points(trial *t, zkiln_group group, zkiln_form form, uint64_t count);

/** Computes scalars[i] * G. */
bool generator_multiples(trial *t, zkiln_group group, zkiln_view results, zkiln_view scalars);

/** Distinct multipliers, which the trial owns. */
uint64_t *known_msm_multipliers(trial *t, uint64_t count);

/** Fills a view with the bases of these multipliers. */
bool known_msm_bases(trial *t, zkiln_group group, zkiln_view bases, const uint64_t *multipliers);

/** Fills a view with the answers for sums.count vectors of `length` scalars. */
bool known_msm_answers(trial *t, zkiln_group group, zkiln_view sums, const uint64_t *multipliers,
                       const scalar *scalars, uint64_t length);

/** Compares sums in host memory, and then wipes them, so that the next run has to write them anew.
 */
bool known_msm_check(trial *t, zkiln_group group, zkiln_view sums, zkiln_view wanted);

#endif
