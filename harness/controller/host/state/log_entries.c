#include "host/state/log_entries.h"

#include "wire/arguments.h"
#include "wire/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <syslog.h>
#include <time.h>

struct channel {
    const char *key;
    const char *name;
    enum log_outlet outlet;
    uint32_t type;
};

static const struct channel channels[] = {
    {PMIX_LOG_STDOUT, "stdout", OUTLET_STDOUT, PMIX_STRING},
    {PMIX_LOG_STDERR, "stderr", OUTLET_STDERR, PMIX_STRING},
    {PMIX_LOG_SYSLOG, "syslog", OUTLET_SYSLOG, PMIX_STRING},
    {PMIX_LOG_LOCAL_SYSLOG, "local-syslog", OUTLET_SYSLOG, PMIX_STRING},
    {PMIX_LOG_GLOBAL_SYSLOG, "global-syslog", OUTLET_SYSLOG, PMIX_STRING},
    {PMIX_LOG_EMAIL, "email", OUTLET_FILE_ONLY, PMIX_DATA_ARRAY},
    {PMIX_LOG_MSG, "blob", OUTLET_FILE_ONLY, PMIX_BYTE_OBJECT},
};

/* Channels that a directive turns on. They take the entries that name no channel. */
static const struct channel stores[] = {
    {PMIX_LOG_JOB_RECORD, "job-record", OUTLET_FILE_ONLY, PMIX_UNDEF},
    {PMIX_LOG_GLOBAL_DATASTORE, "datastore", OUTLET_FILE_ONLY, PMIX_UNDEF},
};

static const char *const priorities[] = {"emerg",   "alert",  "crit", "err",
                                         "warning", "notice", "info", "debug"};

static bool is_directive(const char *key)
{
    static const char *const keys[] = {LOG_DIRECTIVES};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(keys[i], key) == 0)
            return true;
    }
    return false;
}

static void add_value(struct text *text, const struct attr *attr)
{
    if (attr->type == PMIX_STRING && !attr->is_packed)
        text_add(text, attr->text ? attr->text : "");
    else if (integer_type(attr->type))
        text_printf(text, "%" PRId64, attr->number);
    else if (attr->type == PMIX_PROC)
        text_printf(text, "%s:%" PRId64, attr->text, attr->number);
    else if (attr->text)
        text_add_printable(text, attr->text, attr->size);
    for (size_t i = 0; i < attr->items.count; i++) {
        const struct attr *item = &attr->items.items[i];

        text_printf(text, "%s%s%s", i ? " " : "", item->key, *item->key ? "=" : "");
        add_value(text, item);
    }
}

static void add_escaped(struct text *text, const char *string)
{
    for (; *string; string++) {
        if (strchr("<>&", *string))
            text_add(text, *string == '<' ? "&lt;" : *string == '>' ? "&gt;" : "&amp;");
        else
            text_add_bytes(text, string, 1);
    }
}

static char *decorate(const char *message, const char *channel, const struct attrs *options,
                      int64_t now)
{
    const time_t seconds = (time_t)attrs_number(options, PMIX_LOG_TIMESTAMP, now);
    struct text text = {0};
    struct tm parts;
    char stamp[64] = "";

    if (attrs_flag(options, PMIX_LOG_TIMESTAMP_OUTPUT) && gmtime_r(&seconds, &parts))
        strftime(stamp, sizeof(stamp), "%Y-%m-%dT%H:%M:%SZ", &parts);
    if (attrs_flag(options, PMIX_LOG_XML_OUTPUT)) {
        text_printf(&text, "<%s", channel);
        if (*stamp)
            text_printf(&text, " time=\"%s\"", stamp);
        text_add(&text, ">");
        add_escaped(&text, message);
        text_printf(&text, "</%s>", channel);
        return text_take(&text);
    }
    if (*stamp)
        text_printf(&text, "%s ", stamp);
    if (attrs_flag(options, PMIX_LOG_TAG_OUTPUT))
        text_printf(&text, "[%s] ", channel);
    text_add(&text, message);
    return text_take(&text);
}

