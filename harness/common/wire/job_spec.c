#include "wire/job_spec.h"

#include <stdlib.h>

uint32_t job_spec_app_of(const struct job_spec *spec, uint32_t rank)
{
    uint32_t app = 0;

    while (app + 1 < spec->app_count && rank >= spec->apps[app].size)
        rank -= spec->apps[app++].size;
    return app;
}

uint32_t job_spec_app_leader(const struct job_spec *spec, uint32_t app)
{
    uint32_t leader = 0;

    for (uint32_t i = 0; i < app; i++)
        leader += spec->apps[i].size;
    return leader;
}

static struct app_spec app_copy(const struct app_spec *app)
{
    struct app_spec copy = {.path = xstrdup(app->path),
                            .folder = xstrdup(app->folder),
                            .pset = xstrdup(app->pset),
                            .size = app->size};

    words_add_all(&copy.argv, app->argv.items);
    words_add_all(&copy.env, app->env.items);
    return copy;
}

static struct numbers numbers_copy(struct numbers numbers)
{
    return (struct numbers){xmemdup(numbers.items, numbers.count * sizeof(*numbers.items)),
                            numbers.count};
}

struct job_spec job_spec_copy(const struct job_spec *spec)
{
    struct job_spec copy = *spec;

    copy.nspace = xstrdup(spec->nspace);
    copy.apps = xcalloc(spec->app_count, sizeof(*copy.apps));
    for (uint32_t i = 0; i < spec->app_count; i++)
        copy.apps[i] = app_copy(&spec->apps[i]);
    copy.nodes = numbers_copy(spec->nodes);
    copy.earlier = numbers_copy(spec->earlier);
    copy.parent_nspace = xstrdup(spec->parent_nspace);
    copy.directives = attrs_copy(&spec->directives);
    copy.log_folder = xstrdup(spec->log_folder);
    return copy;
}

void job_spec_free(struct job_spec *spec)
{
    for (uint32_t i = 0; i < spec->app_count; i++) {
        free(spec->apps[i].path);
        words_free(&spec->apps[i].argv);
        words_free(&spec->apps[i].env);
        free(spec->apps[i].folder);
        free(spec->apps[i].pset);
    }
    free(spec->nspace);
    free(spec->apps);
    free(spec->nodes.items);
    free(spec->earlier.items);
    free(spec->parent_nspace);
    attrs_free(&spec->directives);
    free(spec->log_folder);
    *spec = (struct job_spec){0};
}

static void codec_app(struct codec *codec, struct app_spec *app)
{
    codec_owned_string(codec, &app->path);
    codec_words(codec, &app->argv);
    codec_words(codec, &app->env);
    codec_owned_string(codec, &app->folder);
    codec_owned_string(codec, &app->pset);
    codec_u32(codec, &app->size);
}

void codec_job_spec(struct codec *codec, struct job_spec *spec)
{
    codec_owned_string(codec, &spec->nspace);
    spec->app_count = codec_count(codec, spec->app_count);
    spec->apps = codec_array(codec, spec->apps, spec->app_count, sizeof(*spec->apps));
    for (uint32_t i = 0; i < spec->app_count; i++)
        codec_app(codec, &spec->apps[i]);
    codec_numbers(codec, &spec->nodes);
    codec_numbers(codec, &spec->earlier);
    codec_u32(codec, &spec->offset);
    codec_owned_string(codec, &spec->parent_nspace);
    codec_u32(codec, &spec->parent_rank);
    codec_attrs(codec, &spec->directives);
    codec_owned_string(codec, &spec->log_folder);
    codec_bool(codec, &spec->arrays);
    codec_bool(codec, &spec->net_test);
    codec_bool(codec, &spec->model);
}
