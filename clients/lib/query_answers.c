#include "lib/query_answers.h"

#include "lib/value.h"
#include "util/words.h"

pmix_query_t *query_of(struct client *c, const char *keys, const struct directives *qualifiers)
{
    const struct words list = words_split(keys, ' ');
    pmix_query_t *query = client_keep(c, sizeof(*query));

    for (size_t i = 0; i < list.count; i++)
        client_adopt(c, list.items[i]);
    *query = (pmix_query_t){client_adopt(c, list.items), (pmix_info_t *)items_of(qualifiers),
                            count_of(qualifiers)};
    return query;
}

static void flatten(struct attrs *results, const struct attrs *reply)
{
    for (size_t i = 0; i < reply->count; i++) {
        const struct attr *entry = &reply->items[i];

        if (strcmp(entry->key, PMIX_QUERY_RESULTS) == 0)
            flatten(results, &entry->items);
        else if (strcmp(entry->key, PMIX_QUERY_QUALIFIERS) != 0)
            attrs_add_copy(results, entry);
    }
}

static struct answers read_reply(struct client *c, pmix_status_t status, bool has_array,
                                 const struct attrs *reply)
{
    struct attrs *results = client_keep(c, sizeof(*results));

    flatten(results, reply);
    return (struct answers){status, has_array, reply, results};
}

struct answers ask_all(struct client *c, pmix_query_t queries[], size_t count)
{
    pmix_info_t *info = NULL;
    size_t length = 0;
    const pmix_status_t status = PMIx_Query_info(queries, count, &info, &length);
    const bool has_array = info || length;

    return read_reply(c, status, has_array, keep_results(c, info, length));
}

struct answers ask(struct client *c, const char *keys, const struct directives *qualifiers)
{
    return ask_all(c, query_of(c, keys, qualifiers), 1);
}

struct answers ask_nb(struct client *c, const char *keys, const struct directives *qualifiers)
{
    struct call *call = call_create(c);

    call_started(call, PMIx_Query_info_nb(query_of(c, keys, qualifiers), 1, call_on_results, call));

    const struct attrs *reply = call_results(call);

    return read_reply(c, call_wait(call), reply->count > 0, reply);
}

struct directives *afresh(struct client *c, struct directives *list)
{
    return directive(c, list, PMIX_QUERY_REFRESH_CACHE, BOOL_VALUE(true));
}

static int compare_words(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* Frees the words. */
static const char *sorted(struct client *c, struct words *words)
{
    struct text list = {0};

    if (words->count)
        qsort(words->items, words->count, sizeof(*words->items), compare_words);
    for (size_t i = 0; i < words->count; i++)
        text_printf(&list, "%s%s", i ? "," : "", words->items[i]);
    words_free(words);
    return client_adopt(c, text_take(&list));
}

const char *sorted_names(struct client *c, const struct attr *names)
{
    struct words words = {0};

    if (names && names->type == PMIX_STRING && names->text)
        words = words_split(names->text, ',');
    for (size_t i = 0; names && i < names->items.count; i++)
        words_add(&words, names->items.items[i].text ? names->items.items[i].text : "NULL");
    return sorted(c, &words);
}

const char *sorted_procs(struct client *c, const struct attrs *procs)
{
    struct words words = {0};

    for (size_t i = 0; i < procs->count; i++) {
        const pmix_proc_t proc = attr_to_proc(&procs->items[i]);

        words_add(&words, client_text(c, "%s:%u", proc.nspace, proc.rank));
    }
    return sorted(c, &words);
}
