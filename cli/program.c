#include "program.h"

#include <signal.h>
#include <stdio.h>
#include <strings.h>

#include "team.h"

static exit_status run_help(const arguments *given, job *work);

const command help_command = {
    .name = "help",
    .summary = "describe the program or a command",
    .details = "Lists the commands, or describes one of them.",
    .example = "zkiln help msm",
    .operand_name = "COMMAND",
    .run = run_help,
};

static const char *command_name(uint32_t number)
{
    return number <= this_program.command_count ? this_program.commands[number - 1]->name : NULL;
}

static const command *choose_command(const char *name)
{
    const uint32_t number = names_choose(command_name, "command", name);

    return number ? this_program.commands[number - 1] : NULL;
}

static void print_overview(FILE *stream)
{
    const command *const *commands = this_program.commands;

    fprintf(stream,
            "Usage: %s COMMAND [ARGUMENTS]\n"
            "       %s --version\n\n%s\n\nCommands:\n",
            this_program.name, this_program.name, this_program.summary);
    for (size_t i = 0; i < this_program.command_count; i++)
        fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    fprintf(stream,
            "\nEvery command takes --device SPEC and --help. A number file holds integers,\n"
            "decimal or hex with 0x, between white space, commas or semicolons; # starts a\n"
            "comment, and the file - is standard input. The exit status is 0 for success,\n"
            "1 when a search finds nothing or a check fails, and 2 for any error.\n\n"
            "Example:\n  %s\n",
            this_program.example);
}

static exit_status run_help(const arguments *given, job *work)
{
    (void)work;
    if (!given->operand) {
        print_overview(stdout);
        return STATUS_SUCCESS;
    }
    const command *which = choose_command(given->operand);
    if (!which)
        return STATUS_ERROR;
    command_print_help(which);
    return STATUS_SUCCESS;
}

static exit_status dispatch(int argc, char **argv, job *work)
{
    arguments given = {0};

    if (argc < 1) {
        if (team_leads())
            print_overview(stderr);
        return STATUS_ERROR;
    }
    if (strcasecmp(argv[0], "--version") == 0) {
        if (!team_compare(NULL, &given))
            return STATUS_ERROR;
        printf("%s %s\n", this_program.name, zkiln_version());
        return STATUS_SUCCESS;
    }

    const bool asks_help = strcasecmp(argv[0], "--help") == 0 || strcasecmp(argv[0], "-h") == 0;
    const command *which = asks_help ? &help_command : choose_command(argv[0]);
    if (!which || !arguments_parse(&given, which, argc, argv) ||
        !team_compare(given.help || which == &help_command ? NULL : which, &given))
        return STATUS_ERROR;
    if (given.help) {
        command_print_help(which);
        return STATUS_SUCCESS;
    }
    return which->run(&given, work);
}

exit_status program_run(int argc, char **argv)
{
    job work = {0};

    /* A closed pipe is then a failed write like any other, and the device still gets wiped. */
    signal(SIGPIPE, SIG_IGN);

    const exit_status status = dispatch(argc - 1, argv + 1, &work);
    const bool written = output_flush();
    job_close(&work);
    return team_agree(written && status != STATUS_ERROR) ? status : STATUS_ERROR;
}
