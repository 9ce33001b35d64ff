#include "catalog/acceptances.h"

#include "catalog/yaml_file.h"

void acceptances_add(struct acceptances *list, const char *pattern, const char *reason)
{
    words_add(&list->patterns, pattern);
    words_add(&list->reasons, reason);
}

static bool read_entries(struct yaml_file *file, const yaml_node_t *root, struct acceptances *list)
{
    struct words patterns = {0};
    bool valid =
        root->type == YAML_MAPPING_NODE
            ? yaml_keys(file, root, &patterns)
            : yaml_fail(file, root, "expected lines of the form 'DEFECT-OR-CASE: the reason'");

    for (size_t i = 0; valid && i < patterns.count; i++) {
        const yaml_node_t *node = yaml_find(file, root, patterns.items[i]);
        const char *reason = yaml_is_null(node) ? NULL : yaml_scalar(node);

        if (reason && *reason)
            acceptances_add(list, patterns.items[i], reason);
        else
            valid = yaml_fail(file, node, "'%s' needs the reason why it is accepted",
                              patterns.items[i]);
    }
    words_free(&patterns);
    return valid;
}

bool acceptances_load(struct acceptances *list, const char *path, struct error *error)
{
    struct yaml_file file;

    if (!yaml_file_open(&file, path, error))
        return false;

    const yaml_node_t *root = yaml_document_get_root_node(&file.document);
    const bool valid = yaml_is_empty(root) || read_entries(&file, root, list);

    yaml_file_close(&file);
    return valid;
}

void acceptances_free(struct acceptances *list)
{
    words_free(&list->patterns);
    words_free(&list->reasons);
}
