/* Client records, as a real job tree takes them; only its nodes are missing. The first byte of each
 * line picks the rank that writes the rest. A malformed line or a failed check never passes. */
#include "judged_job.h"
#include "target.h"

#include "host/job_tree.h"
#include "host/upcall_log.h"
#include "util/loop.h"
#include "wire/record.h"

#include <string.h>

static void tell(struct job_tree *tree, uint32_t rank, struct message message)
{
    message.job = tree->jobs[0]->id;
    message.rank = rank;
    job_tree_handle(tree, rank, &message);
}

static void tell_of_all(struct job_tree *tree, struct message message)
{
    for (uint32_t rank = 0; rank < JUDGED_RANKS; rank++)
        tell(tree, rank, message);
}

static struct job_tree *start_job_tree(struct judged_job *job, struct upcall_log *upcalls)
{
    static const struct workspace workspace = {.logs = "/nowhere"};
    static const struct words no_env;
    static struct event_base *loop;
    static struct cluster *cluster;

    if (!loop) {
        struct error error;
        int32_t board = 0;

        loop = loop_create();
        cluster = cluster_create(loop, JUDGED_RANKS, (struct cluster_listener){0});
        PROMISE(cluster_open_board(cluster, &board, &error));
    }

    struct job_tree *tree = job_tree_create((struct job_tree_context){.plan = &job->options.plan,
                                                                      .workspace = &workspace,
                                                                      .rank_env = &no_env,
                                                                      .loop = loop,
                                                                      .cluster = cluster,
                                                                      .results = &job->results,
                                                                      .upcalls = upcalls},
                                            1);

    tell(tree, 0, (struct message){.type = MSG_JOB_PREPARED, .answer = {0}});
    tell_of_all(tree, (struct message){.type = MSG_JOB_REGISTERED});
    tell_of_all(tree, (struct message){.type = MSG_RANK_STARTED});
    tell_of_all(tree, (struct message){.type = MSG_UPCALL,
                                       .upcall = {CALLBACK_CLIENT_CONNECTED, .arguments = ""}});
    return tree;
}

static void decode(struct judged_job *job, struct bytes line)
{
    struct words fields = {0};
    struct text encoded = {0};

    if (record_decode(line.data, line.size, &fields)) {
        record_encode(&encoded, (const char *const *)fields.items);
        PROMISE(encoded.length == line.size + 1 && memcmp(encoded.data, line.data, line.size) == 0);
        judged_job_note(job, &fields);
    } else {
        job->must_not_pass = true;
    }
    text_free(&encoded);
    words_free(&fields);
}

static bool read_records(const struct text *input)
{
    struct judged_job job;

    judged_job_start(&job);

    struct upcall_log *upcalls = upcall_log_create(&job.options.plan, &job.results, NULL);
    struct job_tree *tree = start_job_tree(&job, upcalls);

    for (struct bytes rest = {input->data, input->length}, line; take_line(&rest, &line);) {
        if (!line.size)
            continue;

        const struct bytes record = {line.data + 1, line.size - 1};

        decode(&job, record);
        tell(tree, (uint8_t)*line.data % JUDGED_RANKS,
             (struct message){.type = MSG_RANK_RECORD, .line = record});
    }
    tell_of_all(tree, (struct message){.type = MSG_UPCALL,
                                       .upcall = {CALLBACK_CLIENT_FINALIZED, .arguments = ""}});
    tell_of_all(tree, (struct message){.type = MSG_RANK_ENDED, .ended = {0}});
    PROMISE(tree->unsettled == 0);
    job_tree_conclude(tree);
    job_tree_destroy(tree);
    upcall_log_destroy(upcalls);
    return judged_job_finish(&job);
}

#define BEGIN(name) "0begin\t" name "\tFENCE-1 FENCE-2\n1begin\t" name "\t\n"
#define PASS "0end\tpass\t\t\t\t\n1end\tidle\t\t\t\t\n"

static void add_samples(struct samples *samples)
{
    static const char *const talks[] = {
        "0library\tOpenPMIx 6.1.0\t/lib/libpmix.so\n0fence-enter\t*\n1fence-enter\t0-1\n"
        "0fence-leave\t*\t0\n1fence-leave\t0,1\t-25\n0timing\tfence\t100 2000\n1release\tgate\n",
        BEGIN("a/b") "0barrier\n1barrier\n0meet\tm\t2\n1meet\tm\t2\n0last-check\n" PASS,
        BEGIN("a/c") "0upcalls\tfence\t*\ta\\tb\\\\\\n\t0\n0advance-clock\t5\n0logged\tx\n"
                     "0expect\tcall-abort\n1server-memory\n1contact\t1\n0another-job\n" PASS,
        BEGIN("a/d") "0define-pset\ts\t0-1\n0delete-pset\ts\n1raise\t-3001\thost\t0\thi\n" PASS
            BEGIN("a/e") "0end\tskip\t\twhy\t\t\n1end\tidle\t\t\t\t\n",
        BEGIN("a/f") "0end\tpass\ta.c:1\t\t\t\n1expect\tleave\n"};
    static const char *const failures[] = {
        BEGIN("a/b") "0end\tfail\ta.c:1\twrong\t1\t2\n1end\tcrash\ta.c:2\tgone\t\t\n",
        BEGIN("a/b") "0expect\tdie\n1expect\tbe-aborted\n1join\ta/b\n0usage\tno such check\n"};

    samples_add_strings(samples, talks, COUNT_OF(talks));
    samples_add_strings(samples, failures, COUNT_OF(failures));
}

const struct target records_target = {"records", read_records, add_samples, mutate_lines};
