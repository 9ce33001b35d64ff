/* The keys of a case that say how it should turn out. */
#include "suite/case_reader.h"
#include "util/number.h"

static const char *ending_at(size_t index)
{
    static const char *const endings[] = {"pass", "fail", "timeout", "crash", "error", NULL};

    return endings[index];
}

static bool read_endings(const struct case_source *source, struct suite_case *result)
{
    const yaml_node_t *holder = case_holder(source, "ending");
    struct words names = {0};
    bool valid = !holder || yaml_texts(source->file, holder, "ending", &names);

    result->endings[OUTCOME_PASS] = !holder;
    for (size_t i = 0; valid && i < names.count; i++) {
        enum outcome outcome = OUTCOME_SKIP;

        if (outcome_from_name(names.items[i], &outcome) && outcome != OUTCOME_SKIP)
            result->endings[outcome] = true;
        else
            valid = yaml_fail(source->file, yaml_find(source->file, holder, "ending"),
                              "an ending is pass, fail, timeout, crash or error, not '%s'",
                              names.items[i]) ||
                    error_suggest(source->file->error, names.items[i], ending_at);
    }
    words_free(&names);
    return valid;
}

static bool read_message(const struct case_source *source, struct suite_case *result)
{
    const yaml_node_t *holder = case_holder(source, "message");

    if (!holder)
        return true;
    if (!case_expects_failure(result))
        return holder != source->entry ||
               yaml_fail(source->file, yaml_find(source->file, holder, "message"),
                         "'message' is that of a failure, so it needs an 'ending' other than pass");
    return yaml_pattern(source->file, holder, "message", &result->message_pattern);
}

/* `2`, or `2+` for two or more. */
static bool read_upcall(struct yaml_file *file, const yaml_node_t *mapping, const char *name,
                        struct upcall_expectation *expectation)
{
    const yaml_node_t *node = yaml_find(file, mapping, name);
    const char *text = yaml_text(file, mapping, name);

    if (!callback_from_name(name, &expectation->callback))
        return yaml_fail(file, node, "unknown callback '%s'", name) ||
               error_suggest(file->error, name, callback_name_at);
    if (!text)
        return false;
    expectation->or_more = text[strlen(text) - 1] == '+';

    char *digits = must_have(strndup(text, strlen(text) - expectation->or_more));
    const bool valid = parse_u32(digits, UINT32_MAX, &expectation->count);

    free(digits);
    return valid ||
           yaml_fail(file, node, "'%s' is not a count, such as 2, or 2+ for two or more", text);
}

static bool read_upcalls(const struct case_source *source, struct suite_case *result)
{
    const yaml_node_t *holder = case_holder(source, "upcalls");
    const yaml_node_t *mapping = holder ? yaml_find(source->file, holder, "upcalls") : NULL;
    struct words names = {0};
    bool valid = !mapping || yaml_keys(source->file, mapping, &names);

    result->upcalls = xcalloc(names.count, sizeof(*result->upcalls));
    for (; valid && result->upcall_count < names.count; result->upcall_count++)
        valid = read_upcall(source->file, mapping, names.items[result->upcall_count],
                            &result->upcalls[result->upcall_count]);
    words_free(&names);
    return valid;
}

static bool read_library_errors(const struct case_source *source, struct suite_case *result)
{
    static const char key[] = "library-errors";
    const yaml_node_t *holder = case_holder(source, key);
    const char *text = holder ? yaml_text(source->file, holder, key) : "warn";

    result->forbids_library_errors = text && strcmp(text, "fail") == 0;
    return text && (result->forbids_library_errors || strcmp(text, "warn") == 0 ||
                    yaml_fail(source->file, yaml_find(source->file, holder, key),
                              "%s is warn or fail, not '%s'", key, text));
}

bool case_expects_failure(const struct suite_case *suite_case)
{
    for (enum outcome outcome = OUTCOME_PASS; outcome < OUTCOME_COUNT; outcome++) {
        if (suite_case->endings[outcome] && outcome_is_failure(outcome))
            return true;
    }
    return false;
}

bool case_read_expectations(const struct case_source *source, struct suite_case *result)
{
    const bool valid = read_endings(source, result) && read_message(source, result) &&
                       read_upcalls(source, result) && read_library_errors(source, result);

    /* A check that is meant to fail says nothing of its requirements. */
    result->is_scored &= !case_expects_failure(result);
    return valid;
}
