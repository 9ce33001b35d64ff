/* Records on standard output, from a writer through the reader to the launched job. Checksums would
 * stop nearly any changed piece, so a line that starts with a digit is a record for that writer to
 * send, with tabs between its fields. Any other line is the launcher's own output. */
#include "judged_job.h"
#include "target.h"

#include "launcher/launched_job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define NONCE "0123456789ab"

/* Writers beyond the job's ranks stand for their probes, and for spawned jobs. */
enum { WRITERS = 10, RANKS_NAMED = JUDGED_RANKS + 1, LONGEST_RECORD = 4096 };

struct scene {
    struct judged_job job;
    struct launched_job *launched;
    struct stdout_writer writers[WRITERS];
    struct stdout_reader reader;
    const struct words *awaited;
};

static void take_record(void *context, struct stdout_source *source, const struct words *fields)
{
    struct scene *scene = context;

    /* Only one that has begun a check can end it. */
    if (source->owner || words_contain(fields, "be-aborted"))
        judged_job_note(&scene->job, fields);
    launched_job_take(scene->launched, source, fields);
}

static void take_awaited(void *context, struct stdout_source *source, const struct words *fields)
{
    struct scene *scene = context;

    PROMISE(scene->awaited && same_words(fields, scene->awaited));
    scene->awaited = NULL;
    take_record(scene, source, fields);
}

/* The record arrives once and unchanged. */
static void send_record(struct scene *scene, struct stdout_writer *writer, struct bytes record)
{
    char *copy = must_have(
        strndup(record.data, record.size < LONGEST_RECORD ? record.size : LONGEST_RECORD));
    struct words fields = words_split(copy, '\t');
    const off_t start = lseek(writer->fd, 0, SEEK_CUR);

    stdout_channel_send(writer, (const char *const *)fields.items);

    const size_t size = (size_t)(lseek(writer->fd, 0, SEEK_CUR) - start);
    char *output = xcalloc(size, 1);

    PROMISE(pread(writer->fd, output, size, start) == (ssize_t)size);
    scene->awaited = &fields;
    for (struct bytes rest = {output, size}, line; take_line(&rest, &line);)
        PROMISE(stdout_channel_read(&scene->reader, line.data, line.size));
    PROMISE(!scene->awaited && !scene->reader.has_lost_records);
    free(output);
    words_free(&fields);
    free(copy);
}

static bool read_output(const struct text *input)
{
    struct scene scene = {.reader = {.nonce = NONCE, .on_record = take_awaited, .context = &scene}};
    struct stdout_reader other = {.nonce = NONCE, .on_record = take_record, .context = &scene};
    const int fd = memfd_create("output", MFD_CLOEXEC);

    judged_job_start(&scene.job);
    scene.job.options.plan.shared.launcher.path = xstrdup("/nowhere/launcher");
    scene.launched = launched_job_create(&scene.job.results);
    for (uint32_t i = 0; i < WRITERS; i++)
        scene.writers[i] = (struct stdout_writer){fd, NONCE, i % RANKS_NAMED, .id = i};
    for (struct bytes rest = {input->data, input->length}, line; take_line(&rest, &line);) {
        if (line.size && isdigit((unsigned char)*line.data))
            send_record(&scene, &scene.writers[*line.data - '0'],
                        (struct bytes){line.data + 1, line.size - 1});
        else
            stdout_channel_read(&other, line.data, line.size);
    }
    launched_job_launcher_ended(scene.launched, 0);
    launched_job_conclude(scene.launched);
    stdout_reader_free(&scene.reader);
    stdout_reader_free(&other);
    launched_job_destroy(scene.launched);
    close(fd);
    return judged_job_finish(&scene.job);
}

#define START "3connected\tjob\tn0\t6.1.0\n4connected\tjob\tn1\t6.1.0\n0placement\t1,1\n"
#define BEGIN "0begin\ta/b\tFENCE-1\n1begin\ta/b\tFENCE-1\n"
#define END "3finalized\tjob\n4finalized\tjob\n"

static void add_samples(struct samples *samples)
{
    static const char *const outputs[] = {
        START "3library\tOpenPMIx 6.1.0\t/lib/libpmix.so\n[1,0]<stdout>: hello\n" END,
        START BEGIN "0children\t1\n6join\ta/b\t\n6end\tpass\t\t\t\t\n0last-check\n"
                    "0end\tpass\t\t\t\t\n1end\tidle\t\t\t\t\n" END,
        START BEGIN "0expect\tbe-aborted\n1expect\tbe-aborted\n",
        START BEGIN "0end\tfail\ta.c:1\t50% wrong, ~ \xc3\xa9\t1\t2\n1stopped\n1killed\t11\n",
        START BEGIN "0end\tskip\t\twhy\t\t\n2unconnected\tPMIX_ERROR\n0usage\tno such check\n",
        START "> " NONCE "~0~77~0~+~usa~1072292805~\n> " NONCE
              "~0~77~1~.~ge,a%20b%~1692563315~ text\n"};

    samples_add_strings(samples, outputs, COUNT_OF(outputs));
}

const struct target stdout_channel_target = {"stdout-channel", read_output, add_samples,
                                             mutate_lines};
