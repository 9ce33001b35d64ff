/* A random input must neither run a program nor make a folder. The linker's --wrap puts these in
 * the place of the functions that would. */
#include "plan/installation.h"
#include "util/files.h"
#include "util/process.h"

#include <string.h>

__typeof__(installation_find_program) __wrap_installation_find_program;
__typeof__(process_capture) __wrap_process_capture;
__typeof__(make_folders) __wrap_make_folders;

char *__wrap_installation_find_program(const char *name, struct error *error)
{
    if (strncmp(base_name(name), "fence", strlen("fence")) == 0)
        return xasprintf("/nowhere/%s", base_name(name));
    error_format(error, "cannot run %s", name);
    return NULL;
}

bool __wrap_process_capture(char *const argv[], char *const env[], struct text *output,
                            int *wait_status, struct error *error)
{
    (void)argv, (void)env, (void)error;
    text_add(output, "collect-data  FENCE-1 FENCE-2\nsubset  FENCE-2; NEEDS_PEER\n");
    *wait_status = 0;
    return true;
}

bool __wrap_make_folders(const char *path, struct error *error)
{
    (void)path, (void)error;
    return true;
}
