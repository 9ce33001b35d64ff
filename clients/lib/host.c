#include "lib/host.h"

#include "lib/expect.h"
#include "lib/imitation.h"
#include "lib/launched.h"
#include "util/exit_code.h"
#include "util/number.h"
#include "wire/record.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static int channel = -1;

static _Noreturn void harness_is_gone(void)
{
    fputs("the harness does not answer on its descriptor\n", stderr);
    _exit(EXIT_HARNESS);
}

bool host_connect(void)
{
    channel = channel_find();
    return channel >= 0;
}

void host_tell(const char *const fields[])
{
    if (!on_our_host())
        launched_tell(fields);
    else if (!channel_send(channel, fields))
        harness_is_gone();
}

/* Returns false if the check is to be abandoned. */
bool host_request(const char *const fields[], struct words *reply)
{
    struct text line = {0};
    struct words received = {0};

    host_tell(fields);
    if (!on_our_host())
        return true;
    /* Only one reply is ever on its way, so nothing follows the newline. */
    while (!line.length || line.data[line.length - 1] != '\n') {
        char bytes[512];
        const ssize_t size = TEMP_FAILURE_RETRY(read(channel, bytes, sizeof(bytes)));

        if (size <= 0)
            harness_is_gone();
        text_add_bytes(&line, bytes, (size_t)size);
    }
    if (!record_decode(line.data, line.length - 1, &received))
        harness_is_gone();

    const bool goes_on = strcmp(received.items[0], REPLY_GO) == 0;

    text_free(&line);
    if (reply && goes_on)
        *reply = received;
    else
        words_free(&received);
    return goes_on;
}

char *const *host_ask(struct client *c, const char *const fields[])
{
    struct words reply = {0};

    need_our_host(c, client_text(c, "its answer to '%s'", fields[0]));
    if (!host_request(fields, &reply))
        check_abandon(c);
    return client_adopt_words(c, reply) + 1;
}

static void wait_for_all(struct client *c, bool is_beside_fence)
{
    if (on_our_host())
        host_ask(c, (const char *const[]){RECORD_BARRIER, NULL});
    else
        expect_setup(c, HERE, "the fence that keeps ranks in step under a launcher",
                     launched_barrier(c, is_beside_fence));
}

void barrier(struct client *c)
{
    wait_for_all(c, false);
}

void barrier_beside_fence(struct client *c)
{
    wait_for_all(c, true);
}

void meet(struct client *c, const char *name, uint32_t count)
{
    if (!on_our_host())
        launched_meet(c, check_key(c, name), count);
    else
        host_ask(c, (const char *const[]){RECORD_MEET, name, client_text(c, "%u", count), NULL});
}

void host_release(const char *name)
{
    need_our_host(client_current(), "a rule");
    host_tell((const char *const[]){RECORD_RELEASE, name, NULL});
}

void host_announce(const char *what)
{
    if (strcmp(what, EXPECT_LEAVE) == 0 || strcmp(what, EXPECT_DIE) == 0) {
        need_our_host(client_current(), "a job that outlives one of its processes");
        need_slots(client_current(), SLOT_BIT(CALLBACK_NOTIFY_EVENT));
    }
    host_request((const char *const[]){RECORD_EXPECT, what, NULL}, NULL);
}

void host_advance_clock(uint32_t seconds)
{
    char number[16];

    need_our_host(client_current(), "its clock");
    snprintf(number, sizeof(number), "%u", seconds);
    host_request((const char *const[]){RECORD_ADVANCE_CLOCK, number, NULL}, NULL);
}

struct upcall_count host_upcalls(struct client *c, struct upcall_query query)
{
    need_our_host(c, "a view of its upcalls");
    /* That a slot was not called holds for an empty one too, but every client connects. */
    if (query.at_least || strstr(query.callback, "client_"))
        need_slots(c, slots_from_names(query.callback));

    const char *node = query.node == ALL_NODES ? "*" : client_text(c, "%u", query.node);
    struct upcall_count result = {0};
    char *const *reply =
        host_ask(c, (const char *const[]){RECORD_UPCALLS, query.callback, node,
                                          query.contains ? query.contains : "",
                                          client_text(c, "%u", query.at_least), NULL});

    if (!reply[0] || !reply[1] || !parse_u32(reply[0], UINT32_MAX, &result.count))
        harness_is_gone();
    result.latest = reply[1];
    return result;
}
