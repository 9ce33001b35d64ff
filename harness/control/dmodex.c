#include "control/dmodex.h"

#include "util/queue.h"

#include <pmix_common.h>
#include <stdlib.h>

struct relay {
    TAILQ_ENTRY(relay) link;
    struct dmodexes *dmodexes;
    uint64_t id;
    uint32_t asking_node;
    uint64_t upcall;
    uint32_t owner;
    struct alarm *alarm;
};

struct dmodexes {
    struct job *job;
    TAILQ_HEAD(, relay) relays;
};

/* Never reused, so that an answer that outlives its job finds nothing. */
static uint64_t last_id;

struct dmodexes *dmodexes_create(struct job *job)
{
    struct dmodexes *dmodexes = xcalloc(1, sizeof(*dmodexes));

    dmodexes->job = job;
    TAILQ_INIT(&dmodexes->relays);
    return dmodexes;
}

static void relay_destroy(struct relay *relay)
{
    TAILQ_REMOVE(&relay->dmodexes->relays, relay, link);
    alarm_destroy(relay->alarm);
    free(relay);
}

void dmodexes_destroy(struct dmodexes *dmodexes)
{
    struct relay *relay;
    struct relay *next;

    TAILQ_FOREACH_SAFE(relay, &dmodexes->relays, link, next)
        relay_destroy(relay);
    free(dmodexes);
}

static void finish(struct relay *relay, struct msg_answer answer)
{
    job_answer(relay->dmodexes->job, relay->asking_node, relay->upcall, answer);
    relay_destroy(relay);
}

static void tell_owner(const struct relay *relay, enum message_type type, const char *key)
{
    const struct job *job = relay->dmodexes->job;

    cluster_send(job->context.cluster, job->ranks[relay->owner].node,
                 &(struct message){.type = type,
                                   .job = job->id,
                                   .rank = relay->owner,
                                   .id = relay->id,
                                   .request = {.text = key}});
}

static void time_out(void *relay)
{
    tell_owner(relay, MSG_CANCEL_FETCH, NULL);
    finish(relay, (struct msg_answer){.status = PMIX_ERR_TIMEOUT});
}

void dmodexes_request(struct dmodexes *dmodexes, uint32_t node, const struct message *message)
{
    struct host_clock *clock = dmodexes->job->clock;
    struct relay *relay = xcalloc(1, sizeof(*relay));

    *relay = (struct relay){.dmodexes = dmodexes,
                            .id = ++last_id,
                            .asking_node = node,
                            .upcall = message->id,
                            .owner = message->rank,
                            .alarm = alarm_create(clock, time_out, relay)};
    TAILQ_INSERT_TAIL(&dmodexes->relays, relay, link);
    if (message->request.timeout)
        alarm_set(relay->alarm, host_clock_now(clock) + message->request.timeout);
    tell_owner(relay, MSG_FETCH, message->request.text);
}

void dmodexes_fetched(struct dmodexes *dmodexes, const struct message *message)
{
    struct relay *relay;

    TAILQ_FOREACH(relay, &dmodexes->relays, link) {
        if (relay->id == message->id) {
            finish(relay, message->answer);
            return;
        }
    }
}

void dmodexes_describe(const struct dmodexes *dmodexes, struct text *lines)
{
    const struct relay *relay;

    TAILQ_FOREACH(relay, &dmodexes->relays, link)
        text_printf(lines, "direct modex: node %u waits for rank %u to commit the data\n",
                    relay->asking_node, relay->owner);
}
