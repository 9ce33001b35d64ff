#include "cli/defects_command.h"

#include "plan/library_choice.h"
#include "report/defect_table.h"
#include "results/live.h"
#include "util/exit_code.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

static bool add_version(struct words *versions, const char *operand, const char *node_program,
                        struct error *error)
{
    const char *version = operand + (*operand == 'v');
    struct library_choice library = {.option = "library", .name = operand};

    if (scan_version(version, NULL) && !strchr(version, '/')) {
        words_add(versions, version);
        return scan_version(version, NULL) >= VERSION_NUMBER(4, 2, 0) ||
               FAIL(error, "the known defects start with PMIx 4.2, and %s is older", version);
    }

    const bool is_usable =
        library_choice_settle(&library, node_program, error) ||
        FAIL(error, "%s; give a prefix, 'system', or a version such as 5.0.8", error->text);

    if (is_usable)
        words_add(versions, library.version);
    library_choice_free(&library);
    return is_usable;
}

int command_defects(struct options *options)
{
    const struct shared_plan *shared = &options->plan.shared;
    struct words versions = {0};
    struct error error;
    bool valid = true;

    if (!options->operands.count)
        words_add(&options->operands, "system");
    for (size_t i = 0; valid && i < options->operands.count; i++)
        valid = add_version(&versions, options->operands.items[i], shared->node_program, &error);
    if (valid)
        defect_table_print(&shared->defects, &versions, shared->verbosity == VERBOSITY_OUTPUT);
    else
        live_error("%s", error.text);
    words_free(&versions);
    return valid ? EXIT_AS_EXPECTED : EXIT_USAGE;
}
