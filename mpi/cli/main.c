/* The zkiln-mpi program: commands of zkiln, with the ranks of mpirun as their team. */
#include <stdlib.h>

#include "../../cli/program.h"
#include "ranks.h"

static const command *const commands[] = {&pow_command,    &scan_command,          &msm_command,
                                          &merkle_command, &cluster_bench_command, &help_command};

const program this_program = {
    .name = "zkiln-mpi",
    .summary = "The commands of zkiln on a cluster.\n\n"
               "Start it with mpirun, with a rank for each card. --device names the cards from\n"
               "which the ranks of a machine take one each.",
    .example = "mpirun -n 2 zkiln-mpi bench",
    .commands = commands,
    .command_count = COUNT_OF(commands),
};

int main(int argc, char **argv)
{
    /* Without a launcher, MPI starts a daemon, which the help should not need. */
    const bool ready = !getenv("PMIX_RANK") || team_agree(ranks_start());

    input_opener = ranks_open_input;
    const exit_status status = ready ? program_run(argc, argv) : STATUS_ERROR;
    ranks_finish();
    return (int)status;
}
