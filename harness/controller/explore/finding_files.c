#include "explore/finding_files.h"

#include "explore/standalone.h"
#include "report/failure_text.h"
#include "results/document.h"
#include "results/results_file.h"
#include "util/clock.h"
#include "util/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define REPLAY_FILE "replay.yaml"

enum { REPLAYS_PER_TRY = 3, REPLAY_PATIENCE_FACTOR = 5 };

char *finding_folder(const char *logs, const struct finding *finding)
{
    return xasprintf("%s/finding-%u", logs, finding->number);
}

static struct recurrence recurrence_of(const json_t *entry)
{
    const json_t *recurrence = json_object_get(entry, "recurrence");

    return (struct recurrence){(uint32_t)number_at(recurrence, "shown"),
                               (uint32_t)number_at(recurrence, "runs")};
}

static char *title_of(const struct experiment *experiment, const json_t *symptom)
{
    const json_t *violation = json_object_get(symptom, "violation");
    const struct program_step *step = &experiment->program.steps[number_at(violation, "step")];
    const char *text = text_at(symptom, "symptom");

    if (!violation)
        return xstrdup(text);
    return xasprintf("%s %s",
                     is(symptom, "kind", "handler") ? "a handler" : step_forms[step->kind].function,
                     text);
}

static json_t *json_recurrence(const json_t *entry)
{
    const struct recurrence seen = recurrence_of(entry);

    if (!seen.runs)
        return json_string("seen once, and not yet run again or shrunk");
    if (!seen.shown)
        return json_sprintf("seen once, and in none of %u more runs, so it is not shrunk",
                            seen.runs);
    return json_sprintf(
        "in %u of %u runs%s%s", seen.shown, seen.runs,
        seen.shown < seen.runs ? ", so it is a race" : "",
        json_is_true(json_object_get(entry, "is_minimal")) ? "" : "; shrinking ended early");
}

/* For a finding that has not been run again, of which only the model's part was kept. */
static json_t *failures_of(const json_t *symptom, const char *title)
{
    const json_t *violation = json_object_get(symptom, "violation");

    return json_pack("[{ss ss ss ss}]", "outcome", text_at(symptom, "outcome"), "message", title,
                     "expected", text_at(violation, "expected"), "actual",
                     text_at(violation, "observed"));
}

static json_t *rerun_command(const struct lab *lab, const char *folder)
{
    char *file = xasprintf("%s/" REPLAY_FILE, folder);
    struct text text = {0};

    text_printf(&text, "%s ", lab->options->rerun_prefix);
    text_add_shell_word(&text, file);

    json_t *command = json_command(text_string(&text));

    text_free(&text);
    free(file);
    return command;
}

json_t *finding_case(const struct lab *lab, const char *logs, const struct finding *finding)
{
    struct experiment *experiment = xcalloc(1, sizeof(*experiment));
    const json_t *symptom = json_object_get(finding->entry, "symptom");
    json_t *failures = json_object_get(finding->entry, "failures");

    experiment_from_json(experiment, finding->entry);

    char *title = title_of(experiment, symptom);
    char *folder = finding_folder(logs, finding);
    json_t *entry = must_have(json_pack(
        "{ss ss ss ss ss sO* so sI sO* so so so}", "name", base_name(folder), "title", title,
        "outcome", text_at(symptom, "outcome"), "verdict", "fail", "words",
        text_at(symptom, "words"), "listed_defect", json_object_get(symptom, "defect"), "recurs",
        json_recurrence(finding->entry), "programs", (json_int_t)finding->programs, "recurrence",
        json_object_get(finding->entry, "recurrence"), "failures",
        failures ? json_incref(failures) : failures_of(symptom, title), "logs", json_text(folder),
        "rerun", rerun_command(lab, folder)));

    experiment_put(entry, experiment);
    free(folder);
    free(title);
    free(experiment);
    return entry;
}

static void add_traits_as(struct text *text, const struct setting *setting, enum trait_use use,
                          const char *key)
{
    const char *heading = key;

    EACH_MEMBER(index, setting->traits) {
        const char *value = setting_traits[index].text;
        const int name = (int)strcspn(value, "=");

        if (setting_traits[index].use != use)
            continue;
        if (use == TRAIT_IS_VARIABLE)
            text_printf(text, "%s    %.*s: %s\n", heading, name, value, value + name + 1);
        else if (use == TRAIT_IS_HOST)
            text_printf(text, "%s%s\n", heading, value);
        else
            text_printf(text, "%s    - '%s'\n", heading, value);
        heading = "";
    }
}

