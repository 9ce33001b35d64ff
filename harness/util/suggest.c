#include "util/suggest.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_WORD = 63 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits that turn `word` into `name`, ignoring case. */
static size_t distance(const char *word, size_t length, const char *name)
{
    size_t row[LONGEST_WORD + 1];

    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;

        for (size_t i = 1; i <= length; i++) {
            const bool same = tolower((unsigned char)word[i - 1]) == tolower((unsigned char)*name);
            const size_t best = smaller(diagonal + !same, smaller(row[i], row[i - 1]) + 1);

            diagonal = row[i];
            row[i] = best;
        }
    }
    return row[length];
}

bool error_suggest(struct error *error, const char *word, name_at_fn *name_at)
{
    const size_t length = strlen(word);
    const char *nearest = NULL;
    size_t least = smaller(length / 2, 3) + 1;

    for (size_t i = 0; length <= LONGEST_WORD && name_at(i); i++) {
        const size_t edits = distance(word, length, name_at(i));

        if (edits < least) {
            least = edits;
            nearest = name_at(i);
        }
    }
    if (nearest)
        error_format(error, "%s; did you mean '%s'?", error->text, nearest);
    return false;
}
