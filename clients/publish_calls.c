#include "publish_calls.h"

struct directives *in_range(struct client *c, struct directives *list, pmix_data_range_t range)
{
    return directive(c, list, PMIX_RANGE, VALUE(PMIX_DATA_RANGE, range, range));
}

struct directives *lasting(struct client *c, struct directives *list, pmix_persistence_t policy)
{
    return directive(c, list, PMIX_PERSISTENCE, VALUE(PMIX_PERSIST, persist, policy));
}

struct directives *waiting_for(struct client *c, struct directives *list, int count)
{
    return directive(c, list, PMIX_WAIT, INT_VALUE(count));
}

static struct directives *with_datum(struct client *c, const char *key, pmix_value_t value,
                                     const struct directives *directives)
{
    struct directives *list = client_keep(c, sizeof(*list));

    if (directives)
        *list = *directives;
    return directive(c, list, key, value);
}

pmix_status_t publish(struct client *c, const char *key, pmix_value_t value,
                      const struct directives *directives)
{
    const struct directives *info = with_datum(c, key, value, directives);

    return PMIx_Publish(info->items, info->count);
}

struct call *start_publish(struct client *c, const char *key, pmix_value_t value,
                           const struct directives *directives)
{
    const struct directives *info = with_datum(c, key, value, directives);
    struct call *call = call_create(c);

    return call_started(call, PMIx_Publish_nb(info->items, info->count, call_on_status, call));
}

static size_t count_keys(const char *keys[])
{
    size_t count = 0;

    while (keys[count])
        count++;
    return count;
}

struct found lookup_all(struct client *c, const char *keys[], const struct directives *directives)
{
    const size_t count = count_keys(keys);
    pmix_pdata_t *items = client_keep(c, count * sizeof(*items));

    for (size_t i = 0; i < count; i++)
        snprintf(items[i].key, sizeof(items[i].key), "%s", keys[i]);
    return (struct found){PMIx_Lookup(items, count, items_of(directives), count_of(directives)),
                          items};
}

struct reading value_found(struct client *c, const pmix_pdata_t *item)
{
    struct text text = {0};

    text_add_value(&text, &item->value);
    return (struct reading){.text = client_adopt(c, text_take(&text))};
}

struct reading lookup(struct client *c, const char *key, const struct directives *directives)
{
    const struct found found = lookup_all(c, KEYS(key), directives);

    if (found.status != PMIX_SUCCESS)
        return (struct reading){.status = found.status};

    const struct reading reading = value_found(c, found.items);

    PMIx_Value_destruct(&found.items->value);
    return reading;
}

static void on_found(pmix_status_t status, pmix_pdata_t items[], size_t count, void *call)
{
    struct attrs values = {0};

    for (size_t i = 0; items && i < count; i++)
        attrs_add_value(&values, items[i].key, &items[i].value);
    /* An array with no length, or a length with no array, must not look like an empty result. */
    if (!items != !count)
        attrs_add(&values, "", PMIX_UNDEF);
    call_complete(call, status, values);
}

static char **keep_keys(struct client *c, const char *keys[])
{
    return keys ? client_adopt(c, xmemdup(keys, (count_keys(keys) + 1) * sizeof(*keys))) : NULL;
}

struct call *start_lookup(struct client *c, const char *keys[], const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Lookup_nb(keep_keys(c, keys), items_of(directives),
                                             count_of(directives), on_found, call));
}

pmix_status_t unpublish(const char *keys[], const struct directives *directives)
{
    return PMIx_Unpublish((char **)keys, items_of(directives), count_of(directives));
}

struct call *start_unpublish(struct client *c, const char *keys[],
                             const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Unpublish_nb(keep_keys(c, keys), items_of(directives),
                                                count_of(directives), call_on_status, call));
}
