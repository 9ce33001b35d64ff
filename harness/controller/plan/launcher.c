#include "plan/launcher.h"

#include "plan/installation.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum placeholder { RANKS, NODES, RANKS_PER_NODE, FIRST_HOSTS, PLACEHOLDER_COUNT };

static const char *const placeholders[PLACEHOLDER_COUNT] = {"{np}", "{nodes}", "{ppn}", "{hosts}"};

/* All but the command also holds for a user's own command with that program. */
static const struct preset {
    const char *name;
    const char *command;
    const char *fence_cure;
    bool is_cancelled_by_interrupts;
} presets[] = {
    /* A plain allocation has one CPU on each node, and its steps would queue for it. */
    {"srun",
     "srun --mpi=pmix -N {nodes} -n {np} --distribution=block --kill-on-bad-exit=1 --overcommit "
     "--overlap",
     .fence_cure = "SLURM_PMIX_FENCE=ring"},
    /* The default policy is the one for spawned jobs. */
    {"prterun",
     .command =
         "prterun -n {np} --host {hosts} --map-by node:oversubscribe --rank-by slot --bind-to none "
         "--prtemca rmaps_default_mapping_policy :oversubscribe"},
    {"flux", "flux run -N {nodes} -n {np} -o pmi=pmix -o cpu-affinity=off -o exit-on-error",
     .is_cancelled_by_interrupts = true},
};

/* Quotes group words, as in a shell. Nothing else is special. */
static bool split_words(const char *command, struct words *words, struct error *error)
{
    for (const char *at = command; *(at += strspn(at, " \t\n"));) {
        struct text word = {0};
        char quote = '\0';

        for (; *at && (quote || !strchr(" \t\n", *at)); at++) {
            if (*at == quote)
                quote = '\0';
            else if (!quote && strchr("'\"", *at))
                quote = *at;
            else
                text_add_bytes(&word, at, 1);
        }
        words_add(words, text_string(&word));
        text_free(&word);
        if (quote)
            return FAIL(error, "a quote (%c) is not closed", quote);
    }
    return true;
}

bool launcher_parse(struct launcher *launcher, const char *text, struct error *error)
{
    launcher->command = text;
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        if (strcmp(text, presets[i].name) == 0)
            launcher->command = presets[i].command;
    }
    words_free(&launcher->words);
    if (!strstr(launcher->command, placeholders[RANKS]))
        return FAIL(
            error,
            "'%s' is neither srun, prterun, flux, nor a command with {np} for the number of ranks",
            text);
    return split_words(launcher->command, &launcher->words, error);
}

/* The first word that starts with X.Y.Z, as in `slurm-wlm 22.05.8`. */
static char *find_version(const char *output)
{
    for (const char *at = output; *at; at++) {
        if ((at == output || isspace((unsigned char)at[-1])) && scan_version(at, NULL))
            return must_have(strndup(at, strcspn(at, " \t\r\n")));
    }
    return NULL;
}

bool launcher_identify(struct launcher *launcher, struct error *error)
{
    const char *program = launcher->words.items[0];
    struct text output = {0};
    int status = 0;

    if (!launcher->nodes)
        launcher->nodes = strstr(launcher->command, placeholders[NODES]) ? 2 : 1;
    launcher->name = base_name(program);
    for (const struct preset *preset = presets; preset < presets + COUNT_OF(presets); preset++) {
        if (strcmp(preset->name, launcher->name) == 0) {
            launcher->fence_cure = preset->fence_cure;
            launcher->is_cancelled_by_interrupts = preset->is_cancelled_by_interrupts;
        }
    }
    launcher->path = installation_find_program(program, error);
    if (!launcher->path)
        return FAIL(error, "the launcher %s is missing, or cannot be run", program);
    if (!process_capture((char *const[]){launcher->path, "--version", NULL}, environ, &output,
                         &status, error))
        return FAIL(error, "the launcher does not start: %s", error->text);
    launcher->version = status == 0 ? find_version(text_string(&output)) : NULL;
    text_free(&output);
    return true;
}

void launcher_free(struct launcher *launcher)
{
    words_free(&launcher->words);
    free(launcher->path);
    free(launcher->version);
}

static void add_value(struct text *word, enum placeholder placeholder,
                      const struct placement *placement)
{
    const uint32_t values[] = {[RANKS] = placement->size,
                               [NODES] = placement->nodes,
                               [RANKS_PER_NODE] =
                                   (placement->size + placement->nodes - 1) / placement->nodes};

    if (placeholder != FIRST_HOSTS)
        text_printf(word, "%u", values[placeholder]);
    for (uint32_t node = 0; placeholder == FIRST_HOSTS && node < placement->nodes; node++)
        text_printf(word, "%s+n%u", node ? "," : "", node);
}

struct words launcher_words(const struct launcher *launcher, const struct placement *placement)
{
    struct words words = {0};

    words_add(&words, launcher->path);
    for (size_t i = 1; i < launcher->words.count; i++) {
        struct text word = {0};

        for (const char *at = launcher->words.items[i]; *at;) {
            enum placeholder p = RANKS;

            while (p < PLACEHOLDER_COUNT &&
                   strncmp(at, placeholders[p], strlen(placeholders[p])) != 0)
                p++;
            if (p == PLACEHOLDER_COUNT) {
                text_add_bytes(&word, at++, 1);
            } else {
                add_value(&word, p, placement);
                at += strlen(placeholders[p]);
            }
        }
        words_add(&words, text_string(&word));
        text_free(&word);
    }
    return words;
}
