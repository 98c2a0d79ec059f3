/* The processes that run a command together. In zkiln that is one, and solo.c does the work on its
 * device; in zkiln-mpi they are the ranks. All make the same calls here, in the same order, and
 * only the first one's output and messages are shown.
 *
 * A process that fails by itself just returns from the command. The others learn of it at their
 * next team_agree or team_open, so one of those must come between that and any other call here.
 */
#ifndef CLI_TEAM_H
#define CLI_TEAM_H

#include "command.h"

uint32_t team_size(void);
bool team_leads(void); /* whether this is the first */

/** team_agree, on having the same arguments. Only the devices may differ. `which` is NULL for
 *  a request that only prints, such as that for help. */
bool team_compare(const command *which, const arguments *given);

/** The items, of `count`, that are this process's to read and to work on. */
zkiln_range team_share(uint64_t count);

/** Whether all have succeeded so far. */
bool team_agree(bool succeeded);

/** job_open, for all or none. */
bool team_open(job *work, const char *spec);

/** Whether any has had a Ctrl-C. */
bool team_interrupted(void);

/* These are the library's functions, with one result for all. */
zkiln_status team_pow(job *work, uint64_t *nonce, const uint8_t *seed, uint32_t bits,
                      zkiln_range *range);
zkiln_status team_scan(job *work, uint32_t *hits, uint64_t capacity, uint64_t *count,
                       const zkiln_scan_work *wanted, zkiln_range *range);
/** Takes this process's share of the terms. */
zkiln_status team_msm(job *work, zkiln_group group, zkiln_view sum, zkiln_view bases,
                      zkiln_view scalars);
/** Takes the whole matrix, which is row-major, and whose view gives its stride. */
zkiln_status team_merkle_root(job *work, zkiln_view root, const zkiln_merkle_params *params,
                              const zkiln_matrix *matrix);

#endif
