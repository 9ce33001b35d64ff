/* Files and folders. */
#pragma once

#include "util/error.h"

#include <stdbool.h>
#include <stddef.h>

/* The name of a link in every scratch folder to the outermost scratch folder, which nodes lock
 * while they use it. */
#define SCRATCH_ROOT_LINK "root"

/* Creates the folder and its missing parents. On failure errno has the cause. */
bool make_folders(const char *path, struct error *error);

/* Removes a folder of ours with all it holds. Symbolic links are removed, never followed. */
void remove_tree(const char *path);

bool is_empty_folder(const char *path); /* false for a symbolic link to one */
bool path_exists(const char *path);
bool is_regular_file(const char *path);
bool write_all(int fd, const void *bytes, size_t size);

/* The absolute path without symbolic links, or a copy of `path` if there is no such file. */
char *real_path(const char *path);

/* What follows the last slash. */
const char *base_name(const char *path);

/* What precedes the last slash of an absolute path. */
char *parent_folder(const char *path);

/* The last lines of a file as printable text, one per '\n'. Empty if it cannot be read. */
char *read_tail(const char *path, size_t lines);
