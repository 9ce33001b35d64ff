/* What the files of the attributes client share. */
#pragma once

#include "check_list.h"
#include "lib/expect.h"
#include "lib/private_server.h"

/* attributes_job.c */
void add_job_checks(void);
