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

bool error_suggest_word(struct error *error, const char *word, const struct words *names)
{
    const size_t length = strlen(word);
    const char *nearest = NULL;
    size_t least = smaller(length / 2, 3) + 1;

    for (size_t i = 0; length <= LONGEST_WORD && i < names->count; i++) {
        const size_t edits = distance(word, length, names->items[i]);

        if (edits < least) {
            least = edits;
            nearest = names->items[i];
        }
    }
    if (nearest)
        error_format(error, "%s; did you mean '%s'?", error->text, nearest);
    return false;
}

bool error_suggest(struct error *error, const char *word, name_at_fn *name_at)
{
    struct words names = {0};

    for (size_t i = 0; name_at(i); i++)
        words_add(&names, name_at(i));
    error_suggest_word(error, word, &names);
    words_free(&names);
    return false;
}
