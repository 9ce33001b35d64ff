#include "wire/token.h"

#include "util/number.h"
#include "util/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Each field ends with a NUL. */
enum field { FIELD_TYPE, FIELD_NSPACE, FIELD_RANK, FIELD_CHECKSUM, FIELD_COUNT };

static uint64_t checksum(const struct text *text)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < text->length; i++) {
        uint64_t state = sum ^ (uint8_t)text->data[i];

        sum = random_next(&state);
    }
    return sum;
}

struct text token_make(const char *nspace, uint32_t rank)
{
    struct text token = {0};

    text_add_bytes(&token, TOKEN_TYPE, sizeof(TOKEN_TYPE));
    text_add_bytes(&token, nspace, strlen(nspace) + 1);
    text_printf(&token, "%u", rank);
    text_add_bytes(&token, "", 1);
    text_printf(&token, "%016" PRIx64, checksum(&token));
    text_add_bytes(&token, "", 1);
    return token;
}

bool token_read(struct bytes token, pmix_proc_t *owner)
{
    const char *fields[FIELD_COUNT];
    size_t at = 0;

    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (at == token.size || !memchr(token.data + at, '\0', token.size - at))
            return false;
        fields[i] = token.data + at;
        at += strlen(fields[i]) + 1;
    }
    if (!parse_u32(fields[FIELD_RANK], UINT32_MAX, &owner->rank))
        return false;
    snprintf(owner->nspace, sizeof(owner->nspace), "%s", fields[FIELD_NSPACE]);

    struct text genuine = token_make(owner->nspace, owner->rank);
    const bool is_genuine =
        genuine.length == token.size && memcmp(genuine.data, token.data, token.size) == 0;

    text_free(&genuine);
    return is_genuine;
}
