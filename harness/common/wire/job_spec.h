/* What a job is: all that a node needs to register it and to start its share of the ranks. */
#pragma once

#include "wire/attr.h"

struct app_spec {
    char *path;
    struct words argv;
    struct words env; /* the full environment; the node and libpmix add to it */
    char *folder;     /* the working directory, or "" for the harness's own */
    char *pset;       /* the process set that its ranks join, or "" */
    uint32_t size;
};

struct job_spec {
    char *nspace;
    struct app_spec *apps; /* in the order of their ranks */
    uint32_t app_count;
    struct numbers nodes;   /* of each rank; its count is the job's size */
    struct numbers earlier; /* for each node, how many ranks earlier jobs have on it */
    uint32_t offset;        /* the global rank of rank 0 */
    char *parent_nspace;    /* "" unless it was spawned */
    uint32_t parent_rank;
    struct attrs directives; /* of the spawn */
    char *log_folder;
    bool arrays;
    bool net_test;
    bool model;
};

/* The number of the application that a rank runs, and that application's lowest rank. */
uint32_t job_spec_app_of(const struct job_spec *spec, uint32_t rank);
uint32_t job_spec_app_leader(const struct job_spec *spec, uint32_t app);

struct job_spec job_spec_copy(const struct job_spec *spec);
void job_spec_free(struct job_spec *spec);
void codec_job_spec(struct codec *codec, struct job_spec *spec);
