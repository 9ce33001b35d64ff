#include "report/page.h"

#include "report/facts.h"
#include "report/failure_text.h"
#include "results/document.h"

#include <string.h>

static const char head[] =
    "<meta charset=\"utf-8\"/>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
    "<meta http-equiv=\"Content-Security-Policy\""
    " content=\"default-src 'none'; style-src 'unsafe-inline'\"/>\n"
    "<style>\n"
    ":root{color-scheme:light dark;--good:#1a7f37;--bad:#cf222e;--known:#9a6700;--none:#6e7781;"
    "--line:#8884;--shade:#8881}\n"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:68rem;margin:2rem auto;padding:0 1rem}\n"
    "h1{margin:0 0 .6rem}h2{margin:2.2rem 0 .6rem;border-bottom:1px solid var(--line)}\n"
    "h3{margin:1.2rem 0 .3rem}\n"
    "table{border-collapse:collapse;width:100%}\n"
    "td,th{padding:.25rem .6rem;text-align:left;vertical-align:top;"
    "border-bottom:1px solid var(--line)}\n"
    "td{overflow-wrap:break-word}.facts td{overflow-wrap:anywhere}.facts th{width:5rem}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums}.id{white-space:nowrap}\n"
    ".note{color:var(--none);font-size:.88em}.note a{margin-right:.8em;display:inline-block}\n"
    "pre{background:var(--shade);padding:.6rem;margin:.3rem 0 .6rem;white-space:pre-wrap;"
    "overflow-wrap:anywhere;font-size:.85em}\n"
    "summary{cursor:pointer;overflow-wrap:anywhere}:target{background:var(--shade)}\n"
    ".badge{display:inline-block;min-width:4.6em;padding:0 .3em;border-radius:.3em;color:#fff;"
    "text-align:center;font-size:.85em}\n"
    ".verdict{padding:.7rem 1rem;border-radius:.4rem;color:#fff;font-size:1.2em}\n"
    ".good{background:var(--good)}.bad{background:var(--bad)}.known{background:var(--known)}"
    ".none{background:var(--none)}\n"
    ".bar{display:flex;height:.8em;min-width:5rem;margin-top:.4em}\n"
    "</style>\n";

struct markup *page_begin(FILE *out, const char *title, const char *own_style)
{
    struct markup *page = markup_begin(out, "<!DOCTYPE html>\n");

    markup_open(page, "html", NULL);
    markup_attribute(page, "lang", "en");
    markup_open(page, "head", NULL);
    markup_raw(page, head);
    markup_raw(page, own_style);
    markup_element(page, "title", NULL, "%s", title);
    markup_close(page);
    markup_open(page, "body", NULL);
    markup_element(page, "h1", NULL, "%s", title);
    return page;
}

void page_badge(struct markup *page, const char *word)
{
    static const struct {
        const char *word;
        const char *colour;
    } colours[] = {{"pass", "good"},   {"passed", "good"}, {"xfail", "known"},
                   {"xpass", "known"}, {"skip", "none"},   {"untested", "none"}};
    const char *colour = "bad";

    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        if (strcmp(colours[i].word, word) == 0)
            colour = colours[i].colour;
    }
    markup_open(page, "span", NULL);
    markup_attribute(page, "class", "badge %s", colour);
    markup_text(page, "%s", word);
    markup_close(page);
}

void page_case(struct markup *page, const json_t *document, const json_t *test_case,
               const char *anchor, bool is_open)
{
    struct text gist = {0};
    struct text story = {0};

    if (!is_open)
        text_add_case_gist(&gist, test_case);
    if (json_array_size(json_object_get(test_case, "library_errors")))
        text_printf(&gist, "%sthe library printed errors", gist.length ? "; " : "");
    text_add_case_story(&story, "", document, test_case);
    markup_open(page, "details", NULL);
    if (anchor)
        markup_attribute(page, "id", "%s", anchor);
    if (is_open)
        markup_attribute(page, "open", "open");
    markup_open(page, "summary", NULL);
    page_badge(page, text_at(test_case, "verdict"));
    markup_text(page, " %s ", text_at(test_case, "name"));
    markup_element(page, "span", "note", "%.2fs %s", real_at(test_case, "seconds"),
                   text_string(&gist));
    markup_close(page);
    if (story.length)
        markup_element(page, "pre", NULL, "%s", text_string(&story));
    markup_close(page);
    markup_raw(page, "\n");
    text_free(&gist);
    text_free(&story);
}

void page_facts(struct markup *page, const json_t *document)
{
    struct facts facts = facts_of(document);

    markup_open(page, "table", "facts");
    for (size_t i = 0; i < facts.labels.count; i++) {
        markup_open(page, "tr", NULL);
        markup_element(page, "th", NULL, "%s", facts.labels.items[i]);
        markup_element(page, "td", NULL, "%s", facts.values.items[i]);
        markup_close(page);
    }
    markup_close(page);
    facts_free(&facts);
}
