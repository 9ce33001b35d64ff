#include "compare/job_reach.h"

#include <stdlib.h>
#include <string.h>

#include "compare/evidence.h"
#include "results/document.h"
#include "util/alloc.h"
#include "util/clock.h"
#include "util/number.h"

/* A failure that is a long hang would otherwise be waited for a dozen times. */
enum { SEARCH_TIME = 20 * MICROS_PER_SECOND };

static long long ranks_of(const json_t *item)
{
    return number_at(json_object_get(json_object_get(item, "entry"), "launch"), "ranks");
}

/* Of equals the last, which is under the newest host, and so the least likely to fail otherwise. */
static const json_t *smallest_job(const json_t *finding)
{
    const json_t *smallest = NULL;
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        if (!smallest || !ranks_of(smallest) ||
            (ranks_of(item) && ranks_of(item) <= ranks_of(smallest)))
            smallest = item;
    }
    return smallest;
}

static bool fails_alike(const json_t *entry, const json_t *before)
{
    return is(entry, "outcome", text_at(before, "outcome")) &&
           is(json_object_get(entry, "known_defect"), "id",
              text_at(json_object_get(before, "known_defect"), "id"));
}

/* False if the trial could not run. */
static bool try_size(struct trials *trials, const json_t *item, uint32_t ranks, bool *fails)
{
    json_t *entries = trials_run(trials, &(struct trial){item, {.job_ranks = ranks}}, 1);
    const bool has_run = json_array_size(entries) > 0;

    *fails = fails_alike(json_array_get(entries, 0), json_object_get(item, "entry"));
    json_decref(entries);
    return has_run;
}

void reach_find_least_ranks(json_t *finding, struct trials *trials)
{
    const json_t *item = smallest_job(finding);
    const struct case_setting setting = trials_setting_of(trials, item);
    const int64_t deadline = clock_micros() + SEARCH_TIME;
    uint32_t sound = setting.running_ranks;
    uint32_t failing = setting.job_ranks;
    bool fails = false;

    if (failing == sound || !try_size(trials, item, sound, &fails) || fails)
        return;
    for (uint32_t middle; (middle = sound + (failing - sound) / 2) > sound &&
                          clock_micros() < deadline && try_size(trials, item, middle, &fails);)
        *(fails ? &failing : &sound) = middle;
    put_at(finding, "least_ranks", json_integer(failing));
    put_at(finding, "most_sound_ranks", json_integer(sound));
}

static void add_jobs(struct text *title, const json_t *finding, const json_t *failure)
{
    const long long least = number_at(finding, "least_ranks");
    const bool is_all = finding_stops_every_job(finding);
    const char *call = strstr(text_at(failure, "message"), "PMIx_");

    if (is_all)
        text_add(title, "every job ");
    else if (least)
        text_printf(title, "jobs of %lld ranks and more ", least);
    else
        text_add(title, "some jobs ");
    if (is(failure, "outcome", "timeout"))
        text_add(title, is_all ? "hangs" : "hang");
    else if (is(failure, "outcome", "crash"))
        text_add(title, is_all ? "crashes" : "crash");
    else
        text_add(title, is_all ? "fails" : "fail");
    if (call && (call == text_at(failure, "message") ||
                 strstr(text_at(failure, "message"), " in PMIx_") == call - 4))
        text_printf(title, " in %.*s", (int)strcspn(call, " ,;:("), call);
    if (least > number_at(finding, "most_sound_ranks") + 1)
        text_printf(title, " (and maybe from %lld)", number_at(finding, "most_sound_ranks") + 1);
}

static void add_hosts(struct text *title, const json_t *finding)
{
    struct words hosts = {0};
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        const char *host = text_at(json_object_get(item, "entry"), "imitation");

        if (*host && !words_contain(&hosts, host))
            words_add(&hosts, host);
    }
    for (size_t i = 0; i < hosts.count; i++)
        text_printf(title, "%s%s",
                    !i                    ? " under "
                    : i + 1 < hosts.count ? ", "
                                          : " and ",
                    hosts.items[i]);
    words_free(&hosts);
}

void reach_retitle(json_t *finding)
{
    const json_t *item = smallest_job(finding);
    const json_t *failure =
        json_array_get(json_object_get(json_object_get(item, "entry"), "failures"), 0);
    const bool is_bare_hang =
        is(failure, "outcome", "timeout") && !json_object_get(finding, "known_defect");
    bool is_of_launch = json_object_get(finding, "least_ranks") != NULL;
    struct text title = {0};
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item)
        is_of_launch |= is_launch_case(text_at(item, "name"));
    if (!is_of_launch || !failure)
        return;
    add_jobs(&title, finding, failure);
    add_hosts(&title, finding);
    if (!is_bare_hang)
        text_printf(&title, ": %s", text_at(finding, "title"));
    put_at(finding, "title", json_string(text_string(&title)));
    text_free(&title);
}
