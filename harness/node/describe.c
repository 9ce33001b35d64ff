#include "node/describe.h"

#include "node/info.h"
#include "node/upcall.h"
#include "util/status.h"

#include <inttypes.h>

enum { LONGEST_STRING = 200, MOST_DIRECTIVES = 32 };

static void add_limited(struct text *text, const char *string, size_t limit)
{
    const size_t length = strnlen(string, limit + 1);

    text_add_printable(text, string, length > limit ? limit : length);
    if (length > limit)
        text_add(text, "...");
}

static void add_string(struct text *text, const char *string)
{
    if (!string) {
        text_add(text, "NULL");
        return;
    }
    text_add(text, "\"");
    add_limited(text, string, LONGEST_STRING);
    text_add(text, "\"");
}

/* `a:0-3+b:*`: neighbours in one namespace share its name. */
static void add_procs(struct text *text, const pmix_proc_t procs[], size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        struct rank_set ranks = {0};

        while (end < count && strncmp(procs[end].nspace, procs[first].nspace, PMIX_MAX_NSLEN) == 0)
            rank_set_add(&ranks, procs[end++].rank);
        text_add(text, first ? "+" : "");
        add_limited(text, procs[first].nspace, PMIX_MAX_NSLEN);
        text_add(text, ":");
        if (rank_set_has(&ranks, PMIX_RANK_WILDCARD))
            text_add(text, "*");
        else if (rank_set_has(&ranks, PMIX_RANK_UNDEF))
            text_add(text, "undefined");
        else
            text_add_rank_list(text, &ranks);
        rank_set_free(&ranks);
    }
}

static void add_value(struct text *text, const pmix_value_t *value)
{
    int64_t number = 0;

    if (value_as_integer(value, &number))
        text_printf(text, "%" PRId64, number);
    else if (value->type == PMIX_BOOL)
        text_add(text, value->data.flag ? "true" : "false");
    else if (value->type == PMIX_STRING)
        add_string(text, value->data.string);
    else if (value->type == PMIX_STATUS)
        text_add_status(text, value->data.status);
    else if (value->type == PMIX_PROC && value->data.proc)
        add_procs(text, value->data.proc, 1);
    else
        text_printf(text, "<%s>", PMIx_Data_type_string(value->type));
}

static void start_field(struct text *text, const char *name)
{
    text_separate(text, " ");
    add_limited(text, name, PMIX_MAX_KEYLEN);
    text_add(text, "=");
}

char *describe_upcall(const struct upcall *upcall)
{
    struct text text = {0};

    if (upcall->has_subject) {
        start_field(&text, "proc");
        add_procs(&text, &upcall->subject, 1);
    }
    if (upcall->has_code) {
        start_field(&text, "status");
        text_printf(&text, "%d", upcall->code);
        start_field(&text, "message");
        add_string(&text, upcall->text);
    }
    if (upcall->proc_count) {
        start_field(&text, "procs");
        add_procs(&text, upcall->procs, upcall->proc_count);
    }
    if (upcall->kind->is_collective) {
        start_field(&text, "data");
        text_printf(&text, "%zuB", upcall->data_size);
    }
    for (size_t i = 0; i < upcall->info_count && i < MOST_DIRECTIVES; i++) {
        start_field(&text, upcall->info[i].key);
        add_value(&text, &upcall->info[i].value);
    }
    if (upcall->info_count > MOST_DIRECTIVES)
        text_printf(&text, " and %zu more", upcall->info_count - MOST_DIRECTIVES);
    return text_take(&text);
}
