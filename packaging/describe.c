/* Prints the harness's tables of commands, options, formats and callbacks as JSON, for
 * scripts/update-docs and the tests. */
#include "cli/option_spec.h"
#include "commands.h"

static json_t *describe_commands(void)
{
    json_t *list = json_array();

    for (const struct command *command = commands; command->name; command++)
        json_array_append_new(list, json_pack("{ss ss ss}", "name", command->name, "usage",
                                              command->usage, "about", command->about));
    return list;
}

static json_t *describe_option(const struct option_spec *spec)
{
    json_t *takers = json_array();

    for (const struct command *command = commands; command->name; command++) {
        if (command->scope & spec->scopes)
            json_array_append_new(takers, json_string(command->name));
    }
    return json_pack("{ss ss? ss so sb sb sb ss? ss? ss}", "spelling", spec->spelling, "value",
                     spec->value, "section", option_section_titles[spec->section], "commands",
                     takers, "in_case", (spec->scopes & IN_CASE) != 0, "own_host_only",
                     (spec->traits & OWN_HOST_ONLY) != 0, "one_lane_only",
                     (spec->traits & ONE_LANE_ONLY) != 0, "completion", spec->completion, "summary",
                     spec->summary, "about", spec->about);
}

int main(void)
{
    json_t *all = json_pack("{so s[] s[] s[]}", "commands", describe_commands(), "options",
                            "formats", "callbacks");

    for (const struct option_spec *spec = option_specs; spec->spelling; spec++) {
        if (json_array_append_new(json_object_get(all, "options"), describe_option(spec)) != 0) {
            fprintf(stderr, "the row of %s has no `about`\n", spec->spelling);
            return 1;
        }
    }
    for (const struct format *format = formats; format->name; format++)
        json_array_append_new(json_object_get(all, "formats"),
                              json_pack("{ss ss}", "name", format->name, "about", format->about));
    for (size_t i = 0; callback_name_at(i); i++)
        json_array_append_new(json_object_get(all, "callbacks"), json_string(callback_name_at(i)));

    const int status = json_dumpf(all, stdout, JSON_INDENT(2));

    json_decref(all);
    return status != 0;
}
