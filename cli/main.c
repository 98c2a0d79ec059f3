/* The zkiln program: a client of the public API. To add a command, describe it in a file of its own
 * (see command.h) and list it below. */
#include "program.h"

static const command *const commands[] = {
    &devices_command,  &pow_command,      &scan_command,  &msm_command,
    &poseidon_command, &merkle_command,   &grind_command, &ntt_command,
    &kzg_command,      &selftest_command, &bench_command, &help_command,
};

const program this_program = {
    .name = "zkiln",
    .summary = "GPU kernels for zero-knowledge provers.",
    .example = "zkiln bench main",
    .commands = commands,
    .command_count = COUNT_OF(commands),
};

int main(int argc, char **argv)
{
    return (int)program_run(argc, argv);
}
