/* What the files of the combined client share. */
#pragma once

#include "lib/check_table.h"
#include "lib/expect.h"
#include "lib/host.h"

enum category { SINGLE_CODE, MULTI_CODE, DEFAULT_HANDLER };
enum claim { CLAIMS_FIRST, CLAIMS_NOTHING, CLAIMS_LAST };

/* Where a handler stands in the chain. */
struct position {
    const char *name;
    enum category category;
    enum claim claim;
};

enum { POSITION_COUNT = 9 };
extern const struct position positions[POSITION_COUNT];

/* Adds the directive that asks for this position. */
struct directives *at_position(struct client *c, struct directives *list,
                               const struct position *position);

/* How many of the check's codes a handler in this position registers. */
size_t code_count_at(const struct position *position);

/* An event code, or with `which` above 0 another, that is unique to this check and job. */
pmix_status_t own_code(struct client *c, int which);

pmix_value_t procs_value(struct client *c, const proc_list *procs);

/* PMIx_Notify_event, waiting for its callback. */
pmix_status_t notify(struct client *c, pmix_status_t code, pmix_data_range_t range,
                     const struct directives *info);

/* Collective. Returns once all events that were sent before have arrived. */
void settle_events(struct client *c);

void add_chain_checks(void);
void add_filter_checks(void);
void add_group_checks(void);
void add_timed_checks(void);
void add_parting_checks(void);
