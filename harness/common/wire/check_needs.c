#include "wire/check_needs.h"

#include "wire/record.h"
#include "wire/stdout_channel.h"

static const struct {
    enum check_need need;
    const char *name;
    const char *text;
} table[] = {
    {NEEDS_PEER, "NEEDS_PEER", "2 ranks"},
    {NEEDS_REMOTE, "NEEDS_REMOTE", "2 nodes"},
    {NEEDS_NEIGHBOUR, "NEEDS_NEIGHBOUR", "2 ranks on node 0"},
    {NEEDS_ABORT_END, "NEEDS_ABORT_END", "--on-abort " ON_ABORT_END},
    {NEEDS_ABORT_NOTIFY, "NEEDS_ABORT_NOTIFY", "--on-abort " ON_ABORT_NOTIFY},
    {NEEDS_HOST_MONITOR, "NEEDS_HOST_MONITOR", "--monitor " MONITOR_HOST},
    {NEEDS_LIBRARY_MONITOR, "NEEDS_LIBRARY_MONITOR", "--monitor " MONITOR_LIBRARY},
    {NEEDS_OUR_HOST, "NEEDS_OUR_HOST", OUR_HOST_NEED},
};

void text_add_needs(struct text *text, uint32_t needs)
{
    const char *before = "needs ";

    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (needs & table[i].need) {
            text_printf(text, "%s%s", before, table[i].text);
            before = " and ";
        }
    }
}

void text_add_need_names(struct text *text, uint32_t needs)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (needs & table[i].need)
            text_printf(text, " %s", table[i].name);
    }
}

uint32_t needs_from_names(const char *names)
{
    struct words words = words_split(names, ' ');
    uint32_t needs = 0;

    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (words_contain(&words, table[i].name))
            needs |= table[i].need;
    }
    words_free(&words);
    return needs;
}
