/* A command describes its arguments as data; the parser and the help both work from that. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "job.h"
#include "names.h"
#include "number.h"
#include "report.h"

enum { MAX_OPTIONS = 8 };

typedef struct option_spec {
    const char *name;
    const char *value_name; /* NULL for an option that takes no value */
    const char *help;
    bool required;
    const char *fallback; /* the value when the option is absent, or NULL */
    name_list *choices;   /* the only valid values, or NULL */
} option_spec;

typedef struct option_value {
    const char *name;
    const char *text; /* NULL when absent; "" for a present option that takes no value */
    uint32_t choice;  /* the number of `text` among the choices; 0 when absent */
} option_value;

typedef struct arguments {
    option_value options[MAX_OPTIONS]; /* in the order of the command's options */
    uint32_t action;                   /* its number among the command's; 0 if it has none */
    const char *operand;               /* NULL when absent */
    const char *device;                /* NULL for the default */
    bool help;                         /* when set, the rest is not filled */
} arguments;

typedef struct command {
    const char *name;
    const char *summary;
    const char *details;
    const char *example;
    option_spec options[MAX_OPTIONS]; /* up to the first without a name */
    name_list *actions;       /* NULL, or the words of which one must come before the operand */
    const char *operand_name; /* NULL if the command takes no operand */
    bool operand_required;
    /* Checks all input, and only then opens the job. The caller closes it. */
    exit_status (*run)(const arguments *given, job *work);
} command;

extern const command bench_command, devices_command, grind_command, kzg_command, merkle_command,
    msm_command, ntt_command, poseidon_command, pow_command, scan_command, selftest_command;

/** Lists the command's options and then those that every command has; NULL past the last. */
const option_spec *command_option(const command *which, size_t index);

/** Parses the words after argv[0], which is the command's name. */
bool arguments_parse(arguments *given, const command *which, int argc, char **argv);

/* Each of these converts an option that is present. */
bool option_integer(const option_value *option, uint128 most, uint128 *value);
bool option_wide_integer(const option_value *option, uint8_t *value, size_t bytes);
bool option_hex_bytes(const option_value *option, uint8_t *bytes, size_t count);

void command_print_help(const command *which);

#endif
