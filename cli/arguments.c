/* The parser of every command's arguments. */
#include <ctype.h>
#include <getopt.h>
#include <string.h>

#include "program.h"

enum { DEVICE, HELP, COMMON_OPTIONS };

static const option_spec common_options[COMMON_OPTIONS] = {
    [DEVICE] = {.name = "device",
                .value_name = "SPEC",
                .help = "cuda, cuda:1, opencl:0, a UUID, a list such as cuda:0,cuda:1, or all for "
                        "every GPU; by default ZKILN_DEVICE, and then the best device"},
    [HELP] = {.name = "help", .help = "print this help"},
};

/* What getopt_long returns: for an operand, and for option 0, past all short options. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

static size_t own_option_count(const command *which)
{
    size_t count = 0;

    while (count < MAX_OPTIONS && which->options[count].name)
        count++;
    return count;
}

const option_spec *command_option(const command *which, size_t index)
{
    const size_t own = own_option_count(which);

    if (index < own)
        return &which->options[index];
    return index - own < COMMON_OPTIONS ? &common_options[index - own] : NULL;
}

static void lower_option_name(char *word)
{
    if (strncmp(word, "--", 2) == 0)
        for (; *word && *word != '='; word++)
            *word = (char)tolower((unsigned char)*word);
}

static void report_bad_option(const command *which, const char *word)
{
    joined_names valid = {""};

    /* getopt_long names an option that it knows, but that has a value too few or too many. */
    if (optopt >= CODE_FIRST_OPTION) {
        const option_spec *spec = command_option(which, (size_t)optopt - CODE_FIRST_OPTION);
        report("--%s %s", spec->name, spec->value_name ? "needs a value" : "takes no value");
        return;
    }
    for (size_t i = 0; command_option(which, i); i++)
        names_append(&valid, "--", command_option(which, i)->name);
    report("unknown option %s for %s; choose from: %s", quote_string(word).text, which->name,
           valid.text);
}

static bool take_operand(arguments *given, const command *which, const char *word)
{
    if (which->actions && !given->action) {
        given->action = names_choose(which->actions, "action", word);
        return given->action != 0;
    }
    if (given->operand || !which->operand_name) {
        report("unexpected argument %s; see \"%s help %s\"", quote_string(word).text,
               this_program.name, which->name);
        return false;
    }
    given->operand = word;
    return true;
}

static bool take_words(arguments *given, const command *which, int argc, char **argv)
{
    struct option table[MAX_OPTIONS + COMMON_OPTIONS + 1] = {{0}};
    const size_t own = own_option_count(which);

    for (size_t i = 0; i < own + COMMON_OPTIONS; i++) {
        const option_spec *spec = command_option(which, i);
        table[i] = (struct option){.name = spec->name,
                                   .has_arg = spec->value_name ? required_argument : no_argument,
                                   .val = CODE_FIRST_OPTION + (int)i};
    }
    while (optind < argc && !given->help) {
        char *word = argv[optind];
        lower_option_name(word);

        /* "-" keeps the words in order, and ":" leaves the messages to us. */
        const int code = getopt_long(argc, argv, "-:h", table, NULL);
        const size_t index = (size_t)code - CODE_FIRST_OPTION;
        if (code == -1)
            break;
        if (code == CODE_OPERAND) {
            if (!take_operand(given, which, word))
                return false;
        } else if (code == 'h' || index == own + HELP) {
            given->help = true;
        } else if (index == own + DEVICE) {
            given->device = optarg;
        } else if (index < own) {
            given->options[index].text = optarg ? optarg : "";
        } else {
            report_bad_option(which, word);
            return false;
        }
    }
    /* The words after "--". */
    for (; optind < argc && !given->help; optind++)
        if (!take_operand(given, which, argv[optind]))
            return false;
    return true;
}

static bool resolve_option(option_value *option, const option_spec *spec, const command *which)
{
    option->name = spec->name;
    if (!option->text)
        option->text = spec->fallback;
    if (!option->text && spec->required) {
        if (spec->choices)
            report("%s needs --%s %s; choose from: %s", which->name, spec->name, spec->value_name,
                   names_join(spec->choices).text);
        else
            report("%s needs --%s %s; see \"%s help %s\"", which->name, spec->name,
                   spec->value_name, this_program.name, which->name);
        return false;
    }
    if (!option->text || !spec->choices)
        return true;
    option->choice = names_choose(spec->choices, spec->name, option->text);
    return option->choice != 0;
}

bool arguments_parse(arguments *given, const command *which, int argc, char **argv)
{
    *given = (arguments){0};
    if (!take_words(given, which, argc, argv))
        return false;
    if (given->help)
        return true;
    if (which->actions && !given->action) {
        report("%s needs an action; choose from: %s", which->name, names_join(which->actions).text);
        return false;
    }
    for (size_t i = 0; i < own_option_count(which); i++)
        if (!resolve_option(&given->options[i], &which->options[i], which))
            return false;
    if (which->operand_required && !given->operand) {
        report("%s needs a %s; see \"%s help %s\"", which->name, which->operand_name,
               this_program.name, which->name);
        return false;
    }
    return true;
}

/* Reports a malformed number, and leaves one that is too large to the caller. */
static number_status parse_option(const option_value *option, uint8_t *value, size_t bytes)
{
    const size_t length = strlen(option->text);
    const number_status status = number_parse(value, bytes, option->text, length);

    if (status == NUMBER_MALFORMED)
        report("--%s: %s %s", option->name, quote(option->text, length).text,
               number_flaw(option->text, length));
    return status;
}

bool option_integer(const option_value *option, uint128 most, uint128 *value)
{
    const number_status status = parse_option(option, (uint8_t *)value, sizeof *value);

    if (status == NUMBER_OK && *value <= most)
        return true;
    if (status != NUMBER_MALFORMED)
        report("--%s: %s is out of range; the most is %s", option->name,
               quote_string(option->text).text, number_decimal(most).text);
    return false;
}

bool option_wide_integer(const option_value *option, uint8_t *value, size_t bytes)
{
    const number_status status = parse_option(option, value, bytes);

    if (status == NUMBER_TOO_LARGE)
        report("--%s: %s does not fit in %zu bits", option->name, quote_string(option->text).text,
               8 * bytes);
    return status == NUMBER_OK;
}

bool option_hex_bytes(const option_value *option, uint8_t *bytes, size_t count)
{
    const char *digits = option->text + number_hex_prefix(option->text, strlen(option->text));
    const char *stray = digits + strspn(digits, "0123456789abcdefABCDEF");

    if (number_parse_bytes(bytes, count, digits))
        return true;
    if (*stray)
        report("--%s: %s is not a hex digit", option->name, quote(stray, 1).text);
    else
        report("--%s needs %zu bytes, which is %zu hex digits, but has %zu digits", option->name,
               count, 2 * count, strlen(digits));
    return false;
}
