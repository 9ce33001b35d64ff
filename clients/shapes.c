/* A job's data must read the same however its host registered it.
 *
 * A survey registers one shape with a private server, and runs every reader as a member of the job,
 * as a client of another job, and as the host. The checks of a shape share its survey. The plain
 * shape has a check for each reader. Any other has one for each viewer, which judges the readers
 * that are right on the plain shape, so that a fault which is not the shape's fails only once. */
#include "shapes.h"

#include "lib/check_table.h"
#include "lib/expect.h"
#include "lib/scratch_file.h"

#include <fcntl.h>

#define ENV_SHAPE "SHAPES_INDEX"
#define ENV_SURVEY "SHAPES_SURVEY"

enum { PLAIN };

struct survey {
    struct finding findings[VIEWER_COUNT][READER_COUNT];
};

struct subject {
    size_t shape;
    enum viewer viewer;
    size_t reader; /* of the plain shape */
};

static const char *const viewer_names[] = {"member", "outsider", "host"};

static const struct model *surveyed_model(struct client *c)
{
    const char *index = getenv(ENV_SHAPE);

    return model_of(c, &shapes[index ? strtoul(index, NULL, 10) : PLAIN]);
}

static pmix_status_t view(struct client *c, const void *argument)
{
    const enum viewer viewer = *(const enum viewer *)argument;
    const struct model *model = surveyed_model(c);
    struct finding findings[READER_COUNT];
    const char *path = getenv(ENV_SURVEY);

    for (size_t reader = 0; reader < READER_COUNT; reader++)
        findings[reader] = read_model(model, reader, viewer);

    const int file = path ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;

    if (file < 0)
        return PMIX_ERROR;

    const ssize_t size =
        pwrite(file, findings, sizeof(findings), (off_t)(viewer * sizeof(findings)));

    close(file);
    return size == sizeof(findings) ? PMIX_SUCCESS : PMIX_ERROR;
}

static void view_as_client(struct client *c, pmix_proc_t identity, enum viewer viewer)
{
    struct guest *guest = guest_start(c, identity);

    expect_status(c, HERE, client_text(c, "PMIx_Init of the %s", viewer_names[viewer]),
                  guest_do(guest, DO_INIT), PMIX_SUCCESS);
    SETUP(c, guest_run(guest, view, &viewer, sizeof(viewer)));
    EXPECT_STATUS(c, guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
    guest_dismiss(guest);
}

static void take_survey(struct client *c)
{
    const struct model *model = surveyed_model(c);

    host_model(model);
    if (!model->shape->is_remote)
        view_as_client(c, proc_of(model->nspace, model->reader), MEMBER);
    view_as_client(c, proc_of(OTHER_JOB, 0), OUTSIDER);
    SETUP(c, view(c, &(enum viewer){HOST}));
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

static const struct survey *survey_of(struct client *c, size_t shape)
{
    static struct survey **taken;

    if (!taken)
        taken = client_keep(c, shape_count * sizeof(struct survey *));
    if (taken[shape])
        return taken[shape];

    const char *path = scratch_path(c, shapes[shape].name);
    struct survey *survey = client_keep(c, sizeof(*survey));

    setenv(ENV_SHAPE, client_text(c, "%zu", shape), 1);
    setenv(ENV_SURVEY, path, 1);
    in_private_server(c);

    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool is_whole = file >= 0 && read(file, survey, sizeof(*survey)) == sizeof(*survey);

    if (file >= 0)
        close(file);
    expect_setup(c, HERE, "reading the survey", is_whole ? PMIX_SUCCESS : PMIX_ERROR);
    return taken[shape] = survey;
}

static bool is_right(const struct finding *finding)
{
    return strcmp(finding->expected, finding->actual) == 0;
}

static void judge_reader(struct client *c)
{
    const struct subject *subject = c->check->data;

    if (c->rank != 0)
        return;

    const struct finding *finding =
        &survey_of(c, PLAIN)->findings[subject->viewer][subject->reader];

    if (finding->was_read)
        EXPECT_STRING(c, finding->what, finding->actual, finding->expected);
}

/* The message names every wrong reader, so that a known defect's signature can hide no other. */
static void judge_shape(struct client *c)
{
    const struct subject *subject = c->check->data;

    if (c->rank != 0)
        return;

    const struct finding *plain = survey_of(c, PLAIN)->findings[subject->viewer];
    const struct finding *findings = survey_of(c, subject->shape)->findings[subject->viewer];
    const struct finding *first = NULL;
    struct text wrong = {0};

    for (size_t reader = 0; reader < READER_COUNT; reader++) {
        if (!findings[reader].was_read || !is_right(&plain[reader]))
            continue;
        check_count_assertion(c);
        if (is_right(&findings[reader]))
            continue;
        text_printf(&wrong, " %s", reader_name(reader));
        first = first ? first : &findings[reader];
    }
    if (first)
        EXPECT_STRING(c,
                      client_text(c, "wrong readers:%s; first %s",
                                  (char *)client_adopt(c, text_take(&wrong)), first->what),
                      first->actual, first->expected);
}

static struct client_check check_of(struct client *c, struct subject subject)
{
    const struct shape *shape = &shapes[subject.shape];
    const char *name = client_text(c, "%s.%s", shape->name, viewer_names[subject.viewer]);
    const bool is_plain = subject.shape == PLAIN;

    return (struct client_check){
        .name = is_plain ? client_text(c, "%s.%s", name, reader_name(subject.reader)) : name,
        .req = !is_plain                    ? shape->req
               : subject.viewer == OUTSIDER ? "JOB-08"
               : subject.viewer == HOST     ? "SHAPE-08"
                                            : reader_requirement(subject.reader),
        .run = is_plain ? judge_reader : judge_shape,
        .needs = NEEDS_OWN_SERVER,
        .stand_in = take_survey,
        .data = client_adopt(c, xmemdup(&subject, sizeof(subject)))};
}

int main(int argc, char **argv)
{
    struct client *c = client_current();

    for (enum viewer viewer = MEMBER; viewer < VIEWER_COUNT; viewer++) {
        for (size_t reader = 0; reader < READER_COUNT; reader++) {
            if (reader_suits(reader, viewer))
                add_check(check_of(c, (struct subject){PLAIN, viewer, reader}));
        }
    }
    for (size_t shape = PLAIN + 1; shape < shape_count; shape++) {
        for (enum viewer viewer = shapes[shape].is_remote ? OUTSIDER : MEMBER;
             viewer < VIEWER_COUNT; viewer++)
            add_check(check_of(c, (struct subject){.shape = shape, .viewer = viewer}));
    }
    return run_added_checks(argc, argv, "shapes");
}
