#include "catalog/yaml_aliases.h"

struct walk {
    struct yaml_file *file;
    size_t size; /* of the nodes so far, each as often as it is reached */
};

static yaml_node_t *node_at(const struct walk *walk, int index)
{
    return yaml_document_get_node(&walk->file->document, index);
}

static size_t pair_count(const yaml_node_t *mapping)
{
    return (size_t)(mapping->data.mapping.pairs.top - mapping->data.mapping.pairs.start);
}

static bool is_merge_key(const yaml_node_t *key)
{
    const char *text = yaml_scalar(key);

    return text && strcmp(text, "<<") == 0 && key->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

/* A mapping's own keys outrank merged ones, and earlier sources outrank later ones. */
static bool merge(const struct walk *walk, int target, const yaml_node_t *sources)
{
    struct yaml_file *file = walk->file;
    const yaml_node_t *source;

    for (size_t i = 0; (source = yaml_item(file, sources, i)); i++) {
        if (source->type != YAML_MAPPING_NODE)
            return yaml_fail(file, source, "'<<' takes a mapping, or a list of them");
        if (pair_count(node_at(walk, target)) > MAX_YAML_KEYS || pair_count(source) > MAX_YAML_KEYS)
            return yaml_fail(file, source, "it has more than the limit of %d keys", MAX_YAML_KEYS);
        for (size_t p = 0; p < pair_count(source); p++) {
            const yaml_node_pair_t pair = source->data.mapping.pairs.start[p];
            const char *key = yaml_scalar(node_at(walk, pair.key));

            if ((!key || !yaml_find(file, node_at(walk, target), key)) &&
                !yaml_document_append_mapping_pair(&file->document, target, pair.key, pair.value))
                must_have(NULL);
        }
    }
    return true;
}

static bool apply_merge_keys(const struct walk *walk, int index)
{
    yaml_node_t *mapping = node_at(walk, index);

    for (size_t at = 0; at < pair_count(mapping);) {
        yaml_node_pair_t *pair = &mapping->data.mapping.pairs.start[at];
        const yaml_node_t *sources = node_at(walk, pair->value);

        if (!is_merge_key(node_at(walk, pair->key))) {
            at++;
            continue;
        }
        memmove(pair, pair + 1, (pair_count(mapping) - at - 1) * sizeof(*pair));
        mapping->data.mapping.pairs.top--;
        if (!merge(walk, index, sources))
            return false;
    }
    return true;
}

/* The limit on depth also ends an alias that stands inside its own anchor. */
static bool visit(struct walk *walk, int index, int depth)
{
    const yaml_node_t *node = node_at(walk, index);
    bool valid = true;

    walk->size += node->type == YAML_SCALAR_NODE ? node->data.scalar.length + 1 : 1;
    if (walk->size > MAX_YAML_SIZE)
        return FAIL(walk->file->error,
                    "%s: with its aliases written out, it is larger than the limit of %d MiB",
                    walk->file->path, MAX_YAML_SIZE >> 20);
    if (node->type == YAML_SCALAR_NODE)
        return true;
    if (depth > MAX_YAML_DEPTH)
        return yaml_fail(walk->file, node, "it is nested deeper than the limit of %d levels",
                         MAX_YAML_DEPTH);
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             valid && item < node->data.sequence.items.top; item++)
            valid = visit(walk, *item, depth + 1);
        return valid;
    }
    for (size_t i = 0; valid && i < pair_count(node); i++)
        valid = visit(walk, node->data.mapping.pairs.start[i].key, depth + 1) &&
                visit(walk, node->data.mapping.pairs.start[i].value, depth + 1);
    return valid && apply_merge_keys(walk, index);
}

bool yaml_resolve_aliases(struct yaml_file *file)
{
    /* libyaml numbers nodes from 1, and the root comes first. */
    return !yaml_document_get_root_node(&file->document) ||
           visit(&(struct walk){.file = file}, 1, 1);
}
