#include "util/files.h"

#include "util/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TAIL_BYTES = 4096 };

bool make_folders(const char *path, struct error *error)
{
    if (mkdir(path, 0777) == 0)
        return true;

    char *partial = xasprintf("%s/", path);
    bool made = true;
    int cause = 0;

    for (char *slash = strchr(partial + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        struct stat status;

        *slash = '\0';
        if (mkdir(partial, 0777) != 0) {
            cause = errno == EEXIST ? ENOTDIR : errno;

            if (stat(partial, &status) != 0 || !S_ISDIR(status.st_mode))
                made = FAIL(error, "cannot create the folder %s: %s", partial, strerror(cause));
        }
        *slash = '/';
    }
    free(partial);
    errno = cause;
    return made;
}

static bool is_dot_entry(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
}

/* Not nftw, which cannot enter a folder that a client left without permissions. */
static void remove_entry(int parent, const char *name)
{
    struct stat status;

    if (unlinkat(parent, name, 0) == 0 ||
        fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(status.st_mode))
        return;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);

    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);

    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            if (!is_dot_entry(entry))
                remove_entry(fd, entry->d_name);
        }
        closedir(folder);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path)
{
    remove_entry(AT_FDCWD, path);
}

bool is_empty_folder(const char *path)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    bool is_empty = true;

    if (!folder)
        return false;
    for (const struct dirent *entry; is_empty && (entry = readdir(folder));)
        is_empty = is_dot_entry(entry);
    closedir(folder);
    return is_empty;
}

bool path_exists(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0;
}

bool is_regular_file(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool write_all(int fd, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(fd, (const char *)bytes + done, size - done);

        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

char *real_path(const char *path)
{
    char *resolved = realpath(path, NULL);

    return resolved ? resolved : xstrdup(path);
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

char *parent_folder(const char *path)
{
    const size_t length = (size_t)(base_name(path) - path);

    return must_have(strndup(path, length > 1 ? length - 1 : length));
}

static size_t read_end(const char *path, char bytes[TAIL_BYTES])
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return 0;

    const off_t end = lseek(fd, 0, SEEK_END);
    const ssize_t size = pread(fd, bytes, TAIL_BYTES, end > TAIL_BYTES ? end - TAIL_BYTES : 0);

    close(fd);
    return size < 0 ? 0 : (size_t)size;
}

char *read_tail(const char *path, size_t lines)
{
    char bytes[TAIL_BYTES];
    size_t end = read_end(path, bytes);
    struct text tail = {0};

    while (end && bytes[end - 1] == '\n')
        end--;

    size_t start = end;

    while (start && (bytes[start - 1] != '\n' || --lines))
        start--;
    while (start < end) {
        const char *newline = memchr(bytes + start, '\n', end - start);
        const size_t length = newline ? (size_t)(newline - bytes) - start : end - start;

        text_add_printable(&tail, bytes + start, length);
        text_add(&tail, "\n");
        start += length + 1;
    }
    return text_take(&tail);
}
