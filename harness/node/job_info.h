/* The session, job, application, node and process data that a job is registered with. */
#pragma once

#include "node/job.h"
#include "value/info.h"

struct info_list job_info(const struct job *job);

/* Adds PMIX_NODE_MAP and PMIX_PROC_MAP. */
void job_info_add_maps(struct info_list *list, const struct job_spec *spec);

/* Adds the host's own attributes for PMIx_server_init. */
void server_info_add(struct info_list *list);
