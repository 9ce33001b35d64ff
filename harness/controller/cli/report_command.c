#include "cli/report_command.h"

#include "results/live.h"
#include "results/results_file.h"

#include <errno.h>
#include <string.h>

int command_report(struct options *options)
{
    struct error error = {"'harness report' takes one folder of results"};
    json_t *document =
        options->operands.count == 1 ? results_file_read(options->operands.items[0], &error) : NULL;

    if (!document) {
        live_error("%s", error.text);
        return EXIT_USAGE;
    }
    format_print(options->format, stdout, document);
    json_decref(document);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_AS_EXPECTED;
    live_error("cannot write the report: %s", strerror(errno));
    return EXIT_HARNESS;
}
