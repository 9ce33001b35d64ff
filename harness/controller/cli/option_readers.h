/* The kinds of value that options take. Each macro gives a row of the table its reader and its
 * field, which is a member of struct options. A field of another type does not compile. */
#pragma once

#include "cli/option_spec.h"

#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a member cannot have them
#define READ_INTO(reader, type, member)                                            \
    .read = (reader), .offset = _Generic(&((struct options *)NULL)->member, type * \
                                         : offsetof(struct options, member))
// NOLINTEND(bugprone-macro-parentheses)

#define FLAG(member) READ_INTO(read_flag, bool, member)
#define NEGATED_FLAG(member) READ_INTO(read_negated_flag, bool, member)
#define IGNORED_FLAG .read = read_nothing
/* The option's value is written `first|second`, and the field is set by the second. */
#define EITHER(member) READ_INTO(read_either, bool, member), .completion = "either"
#define COUNT(member, limit) READ_INTO(read_count, uint32_t, member), .number = (limit)
#define DURATION(member) READ_INTO(read_duration, int64_t, member)
#define TIME_LIMIT(member) READ_INTO(read_time_limit, int64_t, member)
#define TEXT(member) READ_INTO(read_text, const char *, member)
#define FOLDER(member) TEXT(member), .completion = "folders"
#define TEXTS(member) READ_INTO(read_texts, struct words, member)

#define PROGRAM(member) READ_INTO(read_program, const char *, member), .completion = "programs"
#define EXPORTS(member) READ_INTO(read_export, struct words, member), .completion = "variables"
#define RULES(member) READ_INTO(read_rule, struct rule_list, member), .completion = "rules"
#define RANKS(member) READ_INTO(read_ranks, struct rank_set, member)
#define SEED(member) READ_INTO(read_seed, uint64_t, member)
#define LIBRARY(member) \
    READ_INTO(read_library, struct library_choice, member), .completion = "libraries"
#define LAUNCHER(member) \
    READ_INTO(read_launcher, struct launcher, member), .completion = "launchers"
#define IMITATION(member) READ_INTO(read_imitation, struct imitation, member), .completion = "hosts"
#define ACCEPTANCE(member) \
    READ_INTO(read_acceptance, struct acceptances, member), .completion = "cases"
#define ACCEPTANCES(member) \
    READ_INTO(read_acceptances, struct acceptances, member), .completion = "yaml"
#define GROWTH(member) READ_INTO(read_growth, struct growth_limits, member), .completion = "limits"
#define DEFECTS(member) READ_INTO(read_defects, struct defect_list, member), .completion = "yaml"
#define FORMAT(member) \
    READ_INTO(read_format, const struct format *, member), .completion = "formats"
#define VERBOSITY(member, level) \
    READ_INTO(read_verbosity, enum verbosity, member), .number = (level)

option_reader read_flag, read_negated_flag, read_nothing, read_either, read_count, read_duration,
    read_time_limit, read_text, read_texts, read_program, read_export, read_rule, read_ranks,
    read_seed, read_library, read_launcher, read_imitation, read_acceptance, read_acceptances,
    read_growth, read_defects, read_format, read_verbosity;