static char *suite_of(const struct lab *lab, const struct experiment *experiment,
                      const json_t *entry, const json_t *test_case)
{
    const struct setting *setting = &experiment->setting;
    const uint32_t tries = recurrence_tries(recurrence_of(entry));
    struct words steps = program_words(&experiment->program);
    struct text text = {0};

    text_printf(&text, "- name: %s\n  program: " EXPLORER "\n  nodes: %u\n  ranks-per-node: [",
                text_at(test_case, "name"), setting_nodes(setting));
    text_add_shape(&text, setting);
    text_printf(&text, "]\n  timeout: %gs\n", to_seconds(REPLAY_PATIENCE_FACTOR * lab->timeout));
    if (tries > 1)
        text_printf(&text, "  reps: %u\n", tries * REPLAYS_PER_TRY);
    if (experiment_victim(experiment) != SET_END)
        text_printf(&text, "  may-die: %u\n", experiment_victim(experiment));
    add_traits_as(&text, setting, TRAIT_IS_VARIABLE, "  env:\n");
    add_traits_as(&text, setting, TRAIT_IS_HOST, "  imitate: ");
    add_traits_as(&text, setting, TRAIT_IS_OPTION, "  options:\n");
    add_traits_as(&text, setting, TRAIT_IS_RULE, "  rules:\n");
    text_add(&text, "  args:\n");
    for (size_t i = 0; i < steps.count; i++)
        text_printf(&text, "    - %s\n", steps.items[i]);
    words_free(&steps);
    return text_take(&text);
}

static void add_setting(struct text *text, const struct lab *lab, const struct setting *setting)
{
    const struct launcher *launcher = &lab->options->plan.shared.launcher;
    const struct profile_file *imitated = lab->options->plan.host.imitation.file;

    text_printf(text, "server      PMIx %s\nclient      PMIx %s\n", lab->server_version,
                lab->client_version);
    if (lab->baseline.name)
        text_printf(text, "baseline    PMIx %s, which does not show it\n", lab->baseline.version);
    if (launcher->command)
        text_printf(text, "host        %s %s\n", launcher->name,
                    launcher->version ? launcher->version : "");
    else
        text_printf(text, "host        " PACKAGE_STRING "%s%s\n", imitated ? ", imitating " : "",
                    imitated ? imitated->name : "");
    text_printf(text, "job         %u rank%s on %u node%s (", setting_ranks(setting),
                plural(setting_ranks(setting)), setting_nodes(setting),
                plural(setting_nodes(setting)));
    text_add_shape(text, setting);
    text_add(text, ")\n");
    EACH_MEMBER(index, setting->traits)
        text_printf(text, "%s%s\n",
                    setting_traits[index].use == TRAIT_IS_HOST   ? "imitating   "
                    : setting_traits[index].use == TRAIT_IS_RULE ? "host's rule "
                                                                 : "with        ",
                    setting_traits[index].text);
}

static char *report_of(const struct experiment *experiment, const json_t *test_case,
                       const char *setting)
{
    const json_t *defect = json_object_get(test_case, "listed_defect");
    struct text text = {0};

    text_printf(&text, "%s\n\n%srecurs      %s\n", text_at(test_case, "title"), setting,
                text_at(test_case, "recurs"));
    if (defect)
        text_printf(&text, "listed as   %s: %s\n", text_at(defect, "id"),
                    text_at(defect, "summary"));
    text_add(&text, "\nEach process takes the steps that name it, in this order:\n\n");
    for (uint32_t index = 0; index < experiment->program.count; index++) {
        text_printf(&text, "  %2u  ", index);
        text_add_step(&text, &experiment->program.steps[index]);
        text_add(&text, "\n");
    }
    text_add(&text, "\n");
    text_add_case_story(&text, "", NULL, test_case);
    text_add(&text, "\nreproduce.c makes the same calls, and needs only pmix.h.\n");
    return text_take(&text);
}

/* Frees the contents. */
static bool write_file(const char *folder, const char *name, char *contents, struct error *error)
{
    char *path = xasprintf("%s/%s", folder, name);
    FILE *file = fopen(path, "we");
    bool is_written = file && fputs(contents, file) >= 0;

    is_written = (file && fclose(file) == 0 && is_written) ||
                 FAIL(error, "cannot write %s: %s", path, strerror(errno));
    free(path);
    free(contents);
    return is_written;
}

bool finding_write(const struct lab *lab, const char *logs, const struct finding *finding,
                   struct error *error)
{
    struct experiment *experiment = xcalloc(1, sizeof(*experiment));
    json_t *test_case = finding_case(lab, logs, finding);
    char *folder = finding_folder(logs, finding);
    struct text setting = {0};

    experiment_from_json(experiment, finding->entry);
    add_setting(&setting, lab, &experiment->setting);

    const bool is_written =
        make_folders(folder, error) &&
        write_file(folder, REPLAY_FILE, suite_of(lab, experiment, finding->entry, test_case),
                   error) &&
        write_file(folder, "report.txt", report_of(experiment, test_case, text_string(&setting)),
                   error) &&
        write_file(folder, "reproduce.c",
                   standalone_program(&experiment->program,
                                      json_object_get(finding->entry, "symptom"),
                                      text_at(test_case, "title"), text_string(&setting)),
                   error);

    text_free(&setting);
    free(folder);
    json_decref(test_case);
    free(experiment);
    return is_written;
}
