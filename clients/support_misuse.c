/* Helpers that are given a missing argument, a value without its object, or a damaged buffer. Any
 * result will do, but they must return. The attempts run in forked copies of the rank, since they
 * are many and a copy is cheaper to lose than a job. */
#include "kv_samples.h"
#include "lib/heap_limit.h"
#include "lib/newer.h"
#include "support.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { MOST_ARGUMENTS = 5, BLOCK = 4096, TYPE_COUNT = 80 };

typedef void attempt_function(struct client *c, size_t index);

static _Noreturn void attempt_in_copy(struct client *c, attempt_function *attempt,
                                      volatile size_t *index, size_t count)
{
    /* No core file, no report of its death, and none of the library's many complaints. */
    prctl(PR_SET_DUMPABLE, 0);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    close(STDERR_FILENO);
    for (; *index < count; ++*index)
        attempt(c, *index);
    _exit(EXIT_SUCCESS);
}

/* The first attempt from `first` on that does not return, or `count`. */
static size_t next_crash(struct client *c, attempt_function *attempt, size_t first, size_t count)
{
    size_t *index =
        mmap(NULL, sizeof(*index), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    SETUP(c, index != MAP_FAILED ? PMIX_SUCCESS : PMIX_ERR_NOMEM);
    *index = first;
    /* The library's thread must hold no lock that the copy needs. */
    flush_server();

    const pid_t copy = fork();

    if (copy == 0)
        attempt_in_copy(c, attempt, index, count);
    SETUP(c, copy > 0 ? PMIX_SUCCESS : PMIX_ERR_OUT_OF_RESOURCE);
    TEMP_FAILURE_RETRY(waitpid(copy, NULL, 0));
    first = *index;
    munmap(index, sizeof(*index));
    return first;
}

static void expect_no_crash(struct client *c, const char *what, attempt_function *attempt,
                            size_t first, size_t count)
{
    struct text crashes = {0};

    for (size_t at = first; (at = next_crash(c, attempt, at, count)) < count; at++) {
        text_separate(&crashes, " ");
        text_printf(&crashes, "%zu", at);
    }
    EXPECT_STRING(c, what, crashes.length ? client_adopt(c, text_take(&crashes)) : "none", "none");
}

/* `arguments` has a letter for each: see `argument_of`. A capital one is also tried as NULL. Those
 * are the arguments that libpmix 7 guards. */
struct helper {
    const char *name;
    const char *arguments;
};

static void *argument_of(struct client *c, char letter, pmix_data_type_t hollow_type)
{
    /* Also room for a structure that some release reads in place of the value's own data. */
    union {
        char text[BLOCK];
        pmix_value_t value;
        pmix_info_t info;
    } *block = client_keep(c, sizeof(*block));

    switch (tolower(letter)) {
    case 's':
        return strcpy(block->text, "hwloc:0");
    case 'o':
        return strcpy(block->text, "hwloc:SK0:CR0");
    case 'c':
        PMIx_Parse_cpuset_string(client_text(c, "hwloc:0"), (void *)block);
        return block;
    case 'l':
        return PMIx_Info_list_start();
    case 'v':
        block->value = U32_VALUE(1);
        return block;
    case 'h':
        block->value.type = hollow_type;
        return block;
    case 'i':
        block->info = (pmix_info_t){.key = "key", .value.type = hollow_type};
        return block;
    case 'u':
        return (void *)PMIX_UINT32; /* NOLINT(performance-no-int-to-ptr) */
    case 'w':
        return (void *)PMIX_VALUE; /* NOLINT(performance-no-int-to-ptr) */
    case '1':
        return (void *)1; /* NOLINT(performance-no-int-to-ptr) */
    case '0':
        return NULL;
    default: /* `z`: zeros, which make an empty structure of any kind or the room for a result */
        return block;
    }
}

static void (*function_of(struct client *c))(void)
{
    const struct helper *helper = c->check->data;

    return newer_function(c, client_text(c, "PMIx_%s", helper->name));
}

/* Every argument is a pointer or an integer, so one prototype serves all. They count from 1. */
static void call_helper(struct client *c, size_t missing, pmix_data_type_t hollow_type)
{
    const char *letters = ((const struct helper *)c->check->data)->arguments;
    void *a[MOST_ARGUMENTS] = {0};

    for (size_t i = 0; letters[i]; i++)
        a[i] = i + 1 == missing ? NULL : argument_of(c, letters[i], hollow_type);
    ((void (*)(void *, void *, void *, void *, void *))function_of(c))(a[0], a[1], a[2], a[3],
                                                                       a[4]);
}

/* Number 0 omits none, and leaves only the structures empty. */
static void omit_argument(struct client *c, size_t number)
{
    if (!number || isupper(((const struct helper *)c->check->data)->arguments[number - 1]))
        call_helper(c, number, PMIX_UNDEF);
}

static void takes_null(struct client *c)
{
    const struct helper *helper = c->check->data;

    function_of(c);
    expect_no_crash(c, client_text(c, "the arguments whose NULL crashes PMIx_%s", helper->name),
                    omit_argument, 0, strlen(helper->arguments) + 1);
}

static void pass_hollow(struct client *c, size_t type)
{
    call_helper(c, 0, (pmix_data_type_t)type);
}

static void takes_hollow(struct client *c)
{
    const struct helper *helper = c->check->data;

    function_of(c);
    expect_no_crash(c, client_text(c, "the types whose empty value crashes PMIx_%s", helper->name),
                    pass_hollow, 0, TYPE_COUNT);
}

/* A copy that ends where the memory does, so that reading on is a crash. */
static char *at_edge(const char *bytes, size_t size)
{
    enum { ROOM = 1 << 16 };
    static char *room;

    if (!room) {
        room = mmap(NULL, (size_t)2 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        mprotect(room, ROOM, PROT_READ | PROT_WRITE);
        limit_heap();
    }
    return memcpy(room + ROOM - size, bytes, size);
}

static void unpack(char *bytes, size_t size)
{
    pmix_data_buffer_t buffer = {bytes, bytes + size, bytes, size, size};
    pmix_value_t *value = xcalloc(1, sizeof(*value));
    int32_t count = 1;

    if (PMIx_Data_unpack(NULL, &buffer, value, &count, PMIX_VALUE) == PMIX_SUCCESS)
        PMIx_Value_destruct(value);
    free(value);
}

struct damage {
    size_t reach; /* how many of the first bytes it is done to */
    void (*inflict)(const char *bytes, size_t size, size_t at);
};

static void cut(const char *bytes, size_t size, size_t at)
{
    (void)size;
    unpack(at_edge(bytes, at), at);
}

static void unpack_changed(const char *bytes, size_t size, size_t at, int byte)
{
    char *copy = at_edge(bytes, size);

    copy[at] = (char)byte;
    unpack(copy, size);
}

static void change(const char *bytes, size_t size, size_t at)
{
    const int choices[] = {0, INT8_MAX, UINT8_MAX, bytes[at] + 1};

    for (size_t i = 0; i < COUNT_OF(choices); i++)
        unpack_changed(bytes, size, at, choices[i]);
}

static void retype(const char *bytes, size_t size, size_t at)
{
    for (int type = 0; type < TYPE_COUNT; type++)
        unpack_changed(bytes, size, at, type);
}

static void damage_sample(struct client *c, size_t index)
{
    const struct damage *damage = c->check->data;
    pmix_value_t *sample = (pmix_value_t *)kv_samples[index].values;
    pmix_data_buffer_t packed = {0};

    /* Some releases crash on the sound sample of a regex, which data/regex reports. */
    if (sample->type != PMIX_REGEX &&
        PMIx_Data_pack(NULL, &packed, sample, 1, PMIX_VALUE) == PMIX_SUCCESS) {
        for (size_t at = 0; at < packed.bytes_used && at < damage->reach; at++)
            damage->inflict(packed.base_ptr, packed.bytes_used, at);
    }
    free(packed.base_ptr);
}

static void takes_damage(struct client *c)
{
    const size_t first = next_crash(c, damage_sample, 0, kv_sample_count);

    EXPECT_STRING(c, "the first sample whose damaged buffer crashes PMIx_Data_unpack",
                  first < kv_sample_count ? kv_samples[first].name : "none", "none");
}

static void decompress_stub(struct client *c, size_t size)
{
    uint8_t *bytes = NULL;
    size_t count = 0;

    (void)c;
    PMIx_Data_decompress((uint8_t *)at_edge("\1\0\0\0\x78\x9c\3\0", size), size, &bytes, &count);
}

static void takes_stubs(struct client *c)
{
    expect_no_crash(c, "the sizes of a cut block that crash PMIx_Data_decompress", decompress_stub,
                    0, sizeof(uint64_t));
}

/* Arrays in arrays, 10 to the power of `digits` deep. */
static void pack_nest(struct client *c, size_t digits)
{
    pmix_data_buffer_t buffer = {0};
    pmix_data_array_t *nest = client_keep(c, sizeof(*nest));
    size_t depth = 1;

    while (digits--)
        depth *= 10;
    for (nest->type = PMIX_UINT8; depth--;)
        nest = xmemdup(&(pmix_data_array_t){PMIX_DATA_ARRAY, 1, nest}, sizeof(*nest));
    if (PMIx_Data_pack(NULL, &buffer, &VALUE(PMIX_DATA_ARRAY, darray, nest), 1, PMIX_VALUE) ==
        PMIX_SUCCESS)
        unpack(buffer.base_ptr, buffer.bytes_used);
}

static void takes_nests(struct client *c)
{
    enum { MOST_DIGITS = 6 };

    expect_no_crash(c, "the powers of ten whose depth of arrays crashes packing or unpacking",
                    pack_nest, 1, MOST_DIGITS + 1);
}

static void add_helpers(const char *prefix, void (*run)(struct client *c),
                        const struct helper helpers[], size_t count)
{
    for (const struct helper *helper = helpers; helper < helpers + count; helper++) {
        char *word = xstrdup(helper->name);

        for (char *at = word; *at; at++)
            *at = (char)(*at == '_' ? '-' : tolower(*at));
        add_check((struct client_check){
            .name = joined_name(prefix, word), .req = "ARG-09", .run = run, .data = helper});
        free(word);
    }
}

#define DAMAGE(name_, run_, data_)                                                           \
    {                                                                                        \
        .name = "damaged-" name_, .req = "ARG-09", .run = (run_), .needs = NEEDS_PLAIN_HEAP, \
        .data = (data_)                                                                      \
    }

void add_misuse_checks(void)
{
    static const struct helper with_null[] = {
        {"Check_key", "SS"},
        {"Check_nspace", "SS"},
        {"Check_procid", "ZZ"},
        {"Nspace_invalid", "S"},
        {"Procid_invalid", "Z"},
        {"Data_compress", "S1zz"},
        {"Data_decompress", "S1Zz"},
        {"Value_true", "V"},
        {"Argv_copy", "Z"},
        {"Argv_split", "S1"},
        {"Argv_split_inter", "S11"},
        {"Argv_split_with_empty", "S1"},
        {"Argv_join", "Z1"},
        {"Argv_count", "Z"},
        {"Argv_append_nosize", "ZS"},
        {"Argv_append_unique_nosize", "ZS"},
        {"Argv_prepend_nosize", "ZS"},
        {"Argv_free", "Z"},
        {"Get_attribute_name", "S"},
        {"Get_attribute_string", "S"},
        {"Info_list_get_info", "L0Z"},
        {"Info_list_get_size", "L"},
        {"Data_copy", "ZZu"},
        {"Data_copy_payload", "ZZ"},
        {"Data_embed", "ZZ"},
        {"Data_load", "ZZ"},
        {"Data_print", "ZSZu"},
        {"Data_unload", "ZZ"},
        {"Get_cpuset", "Z0"},
        {"Get_relative_locality", "OOZ"},
        {"Info_get_size", "iZ"},
        {"Info_list_add", "LSZu"},
        {"Info_list_add_unique", "LSZu1"},
        {"Info_list_add_value", "LSv"},
        {"Info_list_add_value_unique", "LSv1"},
        {"Info_list_convert", "LZ"},
        {"Info_list_insert", "LI"},
        {"Info_list_prepend", "LSZu"},
        {"Info_list_xfer", "LI"},
        {"Info_list_xfer_unique", "LI1"},
        {"Info_list_release", "L"},
        {"Info_load", "zSZu"},
        {"Info_xfer", "ZI"},
        {"Parse_cpuset_string", "SZ"},
        {"Setenv", "SS1Z"},
        {"Value_get_number", "VZu"},
        {"Value_get_size", "VZ"},
        {"Value_load", "zZu"},
        {"Value_unload", "VZZ"},
        {"generate_ppn", "SZ"},
        {"generate_regex", "SZ"},
        {"server_generate_cpuset", "SZ"},
        {"server_generate_cpuset_string", "CZ"},
        {"server_generate_locality_string", "CZ"},
        {"App_release", "Z"},
        {"Query_release", "Z"},
        {"Byte_object_load", "zS1"},
        {"Data_array_free", "Z"},
        {"Data_buffer_load", "ZS1"},
        {"Data_buffer_release", "Z"},
        {"Data_buffer_unload", "Zzz"},
        {"Envar_load", "zSS1"},
        {"Load_key", "zS"},
        {"Load_nspace", "zS"},
        {"Load_procid", "ZS1"},
        {"Multicluster_nspace_parse", "SZZ"},
        {"Pdata_load", "ZZSZu"},
        {"Pdata_xfer", "ZZ"},
        {"Proc_load", "zS1"},
        {"Regattr_load", "zSSuS"},
        {"Xfer_procid", "ZZ"},
        {"Value_string", "V"},
        {"Proc_string", "Z"},
        {"App_string", "z"},
        {"Regattr_xfer", "zz"},
        {"Cpuset_destruct", "Z"},
        {"Topology_destruct", "Z"},
        {"Info_free", "Z1"},
        {"Value_free", "Z1"},
        {"Proc_free", "Z1"},
        {"Pdata_free", "Z1"},
        {"App_free", "Z1"},
        {"Query_free", "Z1"},
    };
    static const struct helper with_hollow[] = {
        {"Value_string", "h"},    {"Info_string", "i"},        {"Value_compare", "hh"},
        {"Value_get_size", "hz"}, {"Info_get_size", "iz"},     {"Value_xfer", "zh"},
        {"Info_xfer", "zi"},      {"Info_list_xfer", "li"},    {"Value_unload", "hzz"},
        {"Value_destruct", "h"},  {"Value_get_number", "hzu"}, {"Value_true", "h"},
        {"Data_pack", "0zh1w"},
    };
    static const struct damage damages[] = {{SIZE_MAX, cut}, {SIZE_MAX, change}, {8, retype}};
    static const struct client_check checks[] = {
        DAMAGE("cut", takes_damage, &damages[0]),   DAMAGE("bytes", takes_damage, &damages[1]),
        DAMAGE("types", takes_damage, &damages[2]), DAMAGE("block", takes_stubs, NULL),
        DAMAGE("depth", takes_nests, NULL),
    };

    add_helpers("null", takes_null, with_null, COUNT_OF(with_null));
    add_helpers("hollow", takes_hollow, with_hollow, COUNT_OF(with_hollow));
    add_checks(checks, COUNT_OF(checks));
}
