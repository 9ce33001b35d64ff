#include "results/memory_site.h"

#include <fnmatch.h>
#include <string.h>

#define CALLED_BY " < "

/* These allocate on behalf of their callers, and so say nothing of who lost the memory. */
static bool is_helper(const struct symbol *symbol)
{
    static const char *const helpers[] = {
        "PMIx_*_create",     "PMIx_*_construct", "PMIx_*_destruct",
        "PMIx_*_free",       "PMIx_*_load",      "PMIx_*_unload",
        "PMIx_*_xfer",       "PMIx_*_list_*",    "PMIx_Argv_*",
        "PMIx_Data_*",       "PMIx_Setenv",      "PMIx_Load_[kn]*",
        "PMIx_Check_*",      "pmix_argv_*",      "pmix_bfrop*",
        "pmix[0-9]*_*pack",  "pmix[0-9]*_copy*", "pmix_value_*",
        "pmix_info_*",       "pmix_*darray_*",   "pmix_obj_*",
        "pmix_tma_*",        "pmix_*asprintf",   "pmix_*alloc",
        "pmix_list_*",       "pmix_class_*",     "pmix_pointer_array_*",
        "pmix_hash_table_*", "pmix_hotel_*",     "pmix_strncpy",
        "pmix_setenv",       "pmix_os_path",     "xcalloc",
        "xreallocarray",     "xmemdup",          "xstrdup",
        "xasprintf"};

    /* The first patterns would take these two for helpers. */
    if (!symbol || fnmatch("PMIx_Group_*", symbol->name, 0) == 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        if (fnmatch(helpers[i], symbol->name, 0) == 0)
            return true;
    }
    return false;
}

static bool is_telling(const struct frame *frame)
{
    return frame->owner != OWNER_SYSTEM && !is_helper(frame->symbol);
}

char *site_of(const struct stack *stack)
{
    struct text site = {0};

    for (const struct frame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        if (!is_telling(frame))
            continue;

        const struct symbol *symbol = frame->symbol;

        text_separate(&site, CALLED_BY);
        text_add(&site, symbol ? symbol->name : "?");
        if (symbol)
            break;
    }
    if (!site.length)
        text_add(&site, "?");
    return text_take(&site);
}

/* A frame without a name may be any function that its file does not name. */
static bool may_be(const struct frame *frame, const char *name)
{
    const struct symbol *symbol = frame->symbol;

    if (symbol)
        return strcmp(symbol->name, name) == 0;
    return frame->owner != OWNER_SYSTEM && !symbols_have(symbols_of(frame->module), name);
}

/* Whether a function that is not exported has a frame depends on the compiler, so such frames are
 * passed over. That holds only within one owner's code: what a callback leaks is not its caller's.
 */
static bool names_match(char *const *names, const struct stack *stack, const struct frame *frame,
                        enum owner passed)
{
    const bool has_begun = frame != stack->frames;

    for (; *names && frame < stack->frames + stack->count; frame++) {
        const struct symbol *symbol = frame->symbol;

        if (passed != OWNER_SYSTEM && is_telling(frame) && frame->owner != passed)
            return false;
        if (may_be(frame, *names) && names_match(names + 1, stack, frame + 1, OWNER_SYSTEM))
            return true;
        if (!is_telling(frame))
            continue;
        if (symbol && symbol->is_exported)
            return false;
        passed = frame->owner;
    }
    /* The callers may lie beyond a stack that was cut short. */
    return !*names || (has_begun && stack->count >= MOST_ALLOCATION_FRAMES);
}

static bool has_nameless_site(const struct stack *stack)
{
    for (const struct frame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        if (is_telling(frame))
            return !frame->symbol && frame->owner == OWNER_LIBPMIX;
    }
    return false;
}

bool site_matches(const char *site, const struct stack *stack)
{
    struct words parts = words_split(site, ' ');
    struct words names = {0};

    for (size_t i = 0; i < parts.count; i += 2)
        words_add(&names, parts.items[i]);

    /* With no caller to go by, a frame of the library that has no name could be anything. */
    const bool is_match = names.count && (names.count > 1 || !has_nameless_site(stack)) &&
                          names_match(names.items, stack, stack->frames, OWNER_SYSTEM);

    words_free(&names);
    words_free(&parts);
    return is_match;
}

enum owner stack_owner(const struct stack *stack)
{
    for (uint32_t i = 0; i < stack->count; i++) {
        if (stack->frames[i].owner != OWNER_SYSTEM)
            return stack->frames[i].owner;
    }
    return OWNER_SYSTEM;
}
