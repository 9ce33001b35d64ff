#include "host/state/datastore.h"

#include "util/queue.h"
#include "wire/publish.h"

#include <stdlib.h>
#include <string.h>

struct entry {
    TAILQ_ENTRY(entry) link;
    struct party publisher;
    struct attr datum;
    struct attrs directives;
    bool is_spent; /* to be removed at the next sweep */
};

struct datastore {
    TAILQ_HEAD(, entry) entries;
};

/* Narrowest first. No process lies in PMIX_RANGE_RM. */
static const pmix_data_range_t ranges[] = {
    PMIX_RANGE_RM,        PMIX_RANGE_PROC_LOCAL, PMIX_RANGE_CUSTOM, PMIX_RANGE_LOCAL,
    PMIX_RANGE_NAMESPACE, PMIX_RANGE_SESSION,    PMIX_RANGE_GLOBAL};

/* A directive's number. A value that is not a number gives -1, which is no valid range or
 * persistence. */
static int64_t setting(const struct attrs *directives, const char *key, int64_t otherwise)
{
    return attrs_find(directives, key) ? attrs_number(directives, key, -1) : otherwise;
}

static int64_t range_of(const struct attrs *directives)
{
    const int64_t range = setting(directives, PMIX_RANGE, PMIX_RANGE_UNDEF);

    return range == PMIX_RANGE_UNDEF ? PMIX_RANGE_SESSION : range;
}

static int64_t persistence_of(const struct attrs *directives)
{
    return setting(directives, PMIX_PERSISTENCE, PMIX_PERSIST_APP);
}

static size_t width_of(const struct attrs *directives)
{
    size_t width = 0;

    while (width < COUNT_OF(ranges) && ranges[width] != range_of(directives))
        width++;
    return width;
}

static bool has_valid_range(const struct attrs *directives)
{
    return width_of(directives) < COUNT_OF(ranges) &&
           (range_of(directives) != PMIX_RANGE_CUSTOM ||
            attrs_find(directives, PMIX_EVENT_CUSTOM_RANGE));
}

static bool share_nspace(const struct party *a, const struct party *b)
{
    return strcmp(a->nspace, b->nspace) == 0;
}

static bool is_same_process(const struct party *a, const struct party *b)
{
    return share_nspace(a, b) && a->rank == b->rank;
}

/* `procs` is one process or an array of them. */
static bool names_party(const struct attr *procs, const struct party *party)
{
    for (size_t i = 0; i < procs->items.count; i++) {
        if (names_party(&procs->items.items[i], party))
            return true;
    }
    return procs->type == PMIX_PROC && strcmp(procs->text, party->nspace) == 0 &&
           (procs->number == party->rank || procs->number == PMIX_RANK_WILDCARD);
}

/* Whether `other` lies in the range that `centre` gave in its directives. */
static bool reaches(const struct party *centre, const struct attrs *directives,
                    const struct party *other)
{
    switch (range_of(directives)) {
    case PMIX_RANGE_RM:
        return false;
    case PMIX_RANGE_PROC_LOCAL:
        return is_same_process(centre, other);
    case PMIX_RANGE_CUSTOM:
        return names_party(attrs_find(directives, PMIX_EVENT_CUSTOM_RANGE), other);
    case PMIX_RANGE_LOCAL:
        return centre->node == other->node;
    case PMIX_RANGE_NAMESPACE:
        return share_nspace(centre, other);
    default:
        return true;
    }
}

/* `ids` is one number or an array of them, or NULL. */
static bool lists_id(const struct attr *ids, uint32_t id)
{
    for (size_t i = 0; ids && i < ids->items.count; i++) {
        if (lists_id(&ids->items.items[i], id))
            return true;
    }
    return ids && integer_type(ids->type) && ids->number == id;
}

/* A reader is admitted if it is on either the user list or the group list. */
static bool admits(const struct entry *entry, const struct party *reader)
{
    const struct attr *nested = attrs_find(&entry->directives, PMIX_ACCESS_PERMISSIONS);
    const struct attrs *permissions = nested ? &nested->items : &entry->directives;
    const struct attr *users = attrs_find(permissions, PMIX_ACCESS_USERIDS);
    const struct attr *groups = attrs_find(permissions, PMIX_ACCESS_GRPIDS);

    return (!users && !groups) || lists_id(users, reader->user) || lists_id(groups, reader->group);
}

static bool has_key(const struct entry *entry, const char *key)
{
    return key && strcmp(entry->datum.key, key) == 0;
}

static void sweep(struct datastore *store)
{
    struct entry *entry;
    struct entry *next;

    TAILQ_FOREACH_SAFE(entry, &store->entries, link, next) {
        if (!entry->is_spent)
            continue;
        TAILQ_REMOVE(&store->entries, entry, link);
        attr_free(&entry->datum);
        attrs_free(&entry->directives);
        free(entry);
    }
}

struct datastore *datastore_create(void)
{
    struct datastore *store = xcalloc(1, sizeof(*store));

    TAILQ_INIT(&store->entries);
    return store;
}

void datastore_destroy(struct datastore *store)
{
    struct entry *entry;

    TAILQ_FOREACH(entry, &store->entries, link)
        entry->is_spent = true;
    sweep(store);
    free(store);
}

/* Two nodes, or two namespaces, are different ranges. A custom range is its publisher's own. */
static bool is_taken(const struct datastore *store, const struct party *publisher, const char *key,
                     const struct attrs *directives)
{
    const int64_t range = range_of(directives);
    const struct entry *entry;

    TAILQ_FOREACH(entry, &store->entries, link) {
        if (!has_key(entry, key) || range_of(&entry->directives) != range)
            continue;
        if (range == PMIX_RANGE_CUSTOM
                ? is_same_process(publisher, &entry->publisher)
                : range == PMIX_RANGE_RM || reaches(publisher, directives, &entry->publisher))
            return true;
    }
    return false;
}

