#include "cli/help.h"

#include "cli/option_readers.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 80, SUMMARY_COLUMN = 24 };

static void print_wrapped(const char *string, size_t indent)
{
    struct text text = {0};

    text_add_wrapped(&text, string, indent, WIDTH);
    fputs(text_string(&text), stdout);
    text_free(&text);
}

static void print_commands(const struct command commands[])
{
    struct text summaries = {0};

    for (const struct command *command = commands; command->name; command++) {
        printf("%-6s harness %s%s%s\n", command == commands ? "Usage:" : "", command->name,
               *command->name ? " " : "", command->usage);
        if (command->summary) {
            text_separate(&summaries, " ");
            text_add(&summaries, command->summary);
        }
    }
    putchar('\n');
    print_wrapped(text_string(&summaries), 0);
    text_free(&summaries);
}

static void print_option(const struct option_spec *spec)
{
    char *usage = xasprintf("  %s %s", spec->spelling, spec->value ? spec->value : "");
    struct text summary = {0};

    text_add(&summary, spec->summary);
    for (size_t i = 0; spec->read == read_format && format_name_at(i); i++)
        text_printf(&summary, " %s", format_name_at(i));
    printf("%-*s ", SUMMARY_COLUMN - 1, usage);
    print_wrapped(text_string(&summary), SUMMARY_COLUMN);
    text_free(&summary);
    free(usage);
}

void help_print(const struct command commands[])
{
    print_commands(commands);
    for (enum option_section section = SECTION_JOB; section < SECTION_COUNT; section++) {
        printf("\n%s\n", option_section_titles[section]);
        for (const struct option_spec *spec = option_specs; spec->spelling; spec++) {
            if (spec->section == section && spec->summary)
                print_option(spec);
        }
    }
    puts("\nExamples\n"
         "  harness -n 4 -reps 10\n"
         "  harness -N 2 -e ./my-program --rule 'fence node=1 2*ok -> hang' --timeout 5\n"
         "  harness compare system /opt/pmix-6.1.0 --imitate slurm@24.11 --for mpi\n"
         "\n"
         "Exit: 0 as expected, 1 something failed, 2 bad usage, 3 the harness could not\n"
         "work, 4 all skipped, 128+N ended by signal N. Every option works with one dash\n"
         "or two. `man harness` has the rarer ones, such as --version.");
}
