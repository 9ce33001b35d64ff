/* What the files of the attributes client share. */
#pragma once

#include "lib/check_table.h"
#include "lib/expect.h"
#include "lib/private_server.h"

/* attributes_job.c */
void add_job_checks(void);
