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
    {NEEDS_PLAIN_HEAP, "NEEDS_PLAIN_HEAP", PLAIN_HEAP_NEED},
    {NEEDS_OWN_SERVER, "NEEDS_OWN_SERVER", "a server of its own"},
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

static const char *slot_name(uint32_t bit)
{
    return bit == CALLBACK_COUNT ? "NO_IMITATION" : callback_name((enum callback)bit);
}

void text_add_slot_names(struct text *text, uint64_t slots)
{
    for (uint32_t bit = 0; bit <= CALLBACK_COUNT; bit++) {
        if (slots & SLOT_BIT(bit))
            text_printf(text, " %s", slot_name(bit));
    }
}

uint64_t slots_from_names(const char *names)
{
    struct words words = words_split(names, ' ');
    uint64_t slots = 0;

    for (uint32_t bit = 0; bit <= CALLBACK_COUNT; bit++) {
        if (words_contain(&words, slot_name(bit)))
            slots |= SLOT_BIT(bit);
    }
    words_free(&words);
    return slots;
}

char *slots_explain_lack(uint64_t lacking, const char *host)
{
    if (lacking & NO_IMITATION)
        return xstrdup(OUR_HOST_REASON);
    return xasprintf("needs a host that serves %s, which %s does not",
                     slot_name((uint32_t)__builtin_ctzll(lacking)), host);
}
