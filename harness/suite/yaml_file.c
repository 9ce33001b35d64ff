#include "suite/yaml_file.h"

#include "util/text.h"

#include <errno.h>

static bool load(yaml_parser_t *parser, FILE *stream, const struct yaml_file *file,
                 yaml_document_t *document)
{
    if (yaml_parser_load(parser, document))
        return true;

    size_t line = parser->problem_mark.line + 1;

    /* A fault in the encoding comes with an offset instead of a line. */
    if (parser->error == YAML_READER_ERROR && fseek(stream, 0, SEEK_SET) == 0) {
        for (size_t at = 0; at < parser->problem_offset; at++)
            line += getc(stream) == '\n';
    }
    return FAIL(file->error, "%s:%zu: %s", file->path, line,
                parser->problem ? parser->problem : "not valid YAML");
}

static bool is_at_end(yaml_parser_t *parser, FILE *stream, const struct yaml_file *file)
{
    yaml_document_t next;

    if (!load(parser, stream, file, &next))
        return false;

    const bool ended = !yaml_document_get_root_node(&next) ||
                       FAIL(file->error, "%s:%zu: a second YAML document; remove this '---'",
                            file->path, next.start_mark.line + 1);

    yaml_document_delete(&next);
    return ended;
}

bool yaml_file_open(struct yaml_file *file, const char *path, struct error *error)
{
    FILE *stream = fopen(path, "rbe");
    yaml_parser_t parser;

    if (!stream)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    *file = (struct yaml_file){.path = path, .error = error};
    if (!yaml_parser_initialize(&parser))
        must_have(NULL);
    yaml_parser_set_input_file(&parser, stream);

    const bool loaded = load(&parser, stream, file, &file->document);
    const bool valid = loaded && is_at_end(&parser, stream, file);

    if (loaded && !valid)
        yaml_file_close(file);
    yaml_parser_delete(&parser);
    fclose(stream);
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

/* NULL unless the node is a text that is not empty. */
static const char *scalar(const yaml_node_t *node)
{
    const bool is_text = node->type == YAML_SCALAR_NODE && node->data.scalar.length;

    return is_text ? (const char *)node->data.scalar.value : NULL;
}

static bool is_valid_key(const char *key, name_at_fn *key_at)
{
    for (size_t i = 0; key_at(i); i++) {
        if (strcmp(key_at(i), key) == 0)
            return true;
    }
    return false;
}

bool yaml_check_keys(struct yaml_file *file, const yaml_node_t *node, name_at_fn *key_at)
{
    struct words seen = {0};
    bool valid = true;

    if (node->type != YAML_MAPPING_NODE)
        return yaml_fail(file, node, "expected lines of the form 'key: value'");
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         valid && pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key_node = yaml_document_get_node(&file->document, pair->key);
        const char *key = scalar(key_node) ? scalar(key_node) : "";

        if (!is_valid_key(key, key_at))
            valid = yaml_fail(file, key_node, "unknown key '%s'", key) ||
                    error_suggest(file->error, key, key_at);
        else if (words_contain(&seen, key))
            valid = yaml_fail(file, key_node, "'%s' is given twice", key);
        words_add(&seen, key);
    }
    words_free(&seen);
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
