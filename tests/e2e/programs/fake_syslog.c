/* Preloaded in place of syslog(3). It writes `PROGRAM loaded` and `PROGRAM <PRIORITY> MESSAGE` to
 * the file that FAKE_SYSLOG names, and passes nothing on. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* By their symbols, since <syslog.h> may define some of these inline. */
#define REPLACES(symbol) __asm__(symbol) __attribute__((visibility("default")))

void fake_openlog(const char *name, int options, int facility) REPLACES("openlog");
void fake_syslog(int priority, const char *format, ...) REPLACES("syslog");
void fake_vsyslog(int priority, const char *format, va_list arguments) REPLACES("vsyslog");
void fake_syslog_chk(int priority, int flag, const char *format, ...) REPLACES("__syslog_chk");
void fake_vsyslog_chk(int priority, int flag, const char *format, va_list arguments)
    REPLACES("__vsyslog_chk");

static void note(const char *text)
{
    const char *path = getenv("FAKE_SYSLOG");
    const int fd = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;

    if (fd < 0)
        abort();
    dprintf(fd, "%s %s\n", program_invocation_short_name, text);
    close(fd);
}

__attribute__((constructor)) static void note_loading(void)
{
    note("loaded");
}

void fake_openlog(const char *name, int options, int facility)
{
    (void)name, (void)options, (void)facility;
    note("openlog");
}

void fake_vsyslog(int priority, const char *format, va_list arguments)
{
    char line[1024];
    const size_t used = (size_t)snprintf(line, sizeof(line), "<%d> ", priority);

    vsnprintf(line + used, sizeof(line) - used, format, arguments);
    note(line);
}

void fake_vsyslog_chk(int priority, int flag, const char *format, va_list arguments)
{
    (void)flag;
    fake_vsyslog(priority, format, arguments);
}

void fake_syslog(int priority, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fake_vsyslog(priority, format, arguments);
    va_end(arguments);
}

void fake_syslog_chk(int priority, int flag, const char *format, ...)
{
    va_list arguments;

    (void)flag;
    va_start(arguments, format);
    fake_vsyslog(priority, format, arguments);
    va_end(arguments);
}
