/* What the files of zkiln-mpi share, beyond cli/team.h. */
#ifndef MPI_CLI_RANKS_H
#define MPI_CLI_RANKS_H

#include <zkiln-mpi.h>

#include "../../cli/input.h"
#include "../../cli/team.h"

/** Starts MPI. From then on, only rank 0 prints. A command that works starts it if main has not. */
bool ranks_start(void);
void ranks_finish(void);

/** An input_opener that gives every rank the same bytes. */
bool ranks_open_input(input *file, const char *path);

extern const command cluster_bench_command;

#endif
