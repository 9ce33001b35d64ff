#include "report/markup.h"

#include <libxml/xmlwriter.h>
#include <stdlib.h>

#define XML_TEXT(string) ((const xmlChar *)(string))

struct markup {
    xmlTextWriterPtr writer;
};

struct markup *markup_begin(FILE *out, const char *preamble)
{
    struct markup *markup = xcalloc(1, sizeof(*markup));

    fputs(preamble, out);
    markup->writer = must_have(xmlNewTextWriter(must_have(xmlOutputBufferCreateFile(out, NULL))));
    return markup;
}

void markup_end(struct markup *markup)
{
    xmlTextWriterEndDocument(markup->writer);
    xmlFreeTextWriter(markup->writer);
    free(markup);
}

void markup_open(struct markup *markup, const char *element, const char *class_name)
{
    xmlTextWriterStartElement(markup->writer, XML_TEXT(element));
    if (class_name)
        markup_attribute(markup, "class", "%s", class_name);
}

void markup_attribute(struct markup *markup, const char *name, const char *format, ...)
{
    struct text value = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&value, format, arguments);
    va_end(arguments);
    xmlTextWriterWriteAttribute(markup->writer, XML_TEXT(name), XML_TEXT(text_string(&value)));
    text_free(&value);
}

static void write_text(struct markup *markup, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static void write_text(struct markup *markup, const char *format, va_list arguments)
{
    struct text text = {0};

    text_vprintf(&text, format, arguments);
    xmlTextWriterWriteString(markup->writer, XML_TEXT(text_string(&text)));
    text_free(&text);
}

void markup_text(struct markup *markup, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_text(markup, format, arguments);
    va_end(arguments);
}

void markup_close(struct markup *markup)
{
    xmlTextWriterFullEndElement(markup->writer);
}

void markup_close_void(struct markup *markup)
{
    xmlTextWriterEndElement(markup->writer);
}

void markup_element(struct markup *markup, const char *element, const char *class_name,
                    const char *format, ...)
{
    va_list arguments;

    markup_open(markup, element, class_name);
    va_start(arguments, format);
    write_text(markup, format, arguments);
    va_end(arguments);
    markup_close(markup);
}

void markup_raw(struct markup *markup, const char *constant)
{
    xmlTextWriterWriteRaw(markup->writer, XML_TEXT(constant));
}
