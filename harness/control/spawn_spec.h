/* Turns the arguments of a spawn into a job: programs, folders, environments and placement. */
#pragma once

#include "control/request.h"

/* The status for the caller. Free the spec unless that is PMIX_SUCCESS. */
int32_t spawn_spec_read(const struct request *request, struct job_spec *spec);
