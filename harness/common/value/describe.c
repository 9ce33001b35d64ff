#include "value/describe.h"

#include "abi/status.h"

#include <inttypes.h>
#include <pmix.h>

enum { LONGEST_STRING = 200, MOST_ITEMS = 32, LONGEST_LINE = 16 * 1024 };

static void add_list(struct text *text, const struct attrs *attrs, const char *separator);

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
static void add_procs(struct text *text, const struct attr procs[], size_t count)
{
    if (!count)
        text_add(text, "none");
    for (size_t first = 0, end = 0; first < count; first = end) {
        struct rank_set ranks = {0};

        while (end < count && strcmp(procs[end].text, procs[first].text) == 0)
            rank_set_add(&ranks, (uint32_t)procs[end++].number);
        text_add(text, first ? "+" : "");
        add_limited(text, procs[first].text, PMIX_MAX_NSLEN);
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

static void add_nested(struct text *text, const struct attr *attr)
{
    const bool is_keyed = attr->type != PMIX_DATA_ARRAY || attr->item_type == PMIX_INFO;

    text_add(text, is_keyed ? "{" : "[");
    add_list(text, &attr->items, is_keyed ? " " : ",");
    text_add(text, is_keyed ? "}" : "]");
}

static void add_value(struct text *text, const struct attr *attr)
{
    if (attr->is_packed || attr->type == PMIX_UNDEF)
        text_printf(text, "<%s>", PMIx_Data_type_string((pmix_data_type_t)attr->type));
    else if (attr->type == PMIX_BOOL)
        text_add(text, attr->number ? "true" : "false");
    else if (attr->type == PMIX_STATUS)
        text_add_status(text, (int32_t)attr->number);
    else if (integer_type(attr->type))
        text_printf(text, "%" PRId64, attr->number);
    else if (attr->type == PMIX_STRING)
        add_string(text, attr->text);
    else if (attr->type == PMIX_BYTE_OBJECT)
        text_printf(text, "%zuB", attr->size);
    else if (attr->type == PMIX_PROC)
        add_procs(text, attr, 1);
    else if (attr->item_type == PMIX_PROC)
        add_procs(text, attr->items.items, attr->items.count);
    else
        add_nested(text, attr);
}

static void add_list(struct text *text, const struct attrs *attrs, const char *separator)
{
    size_t shown = 0;

    for (; shown < attrs->count && shown < MOST_ITEMS && text->length < LONGEST_LINE; shown++) {
        const struct attr *attr = &attrs->items[shown];

        text_add(text, shown ? separator : "");
        add_limited(text, attr->key, PMIX_MAX_KEYLEN);
        text_add(text, *attr->key ? "=" : "");
        add_value(text, attr);
    }
    if (shown < attrs->count)
        text_printf(text, " and %zu more", attrs->count - shown);
}

void text_add_attrs(struct text *text, const struct attrs *attrs)
{
    add_list(text, attrs, " ");
}
