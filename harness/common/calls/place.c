#include "calls/place.h"

#include "util/alloc.h"

#include <regex.h>

const char *call_place_preposition(struct call_place place)
{
    return !place.crossing ? "before" : place.is_inside ? "in" : "after";
}

void text_add_call_place(struct text *text, struct call_place place)
{
    text_printf(text, "%s ", call_place_preposition(place));
    text_add_crossing(text, place.crossing);
}

char *without_call_places(const char *failure)
{
    /* The words that a place can follow, and then the place. */
    static const char pattern[] =
        "(signal [0-9]+ \\([^)]*\\)|with status [0-9]+|while [^;,]*|still running|"
        "hosting [^;:]*|still in the check|yet to finalize)(:|,? in|,? after|,? before) "
        "(ranks? |the |any PMIx|PMIx_)[^;]*";
    struct text rest = {0};
    regmatch_t match[2];
    regex_t place;

    if (regcomp(&place, pattern, REG_EXTENDED) != 0)
        must_have(NULL);
    for (; regexec(&place, failure, COUNT_OF(match), match, 0) == 0; failure += match[0].rm_eo)
        text_add_bytes(&rest, failure, (size_t)match[1].rm_eo);
    text_add(&rest, failure);
    regfree(&place);
    return text_take(&rest);
}