int32_t datastore_publish(struct datastore *store, struct party publisher, const struct attrs *data,
                          const struct attrs *directives)
{
    const int64_t persistence = persistence_of(directives);

    if (!data->count || !has_valid_range(directives) || persistence < PMIX_PERSIST_INDEF ||
        persistence > PMIX_PERSIST_SESSION)
        return PMIX_ERR_BAD_PARAM;
    for (size_t i = 0; i < data->count; i++) {
        const struct attr *datum = &data->items[i];

        if (attrs_find(data, datum->key) != datum ||
            is_taken(store, &publisher, datum->key, directives))
            return PMIX_ERR_DUPLICATE_KEY;
    }

    struct attrs copies = attrs_copy(data);

    for (size_t i = 0; i < copies.count; i++) {
        struct entry *entry = xcalloc(1, sizeof(*entry));

        *entry = (struct entry){
            .publisher = publisher, .datum = copies.items[i], .directives = attrs_copy(directives)};
        TAILQ_INSERT_TAIL(&store->entries, entry, link);
    }
    free(copies.items);
    return PMIX_SUCCESS;
}

struct match {
    struct entry *entry;
    bool is_barred; /* some entry was in range, but does not admit the reader */
};

static struct match search(const struct datastore *store, const struct party *reader,
                           const char *key, const struct attrs *directives)
{
    struct match match = {0};
    struct entry *entry;

    TAILQ_FOREACH(entry, &store->entries, link) {
        if (!has_key(entry, key) || !reaches(reader, directives, &entry->publisher) ||
            !reaches(&entry->publisher, &entry->directives, reader))
            continue;
        if (!admits(entry, reader))
            match.is_barred = true;
        else if (!match.entry || width_of(&entry->directives) < width_of(&match.entry->directives))
            match.entry = entry;
    }
    return match;
}

/* The Standard makes PMIX_WAIT a count, with 0 for all. Open MPI and plookup give it as a flag. */
static size_t keys_awaited(const struct attrs *directives, size_t key_count)
{
    const struct attr *wait = attrs_find(directives, PMIX_WAIT);

    if (!wait || (wait->type == PMIX_BOOL && !wait->number))
        return 0;
    return wait->type == PMIX_BOOL || wait->number <= 0 ? key_count : (size_t)wait->number;
}

static void read_entry(struct entry *entry, struct attrs *found)
{
    struct attrs *members = attrs_add_array(found, entry->datum.key, PMIX_INFO);
    struct attr value = entry->datum;

    value.key = FOUND_VALUE;
    attrs_add_proc(members, FOUND_PUBLISHER, entry->publisher.nspace, entry->publisher.rank);
    attrs_add_copy(members, &value);
    entry->is_spent = persistence_of(&entry->directives) == PMIX_PERSIST_FIRST_READ;
}

int32_t datastore_lookup(struct datastore *store, struct party reader, const struct attrs *keys,
                         const struct attrs *directives, struct attrs *found)
{
    size_t readable = 0;
    size_t barred = 0;

    if (!keys->count || !has_valid_range(directives))
        return PMIX_ERR_BAD_PARAM;
    for (size_t i = 0; i < keys->count; i++) {
        const struct match match = search(store, &reader, keys->items[i].text, directives);

        readable += match.entry != NULL;
        barred += !match.entry && match.is_barred;
    }
    if (readable < keys_awaited(directives, keys->count) && readable + barred < keys->count)
        return LOOKUP_MUST_WAIT;
    for (size_t i = 0; i < keys->count; i++) {
        struct entry *entry = search(store, &reader, keys->items[i].text, directives).entry;

        if (entry)
            read_entry(entry, found);
    }
    sweep(store);
    if (readable)
        return readable == keys->count ? PMIX_SUCCESS : PMIX_ERR_PARTIAL_SUCCESS;
    return barred == keys->count ? PMIX_ERR_NO_PERMISSIONS : PMIX_ERR_NOT_FOUND;
}

static bool is_among(const struct entry *entry, const struct attrs *keys)
{
    for (size_t i = 0; i < keys->count; i++) {
        if (has_key(entry, keys->items[i].text))
            return true;
    }
    return false;
}

int32_t datastore_unpublish(struct datastore *store, struct party publisher,
                            const struct attrs *keys, const struct attrs *directives)
{
    const bool takes_any_range = !keys->count && !attrs_find(directives, PMIX_RANGE);
    bool has_removed = false;
    struct entry *entry;

    if (width_of(directives) == COUNT_OF(ranges))
        return PMIX_ERR_BAD_PARAM;
    TAILQ_FOREACH(entry, &store->entries, link) {
        entry->is_spent = is_same_process(&publisher, &entry->publisher) &&
                          (!keys->count || is_among(entry, keys)) &&
                          (takes_any_range || range_of(&entry->directives) == range_of(directives));
        has_removed |= entry->is_spent;
    }
    sweep(store);
    return has_removed || !keys->count ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND;
}

void datastore_expire(struct datastore *store, struct party ended, bool has_app_ended)
{
    struct entry *entry;

    TAILQ_FOREACH(entry, &store->entries, link) {
        const struct party *publisher = &entry->publisher;

        if (persistence_of(&entry->directives) == PMIX_PERSIST_PROC)
            entry->is_spent = is_same_process(publisher, &ended);
        else if (persistence_of(&entry->directives) == PMIX_PERSIST_APP)
            entry->is_spent =
                has_app_ended && share_nspace(publisher, &ended) && publisher->app == ended.app;
    }
    sweep(store);
}
