#include "results/memory_judge.h"

#include "plan/installation.h"
#include "results/document.h"
#include "results/memory_site.h"
#include "util/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The reports that have one name. */
struct finding {
    char *name;
    char *message;
    char *stacks; /* of the first that is no indirect leak */
    const struct defect *defect;
    enum report_kind kind;
    uint64_t bytes;
    uint64_t blocks;
};

struct judge {
    struct results *results;
    struct finding *findings;
    size_t count;
};

static bool is_of_server(const struct report *report)
{
    return strcmp(report->program, NODE_PROGRAM) == 0;
}

static const char *process_title(const struct report *report)
{
    return is_of_server(report) ? "a server" : "a client";
}

static const struct defect *find_defect(const struct results *results, const struct report *report)
{
    const struct plan *plan = results->plan;
    const struct defect_list *list = &plan->shared.defects;
    const char *version = (is_of_server(report) ? results->server : results->client).version;

    for (const struct defect *defect = list->defects; defect < list->defects + list->count;
         defect++) {
        const struct words *sites = report->kind == REPORT_ERROR ? &defect->errors : &defect->leaks;

        for (size_t i = 0; i < sites->count && versions_contain(&defect->versions, version); i++) {
            if (site_matches(sites->items[i], report->stacks))
                return defect;
        }
    }
    return NULL;
}

static char *describe(const struct report *report, const char *site)
{
    const bool is_ours = stack_owner(report->stacks) == OWNER_PROGRAM;

    if (report->kind == REPORT_ERROR)
        return xasprintf("%s has a %s in %s%s", process_title(report), report->what, site,
                         is_ours ? ", which is the harness's own code" : "");
    return xasprintf("%s leaks what %s allocates%s", process_title(report), site,
                     is_ours ? ", which is the harness's own code" : "");
}

static void note_finding(struct judge *judge, const struct report *report)
{
    const struct defect *defect = find_defect(judge->results, report);
    char *site = site_of(report->stacks);
    char *name = defect ? xasprintf(MEMORY_AREA "%s", defect->id)
                        : xasprintf(MEMORY_AREA "%s in %s",
                                    report->kind == REPORT_ERROR ? report->what : "leak", site);
    struct finding *finding = judge->findings;

    while (finding < judge->findings + judge->count && strcmp(finding->name, name) != 0)
        finding++;
    if (finding == judge->findings + judge->count) {
        judge->findings = xreallocarray(judge->findings, judge->count + 1, sizeof(*finding));
        finding = &judge->findings[judge->count++];
        *finding = (struct finding){.name = xstrdup(name), .defect = defect};
    }
    if (!finding->stacks || report->kind < finding->kind) {
        struct text stacks = {0};

        text_add_stacks(&stacks, report, !defect && !judge->results->plan->shared.excuses_nothing);
        free(finding->stacks);
        free(finding->message);
        finding->stacks = text_take(&stacks);
        finding->message = describe(report, site);
        finding->kind = report->kind;
    }
    finding->bytes += report->bytes;
    finding->blocks += report->blocks;
    free(name);
    free(site);
}

static void warn_of_leak(struct results *results, const struct report *report)
{
    char *site = site_of(report->stacks);

    if (stack_owner(report->stacks) == OWNER_SYSTEM)
        results_warn(results,
                     "%s leaks memory once, in its init or finalize; --no-shortcuts shows where",
                     process_title(report));
    else
        results_warn(results, "%s leaks what %s allocates once, in its init or finalize",
                     process_title(report), site);
    free(site);
}

/* The crash has been judged already, by its signal and its call. */
static void illustrate_crash(struct results *results, const struct report *report)
{
    for (size_t i = 0; i < results->failure_count; i++) {
        struct kept_failure *kept = &results->failures[i];
        struct text detail = {0};

        if (kept->outcome != OUTCOME_CRASH)
            continue;
        text_printf(&detail, "%s%s crashed in:\n", kept->detail, process_title(report));
        text_add_stacks(&detail, report, !kept->defect);
        free(kept->detail);
        kept->detail = text_take(&detail);
        return;
    }
}

/* What a user's program does wrong by itself is not judged here. */
static bool concerns_us(const struct results *results, const struct report *report)
{
    const bool is_bundled = results->has_checks &&
                            strcmp(report->program, base_name(results->plan->job.program)) == 0 &&
                            installation_has_client(results->plan->job.program);

    return stack_owner(report->stacks) == OWNER_LIBPMIX ||
           (stack_owner(report->stacks) == OWNER_PROGRAM && (is_bundled || is_of_server(report)));
}

static void take_report(void *context, const struct report *report)
{
    struct judge *judge = context;
    struct results *results = judge->results;

    if (report->kind == REPORT_BREAKDOWN) {
        results_cannot_judge(results, EXIT_HARNESS);
        results_add_failure(
            results, NULL,
            &(struct failure){
                .outcome = OUTCOME_ERROR, .rank = NOBODY, .node = NOBODY, .message = report->what});
    } else if (report->kind == REPORT_ONCE) {
        warn_of_leak(results, report);
    } else if (report->kind == REPORT_CRASH) {
        illustrate_crash(results, report);
    } else if (concerns_us(results, report)) {
        note_finding(judge, report);
    }
}

static void add_case(struct results *results, const struct finding *finding)
{
    char *amount = xasprintf("%" PRIu64 " bytes in %" PRIu64 " block%s%s", finding->bytes,
                             finding->blocks, plural(finding->blocks),
                             finding->kind == REPORT_LEAK ? "" : ", held by other leaked blocks");
    const bool is_leak = finding->kind != REPORT_ERROR;

    results_add_judged(results, results_case(results, finding->name, ""),
                       &(struct failure){.outcome = OUTCOME_FAIL,
                                         .rank = NOBODY,
                                         .node = NOBODY,
                                         .message = finding->message,
                                         .expected = is_leak ? "no leak" : NULL,
                                         .actual = is_leak ? amount : NULL,
                                         .detail = finding->stacks},
                       finding->defect);
    free(amount);
}

void memory_judge(struct results *results, const char *scratch)
{
    struct judge judge = {.results = results};

    sanitizer_logs_read(scratch, take_report, &judge);
    for (enum report_kind kind = REPORT_ERROR; kind <= REPORT_INDIRECT_LEAK; kind++) {
        for (size_t i = 0; i < judge.count; i++) {
            if (judge.findings[i].kind == kind)
                add_case(results, &judge.findings[i]);
        }
    }
    for (size_t i = 0; i < judge.count; i++) {
        free(judge.findings[i].name);
        free(judge.findings[i].message);
        free(judge.findings[i].stacks);
    }
    free(judge.findings);
}
