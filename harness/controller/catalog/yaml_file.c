#include "catalog/yaml_file.h"

#include "catalog/pattern.h"
#include "catalog/yaml_aliases.h"
#include "util/text.h"

#include <errno.h>

static bool read_whole(const char *path, struct text *content, struct error *error)
{
    FILE *stream = fopen(path, "rbe");
    char bytes[16 * 1024];

    if (!stream)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    for (size_t size;
         content->length <= MAX_YAML_SIZE && (size = fread(bytes, 1, sizeof(bytes), stream));)
        text_add_bytes(content, bytes, size);

    const bool whole = !ferror(stream) || FAIL(error, "cannot read %s: %s", path, strerror(errno));

    fclose(stream);
    return whole &&
           (content->length <= MAX_YAML_SIZE ||
            FAIL(error, "%s: it is larger than the limit of %d MiB", path, MAX_YAML_SIZE >> 20));
}

static void start_parser(yaml_parser_t *parser, const struct text *content)
{
    if (!yaml_parser_initialize(parser))
        must_have(NULL);
    yaml_parser_set_input_string(parser, (const unsigned char *)text_string(content),
                                 content->length);
}

static bool explain(const struct yaml_file *file, const yaml_parser_t *parser,
                    const struct text *content)
{
    size_t line = parser->problem_mark.line + 1;

    /* A fault in the encoding comes with an offset instead of a line. */
    for (size_t at = 0; parser->error == YAML_READER_ERROR && at < parser->problem_offset; at++)
        line += text_string(content)[at] == '\n';
    return FAIL(file->error, "%s:%zu: %s", file->path, line,
                parser->problem ? parser->problem : "not valid YAML");
}

/* Scans the tokens before loading, since libyaml's loader is slow on deep nesting and on many
 * anchors, and stops at the first YAML document. */
static bool keeps_to_limits(const struct yaml_file *file, const struct text *content)
{
    yaml_parser_t parser;
    yaml_token_t token = {0};
    size_t anchors = 0;
    int depth = 0;
    bool has_content = false;
    bool has_ended = false;
    bool valid = true;

    start_parser(&parser, content);
    for (bool is_last = false; valid && !is_last; yaml_token_delete(&token)) {
        if (!yaml_parser_scan(&parser, &token)) {
            valid = explain(file, &parser, content);
            break;
        }

        const size_t line = token.start_mark.line + 1;
        const yaml_token_type_t type = token.type;

        is_last = type == YAML_STREAM_END_TOKEN;
        depth += type == YAML_BLOCK_SEQUENCE_START_TOKEN ||
                 type == YAML_BLOCK_MAPPING_START_TOKEN || type == YAML_FLOW_SEQUENCE_START_TOKEN ||
                 type == YAML_FLOW_MAPPING_START_TOKEN;
        depth -= type == YAML_BLOCK_END_TOKEN || type == YAML_FLOW_SEQUENCE_END_TOKEN ||
                 type == YAML_FLOW_MAPPING_END_TOKEN;
        anchors += type == YAML_ANCHOR_TOKEN;
        if (depth > MAX_YAML_DEPTH)
            valid = FAIL(file->error, "%s:%zu: it is nested deeper than the limit of %d levels",
                         file->path, line, MAX_YAML_DEPTH);
        else if (anchors > MAX_YAML_KEYS)
            valid = FAIL(file->error, "%s:%zu: it has more than the limit of %d anchors",
                         file->path, line, MAX_YAML_KEYS);
        else if (has_content && (type == YAML_DOCUMENT_START_TOKEN || (has_ended && !is_last)))
            valid = FAIL(file->error, "%s:%zu: a second YAML document; remove this '---'",
                         file->path, line);
        has_ended = type == YAML_DOCUMENT_END_TOKEN;
        has_content |= type >= YAML_DOCUMENT_START_TOKEN;
    }
    yaml_parser_delete(&parser);
    return valid;
}

bool yaml_file_open(struct yaml_file *file, const char *path, struct error *error)
{
    struct text content = {0};
    yaml_parser_t parser;

    *file = (struct yaml_file){.path = path, .error = error};

    bool valid = read_whole(path, &content, error) && keeps_to_limits(file, &content);

    start_parser(&parser, &content);
    valid =
        valid && (yaml_parser_load(&parser, &file->document) || explain(file, &parser, &content));
    /* The loader stops at the end of the first value, whatever follows it. */
    if (valid) {
        yaml_document_t rest;

        valid = yaml_parser_load(&parser, &rest) || explain(file, &parser, &content);
        yaml_document_delete(valid ? &rest : &file->document);
    }
    if (valid && !(valid = yaml_resolve_aliases(file)))
        yaml_file_close(file);
    yaml_parser_delete(&parser);
    text_free(&content);
    return valid;
}

void yaml_file_close(struct yaml_file *file)
{
    yaml_document_delete(&file->document);
}

bool yaml_fail(const struct yaml_file *file, const yaml_node_t *node, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    error_format(file->error, "%s:%zu: %s", file->path, node->start_mark.line + 1,
                 text_string(&message));
    text_free(&message);
    return false;
}

