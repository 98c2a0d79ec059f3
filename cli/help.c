/* The help of one command, laid out from its description. */
#include <stdio.h>
#include <string.h>

#include "program.h"

enum { PAGE_WIDTH = 80, USAGE_INDENT = 11, HELP_INDENT = 24 };

/* Fills lines with phrases, and keeps each phrase whole. */
typedef struct paragraph {
    int column;
    int indent; /* of every line after the first */
} paragraph;

static void add_phrase(paragraph *lines, const char *phrase, int length)
{
    if (lines->column > lines->indent && lines->column + 1 + length > PAGE_WIDTH) {
        printf("\n%*s", lines->indent, "");
        lines->column = lines->indent;
    }
    lines->column += printf("%s%.*s", lines->column > lines->indent ? " " : "", length, phrase);
}

static void add_words(paragraph *lines, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, " ");
        add_phrase(lines, text, (int)length);
        text += length + strspn(text + length, " ");
    }
}

static void add_argument(paragraph *lines, const char *text, bool required)
{
    char phrase[PAGE_WIDTH + 2];

    add_phrase(lines, phrase, snprintf(phrase, sizeof phrase, required ? "%s" : "[%s]", text));
}

typedef struct synopsis {
    char text[PAGE_WIDTH];
} synopsis;

static synopsis option_synopsis(const option_spec *spec)
{
    synopsis result;

    snprintf(result.text, sizeof result.text, "--%s%s%s", spec->name, spec->value_name ? " " : "",
             spec->value_name ? spec->value_name : "");
    return result;
}

static void print_usage(const command *which)
{
    paragraph lines = {printf("Usage: %s %s", this_program.name, which->name), USAGE_INDENT};

    for (uint32_t i = 1; which->actions && which->actions(i); i++)
        lines.column += printf("%c%s", i == 1 ? ' ' : '|', which->actions(i));
    for (size_t i = 0; command_option(which, i); i++) {
        const option_spec *spec = command_option(which, i);
        add_argument(&lines, option_synopsis(spec).text, spec->required);
    }
    if (which->operand_name)
        add_argument(&lines, which->operand_name, which->operand_required);
    putchar('\n');
}

static void print_option(const option_spec *spec)
{
    paragraph lines = {printf("  %-*s", HELP_INDENT - 2, option_synopsis(spec).text), HELP_INDENT};

    add_words(&lines, spec->help);
    if (spec->choices)
        add_words(&lines, names_join(spec->choices).text);
    if (spec->fallback) {
        char phrase[PAGE_WIDTH];
        add_phrase(&lines, phrase, snprintf(phrase, sizeof phrase, "(default %s)", spec->fallback));
    }
    putchar('\n');
}

void command_print_help(const command *which)
{
    paragraph details = {0, 0};

    print_usage(which);
    putchar('\n');
    add_words(&details, which->details);
    printf("\n\nOptions:\n");
    for (size_t i = 0; command_option(which, i); i++)
        print_option(command_option(which, i));
    printf("\nExample:\n  %s\n", which->example);
}
