/* libFuzzer's entry points, for the target that FUZZ_TARGET names. scripts/fuzz builds and runs
 * it. With FUZZ_CORPUS, the target's samples are first written to that folder. */
#include "target.h"

#include "util/exit_code.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const struct target *target;
static struct samples samples;

void promise_broken(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

static void write_samples(const char *folder)
{
    for (size_t i = 0; i < samples.count; i++) {
        char *path = xasprintf("%s/sample-%zu", folder, i);
        FILE *file = fopen(path, "we");

        PROMISE(file && fwrite(samples.items[i].data, samples.items[i].length, 1, file) == 1 &&
                fclose(file) == 0);
        free(path);
    }
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *name = getenv("FUZZ_TARGET");
    const char *corpus = getenv("FUZZ_CORPUS");

    (void)argc, (void)argv;
    for (size_t i = 0; name && i < TARGET_COUNT; i++) {
        if (strcmp(targets[i]->name, name) == 0)
            target = targets[i];
    }
    if (!target) {
        fputs("FUZZ_TARGET names no target\n", stderr);
        exit(EXIT_USAGE);
    }
    target->add_samples(&samples);
    if (corpus)
        write_samples(corpus);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With no spare room, in which a read past the end would go unseen. */
    const struct text input = {memcpy(xcalloc(size + 1, 1), data, size), size, size + 1};

    target->read(&input);
    free(input.data);
    return 0;
}

/* Half of the changes are libFuzzer's own, which learn from the parser's comparisons. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed)
{
    uint64_t random = seed;
    struct text input = {0};

    if (random_below(&random, 2))
        return LLVMFuzzerMutate(data, size, room);
    text_add_bytes(&input, data, size);
    target->mutate(&input, &samples.items[random_below(&random, samples.count)], &random);
    size = input.length < room ? input.length : room;
    memcpy(data, text_string(&input), size);
    text_free(&input);
    return size;
}
