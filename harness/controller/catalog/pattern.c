#include "catalog/pattern.h"

#include <regex.h>

bool pattern_is_valid(const char *pattern, struct error *error)
{
    regex_t compiled;
    const int code = regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB);

    if (code)
        regerror(code, &compiled, error->text, sizeof(error->text));
    else
        regfree(&compiled);
    return !code;
}

bool pattern_matches(const char *pattern, const char *text)
{
    regex_t compiled;

    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;

    const bool matches = regexec(&compiled, text, 0, NULL, 0) == 0;

    regfree(&compiled);
    return matches;
}
