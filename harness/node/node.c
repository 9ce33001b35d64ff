#include "node/node.h"

#include "abi/status.h"

#include <pmix_common.h>

struct node node;

void node_send(const struct message *message)
{
    if (!link_send(node.controller, message))
        node_trouble(BLAME_HARNESS, "a message exceeds the limit of %d MiB", MAX_FRAME_SIZE >> 20);
}

bool node_has_habit(enum habit habit)
{
    return (profile_is_set(&node.profile) ? node.profile.habits : HABIT_SETS_UP_APPLICATION) &
           habit;
}

void node_trouble(enum blame blame, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    link_send(node.controller,
              &(struct message){.type = MSG_TROUBLE, .trouble = {blame, text_string(&text)}});
    text_free(&text);
}

void node_warn(const char *text)
{
    node_send(&(struct message){.type = MSG_WARNING, .trouble = {.text = text}});
}

bool library_accepted(const char *call, int32_t status)
{
    if (status == PMIX_SUCCESS || status == PMIX_OPERATION_SUCCEEDED)
        return true;

    struct text name = {0};

    text_add_status(&name, status);
    node_trouble(BLAME_LIBRARY, "%s failed with %s", call, text_string(&name));
    text_free(&name);
    return false;
}
