/* Turns the arguments of a spawn into a job: programs, folders, environments and placement. */
#pragma once

#include "host/request.h"

/* Returns the status for the spawn's caller. Free the spec unless that is PMIX_SUCCESS. */
int32_t spawn_spec_read(const struct request *request, struct job_spec *spec);
