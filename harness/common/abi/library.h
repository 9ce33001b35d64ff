/* Which libpmix a process really loaded. */
#pragma once

typedef const char *get_version_fn(void);

struct library {
    char *version; /* `6.1.0`, `4.2.2rc2`; NULL while unknown */
    char *path;    /* without symbolic links */
};

/* Identifies the library that holds this PMIx_Get_version. */
struct library library_identify(get_version_fn *get_version);

void library_free(struct library *library);
