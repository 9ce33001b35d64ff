#include "calls/forward.h"

#include <dlfcn.h>
#include <link.h>

/* A function of libpmix, as it was last found. */
struct target {
    forwarded_fn *function;
    uintptr_t code_start; /* the segment that holds it */
    uintptr_t code_size;
    unsigned long long unloads; /* by the loader until then; a later one may have taken it away */
};

static _Thread_local struct target targets[FIRST_UPCALL];

static void *find_in(const char *object, const char *name)
{
    void *handle = object ? dlopen(object, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *symbol = handle ? dlsym(handle, name) : NULL;

    if (handle)
        dlclose(handle);
    return symbol;
}

static bool is_ours(const void *symbol)
{
    static const char marker;
    Dl_info theirs;
    Dl_info ours;

    return dladdr(symbol, &theirs) && dladdr(&marker, &ours) && theirs.dli_fbase == ours.dli_fbase;
}

/* A plugin that was opened with RTLD_LOCAL keeps its libpmix out of RTLD_NEXT's reach. */
forwarded_fn *forward_find(const char *name, const void *caller)
{
    void *symbol = dlsym(RTLD_NEXT, name);
    Dl_info object;

    if (!symbol)
        symbol = find_in("libpmix.so.2", name);
    /* A search from the program itself finds our own function. */
    if (!symbol && caller && dladdr(caller, &object) &&
        (symbol = find_in(object.dli_fname, name)) && is_ours(symbol))
        symbol = NULL;
    /* POSIX allows this conversion where ISO C does not. */
    return __extension__(forwarded_fn *) symbol;
}

static int count_unloads(struct dl_phdr_info *object, size_t size, void *unloads)
{
    (void)size;
    *(unsigned long long *)unloads = object->dlpi_subs;
    return 1;
}

static int find_segment(struct dl_phdr_info *object, size_t size, void *context)
{
    struct target *target = context;

    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;

        if (segment->p_type == PT_LOAD && (uintptr_t)target->function - start < segment->p_memsz) {
            target->code_start = start;
            target->code_size = segment->p_memsz;
            return 1;
        }
    }
    return 0;
}

struct forward forward_begin(enum crossing crossing, const void *caller)
{
    struct target *target = &targets[crossing];
    unsigned long long unloads = 0;

    dl_iterate_phdr(count_unloads, &unloads);
    if (!target->function || target->unloads != unloads) {
        *target = (struct target){.function = forward_find(crossing_function(crossing), caller),
                                  .unloads = unloads};
        dl_iterate_phdr(find_segment, target);
    }

    /* libpmix's calls of its own functions reach the probe too. */
    const bool is_internal = (uintptr_t)caller - target->code_start < target->code_size;

    const enum crossing own_call = is_internal ? NO_CROSSING : crossing;

    return (struct forward){target->function, own_call, tracker_enter(own_call)};
}

pmix_status_t forward_end(struct forward forward, pmix_status_t status)
{
    tracker_leave(forward.visit, status >= PMIX_SUCCESS || status == PMIX_OPERATION_SUCCEEDED);
    return status;
}
