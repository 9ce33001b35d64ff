/* Ways in which a call's arguments can be odd. */
#pragma once

#include "call_table.h"

enum expectation {
    WORKS,   /* as the call does with ordinary arguments */
    RETURNS, /* the Standard gives no result, so any status will do */
    IS_REFUSED,
    IS_INCORRECT, /* PMIX_ERR_BAD_PARAM is due, but a library may overlook the mistake */
};

struct oddity {
    const char *name;
    enum expectation expectation;
    uint32_t traits;   /* it fits the calls that have one of these */
    const char *calls; /* or those named here, separated by spaces */
    void (*alter)(struct arguments *a, const struct oddity *oddity); /* NULL changes nothing */
    const char *key;
    pmix_value_t value;
    enum omission omission;
    bool skips_preparation; /* so that the call finds nothing to work on */
    bool uses_up_job;
    bool tests_recovery; /* an ordinary call follows */
    bool in_one_form;    /* to save time, where the forms share the code */
};

/* Ends with a row that has no name. */
extern const struct oddity oddities[];

/* Gives a directive with a value that is incorrect for it. */
struct oddity oddity_of_directive(const char *name, const char *key, pmix_value_t value);

bool oddity_fits(const struct oddity *oddity, struct call_form form);
