/* A program is a list of commands. This picks one, and runs it. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "command.h"

typedef struct program {
    const char *name;
    const char *summary;
    const char *example;
    const command *const *commands;
    size_t command_count;
} program;

/** Defined beside main. */
extern const program this_program;

extern const command help_command;

exit_status program_run(int argc, char **argv);

#endif