const char *yaml_scalar(const yaml_node_t *node)
{
    const char *text =
        node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;

    return text && strlen(text) == node->data.scalar.length ? text : NULL;
}

bool yaml_is_null(const yaml_node_t *node)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL"};
    const char *text = yaml_scalar(node);

    for (size_t i = 0; text && i < COUNT_OF(spellings); i++) {
        if (strcmp(text, spellings[i]) == 0)
            return node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    }
    return false;
}

bool yaml_is_empty(const yaml_node_t *node)
{
    return !node || yaml_is_null(node) ||
           (node->type == YAML_SEQUENCE_NODE &&
            node->data.sequence.items.start == node->data.sequence.items.top);
}

/* NULL unless the node is a text that is not empty. */
static const char *scalar(const yaml_node_t *node)
{
    const char *text = yaml_scalar(node);

    return text && *text ? text : NULL;
}

static const yaml_node_t *key_at_index(struct yaml_file *file, const yaml_node_t *mapping,
                                       size_t index)
{
    return yaml_document_get_node(&file->document, mapping->data.mapping.pairs.start[index].key);
}

bool yaml_keys(struct yaml_file *file, const yaml_node_t *node, struct words *keys)
{
    if (node->type != YAML_MAPPING_NODE)
        return yaml_fail(file, node, "expected lines of the form 'key: value'");

    const size_t count = (size_t)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);

    if (count > MAX_YAML_KEYS)
        return yaml_fail(file, node, "it has more than the limit of %d keys", MAX_YAML_KEYS);
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *key = key_at_index(file, node, i);

        if (!scalar(key))
            return yaml_fail(file, key, "a key must be a text");
        if (words_contain(keys, scalar(key)))
            return yaml_fail(file, key, "'%s' is given twice", scalar(key));
        words_add(keys, scalar(key));
    }
    return true;
}

bool yaml_check_keys(struct yaml_file *file, const yaml_node_t *node, name_at_fn *key_at)
{
    struct words keys = {0};
    bool valid = yaml_keys(file, node, &keys);

    for (size_t i = 0; valid && i < keys.count; i++) {
        size_t known = 0;

        while (key_at(known) && strcmp(key_at(known), keys.items[i]) != 0)
            known++;
        if (!key_at(known))
            valid =
                yaml_fail(file, key_at_index(file, node, i), "unknown key '%s'", keys.items[i]) ||
                error_suggest(file->error, keys.items[i], key_at);
    }
    words_free(&keys);
    return valid;
}

const yaml_node_t *yaml_find(struct yaml_file *file, const yaml_node_t *mapping, const char *key)
{
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const char *name = scalar(yaml_document_get_node(&file->document, pair->key));

        if (name && strcmp(name, key) == 0)
            return yaml_document_get_node(&file->document, pair->value);
    }
    return NULL;
}

static const char *text_of(const struct yaml_file *file, const yaml_node_t *node, const char *key)
{
    if (!scalar(node))
        yaml_fail(file, node, "'%s' needs a text", key);
    return scalar(node);
}

const char *yaml_text(struct yaml_file *file, const yaml_node_t *mapping, const char *key)
{
    const yaml_node_t *node = yaml_find(file, mapping, key);

    if (!node)
        yaml_fail(file, mapping, "'%s' is missing", key);
    return node ? text_of(file, node, key) : NULL;
}

bool yaml_texts(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                struct words *texts)
{
    const yaml_node_t *node = yaml_find(file, mapping, key);

    if (!node || node->type != YAML_SEQUENCE_NODE) {
        const char *text = yaml_text(file, mapping, key);

        if (text)
            words_add(texts, text);
        return text != NULL;
    }
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++) {
        const char *text = text_of(file, yaml_document_get_node(&file->document, *item), key);

        if (!text)
            return false;
        words_add(texts, text);
    }
    return texts->count > 0 || yaml_fail(file, node, "'%s' is an empty list", key);
}

bool yaml_flag(struct yaml_file *file, const yaml_node_t *mapping, const char *key, bool *flag)
{
    const char *text = yaml_text(file, mapping, key);

    *flag = text && (strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0);
    return text && (*flag || strcasecmp(text, "false") == 0 || strcasecmp(text, "no") == 0 ||
                    yaml_fail(file, yaml_find(file, mapping, key), "%s is true or false, not '%s'",
                              key, text));
}

bool yaml_pattern(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                  char **pattern)
{
    const char *text = yaml_text(file, mapping, key);
    struct error cause;

    if (!text)
        return false;
    if (!file->trusts_patterns && !pattern_is_valid(text, &cause))
        return yaml_fail(file, yaml_find(file, mapping, key), "bad %s: %s", key, cause.text);
    *pattern = xstrdup(text);
    return true;
}

const yaml_node_t *yaml_item(struct yaml_file *file, const yaml_node_t *list, size_t index)
{
    if (list->type != YAML_SEQUENCE_NODE)
        return index ? NULL : list;

    const yaml_node_item_t *first = list->data.sequence.items.start;

    return index < (size_t)(list->data.sequence.items.top - first)
               ? yaml_document_get_node(&file->document, first[index])
               : NULL;
}
