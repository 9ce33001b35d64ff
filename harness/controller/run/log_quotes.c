#include "run/log_quotes.h"

#include "util/files.h"
#include "wire/log.h"
#include "wire/message.h"

#include <stdlib.h>

enum { TAIL_LINES = 10, MOST_LOGS_QUOTED = 4 };

/* Open MPI follows the cause of an error with a paragraph or two of advice. */
enum { PMIX_LOG_TAIL_LINES = 40 };

static void quote_tail(struct kept_failure *kept, const char *source, const char *path,
                       size_t lines)
{
    char *tail = read_tail(path, lines);

    if (*tail)
        kept_failure_quote(kept, source, tail);
    free(tail);
}

static void quote_log(struct kept_failure *kept, char *source, char *path)
{
    if (kept->quotes.count < MOST_LOGS_QUOTED)
        quote_tail(kept, source, path, TAIL_LINES);
    free(source);
    free(path);
}

static void quote_rank_logs(const struct workspace *workspace, struct kept_failure *kept,
                            uint32_t spawned_job, uint32_t rank)
{
    char *folder = workspace_job_logs(workspace, kept->cycle, spawned_job);
    char *name = spawned_job ? xasprintf("rank %u of spawned job %u", rank, spawned_job)
                             : xasprintf("rank %u", rank);

    for (enum stream stream = STREAM_STDOUT; stream < STREAM_COUNT; stream++)
        quote_log(kept, xasprintf("%s %s", name, stream_name(stream)),
                  rank_log_path(folder, rank, stream));
    free(name);
    free(folder);
}

static void quote_process_logs(const struct workspace *workspace, struct kept_failure *kept)
{
    if (kept->rank != NOBODY)
        quote_rank_logs(workspace, kept, kept->spawned_job, kept->rank);
    if (kept->child.job)
        quote_rank_logs(workspace, kept, kept->child.job, kept->child.rank);
    for (uint32_t i = 0; i < kept->witnesses.count && kept->quotes.count < MOST_LOGS_QUOTED; i++)
        quote_rank_logs(workspace, kept, 0, kept->witnesses.ranks[i]);
    if (kept->node != NOBODY)
        quote_log(kept, xasprintf("node %u", kept->node),
                  workspace_node_log(workspace, kept->node));
}

/* With every rank's lines: a message that several ranks send is logged under the first alone. */
static void quote_pmix_log(const struct workspace *workspace, struct kept_failure *kept)
{
    char *folder = workspace_job_logs(workspace, kept->cycle, 0);
    char *path = xasprintf("%s/" LOG_FILE_NAME, folder);

    quote_tail(kept, LOG_FILE_NAME, path, PMIX_LOG_TAIL_LINES);
    free(path);
    free(folder);
}

void log_quotes_add(struct results *results, const struct workspace *workspace)
{
    uint32_t quoted_cycle = 0;

    for (size_t i = 0; i < results->failure_count; i++) {
        struct kept_failure *kept = &results->failures[i];

        if (kept->defect)
            continue;
        quote_process_logs(workspace, kept);
        if (kept->cycle && kept->cycle != quoted_cycle) {
            quote_pmix_log(workspace, kept);
            quoted_cycle = kept->cycle;
        }
    }
}
