/* The checks of `zkiln selftest`. Each file holds one topic, and runs each of its checks as
 *
 *     if (check_begin(checks, "its name"))
 *         check_end(checks, the_check(&checks->current, ...));
 */
#ifndef CLI_SELFTEST_H
#define CLI_SELFTEST_H

#include "../trial/filter.h"
#include "../trial/trial.h"

typedef struct suite {
    const job *work;
    filter picker;
    trial current;
    char name[96];
    unsigned passed, failed;
} suite;

/** False when the check is not to run. */
bool check_begin(suite *checks, const char *format, ...) PRINTF_LIKE(2);
void check_end(suite *checks, bool passed);

void selftest_fields(suite *checks);
void selftest_blake2s(suite *checks);
void selftest_poseidon(suite *checks);
void selftest_poseidon2(suite *checks);
void selftest_trees(suite *checks);
void selftest_ntt(suite *checks);
void selftest_polynomials(suite *checks);
void selftest_challengers(suite *checks);
void selftest_searches(suite *checks);

/* These run for each group, whose name is such as "bn254 g2". */
void selftest_points(suite *checks, zkiln_group group, const char *group_name);
void selftest_forms(suite *checks, zkiln_group group, const char *group_name);
void selftest_msm(suite *checks, zkiln_group group, const char *group_name);

#endif