static int32_t add_entry(struct log_entries *entries, const struct channel *channel,
                         const struct attr *datum, const struct attrs *options, int64_t now)
{
    const int64_t priority = attrs_number(options, PMIX_LOG_SYSLOG_PRI, LOG_ERR);
    const struct attr *source = attrs_find(options, PMIX_LOG_SOURCE);
    const bool is_store = channel->type == PMIX_UNDEF;
    struct text message = {0};

    if ((!is_store && datum->type != channel->type) || (source && source->type != PMIX_PROC) ||
        priority < 0 || priority > (LOG_FACMASK | LOG_PRIMASK))
        return PMIX_ERR_BAD_PARAM;
    if (is_store)
        text_printf(&message, "%s=", datum->key);
    add_value(&message, datum);
    entries->items = xreallocarray(entries->items, entries->count + 1, sizeof(*entries->items));
    entries->items[entries->count++] = (struct log_entry){
        .channel = channel->outlet == OUTLET_SYSLOG
                       ? xasprintf("%s.%s", channel->name, priorities[LOG_PRI(priority)])
                       : xstrdup(channel->name),
        .outlet = channel->outlet,
        .priority = (int)priority,
        .source = source ? xasprintf("%s:%" PRId64, source->text, source->number) : xstrdup("-"),
        .text = decorate(text_string(&message), channel->name, options, now)};
    text_free(&message);
    return PMIX_SUCCESS;
}

static int32_t add_datum(struct log_entries *entries, const struct attr *datum,
                         const struct attrs *options, int64_t now)
{
    int32_t status = PMIX_ERR_NOT_SUPPORTED;

    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        if (strcmp(channels[i].key, datum->key) == 0)
            return add_entry(entries, &channels[i], datum, options, now);
    }
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        if (attrs_flag(options, stores[i].key))
            status = add_entry(entries, &stores[i], datum, options, now);
    }
    return status == PMIX_ERR_NOT_SUPPORTED && !(datum->flags & PMIX_INFO_REQD) ? PMIX_SUCCESS
                                                                                : status;
}

/* The Standard lists channels and directives together, so callers put the latter in either array.
 */
static struct attrs gather_options(const struct attrs *arguments, const struct attrs *directives)
{
    const struct attrs *data = attrs_items(arguments, ARG_DATA);
    const struct attr *caller = attrs_find(arguments, ARG_PROC);
    struct attrs options = attrs_copy(directives);

    for (size_t i = 0; i < data->count; i++) {
        if (is_directive(data->items[i].key))
            attrs_add_copy(&options, &data->items[i]);
    }
    if (caller)
        attrs_add_proc(&options, PMIX_LOG_SOURCE, caller->text, (uint32_t)caller->number);
    return options;
}

/* Whether the request's PMIX_LOG_KEY and PMIX_LOG_VAL pair was logged before. Remembers a new
 * pair. */
static bool is_repeat(const struct attrs *options, struct words *topics)
{
    const char *key = attrs_string(options, PMIX_LOG_KEY);
    const char *value = attrs_string(options, PMIX_LOG_VAL);

    if (!key || !value || (attrs_find(options, PMIX_LOG_AGG) && !attrs_flag(options, PMIX_LOG_AGG)))
        return false;

    char *topic = xasprintf("%s\n%s", key, value);
    const bool is_known = words_contain(topics, topic);

    if (!is_known)
        words_add(topics, topic);
    free(topic);
    return is_known;
}

int32_t log_entries_add(struct log_entries *entries, const struct attrs *arguments,
                        const struct attrs *directives, int64_t now, struct words *topics)
{
    const struct attrs *data = attrs_items(arguments, ARG_DATA);
    struct attrs options = gather_options(arguments, directives);
    const size_t before = entries->count;
    int32_t status = PMIX_SUCCESS;

    for (size_t i = 0; status == PMIX_SUCCESS && i < data->count; i++) {
        if (!is_directive(data->items[i].key))
            status = add_datum(entries, &data->items[i], &options, now);
    }
    if (status == PMIX_SUCCESS && entries->count == before)
        status = PMIX_ERR_NOT_SUPPORTED;
    if (status != PMIX_SUCCESS || is_repeat(&options, topics))
        log_entries_truncate(entries, before);
    else if (attrs_flag(&options, PMIX_LOG_ONCE))
        log_entries_truncate(entries, before + 1);
    attrs_free(&options);
    return status;
}

void log_entries_truncate(struct log_entries *entries, size_t count)
{
    while (entries->count > count) {
        struct log_entry *entry = &entries->items[--entries->count];

        free(entry->channel);
        free(entry->source);
        free(entry->text);
    }
    if (!count) {
        free(entries->items);
        entries->items = NULL;
    }
}
