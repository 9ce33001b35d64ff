/* PMIx_Value_get_number, from every numeric type to every other. */
#include "lib/newer.h"
#include "support.h"

#include <math.h>

#define NUMBER_TYPES(X)                                          \
    X("size", PMIX_SIZE, size, size_t, 0, SIZE_MAX)              \
    X("int", PMIX_INT, integer, int, INT32_MIN, INT32_MAX)       \
    X("int8", PMIX_INT8, int8, int8_t, INT8_MIN, INT8_MAX)       \
    X("int16", PMIX_INT16, int16, int16_t, INT16_MIN, INT16_MAX) \
    X("int32", PMIX_INT32, int32, int32_t, INT32_MIN, INT32_MAX) \
    X("int64", PMIX_INT64, int64, int64_t, INT64_MIN, INT64_MAX) \
    X("uint", PMIX_UINT, uint, unsigned int, 0, UINT32_MAX)      \
    X("uint8", PMIX_UINT8, uint8, uint8_t, 0, UINT8_MAX)         \
    X("uint16", PMIX_UINT16, uint16, uint16_t, 0, UINT16_MAX)    \
    X("uint32", PMIX_UINT32, uint32, uint32_t, 0, UINT32_MAX)    \
    X("uint64", PMIX_UINT64, uint64, uint64_t, 0, UINT64_MAX)    \
    X("pid", PMIX_PID, pid, pid_t, 0, INT32_MAX)                 \
    X("rank", PMIX_PROC_RANK, rank, pmix_rank_t, 0, UINT32_MAX)  \
    X("float", PMIX_FLOAT, fval, float, -(1 << 24), 1 << 24)     \
    X("double", PMIX_DOUBLE, dval, double, -(1LL << 53), 1LL << 53)

#define NUMBER_ROW(name, kind, member, c_type, least, most) {name, kind, least, most},
#define STORE_NUMBER(name, kind, member, c_type, least, most) \
    case kind:                                                \
        return VALUE(kind, member, (c_type)number);
#define READ_NUMBER(name, kind, member, c_type, least, most) \
    case kind:                                               \
        return (long double)value->data.member;

/* A type holds every whole number from `least` to `most`. */
static const struct number_type {
    const char *name;
    pmix_data_type_t type;
    int64_t least;
    uint64_t most;
} number_types[] = {NUMBER_TYPES(NUMBER_ROW)};

static pmix_value_t value_of_number(pmix_data_type_t type, long double number)
{
    switch (type) {
        NUMBER_TYPES(STORE_NUMBER)
    default:
        abort();
    }
}

static long double number_of_value(const pmix_value_t *value)
{
    switch (value->type) {
        NUMBER_TYPES(READ_NUMBER)
    default:
        abort();
    }
}

static bool is_plain(pmix_data_type_t type)
{
    return type != PMIX_PID && type != PMIX_PROC_RANK && type != PMIX_FLOAT && type != PMIX_DOUBLE;
}

/* A conversion is exact or refused. A small positive number fits every plain integer type. */
static void converts_numbers(struct client *c)
{
    pmix_status_t (*const convert)(const pmix_value_t *, void *, pmix_data_type_t) = NEWER(
        c, PMIx_Value_get_number, pmix_status_t, const pmix_value_t *, void *, pmix_data_type_t);
    const struct number_type *from = c->check->data;
    const long double numbers[] = {100,
                                   0,
                                   -1,
                                   200,
                                   -200,
                                   40000,
                                   70000,
                                   3e9L,
                                   5e9L,
                                   (long double)from->least,
                                   (long double)from->most};

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i] < (long double)from->least || numbers[i] > (long double)from->most)
            continue;
        for (size_t to = 0; to < COUNT_OF(number_types); to++) {
            const pmix_value_t source = value_of_number(from->type, numbers[i]);
            pmix_value_t result = {.type = number_types[to].type};
            const pmix_status_t status = convert(&source, &result.data, result.type);
            const char *what =
                client_text(c, "%s %.0Lf as %s", from->name, numbers[i], number_types[to].name);
            const bool may_round = (result.type == PMIX_FLOAT || result.type == PMIX_DOUBLE) &&
                                   fabsl(numbers[i]) > (long double)number_types[to].most;

            if (i == 0 &&
                (result.type == source.type || (is_plain(source.type) && is_plain(result.type))))
                expect_status(c, HERE, what, status, PMIX_SUCCESS);
            if (status == PMIX_SUCCESS && !may_round)
                EXPECT_STRING(c, what, client_text(c, "%.0Lf", number_of_value(&result)),
                              client_text(c, "%.0Lf", numbers[i]));
        }
    }
}

void add_number_checks(void)
{
    for (size_t i = 0; i < COUNT_OF(number_types); i++)
        add_check((struct client_check){.name = joined_name("number-from", number_types[i].name),
                                        .req = "SUP-13",
                                        .run = converts_numbers,
                                        .data = &number_types[i]});
}
