/* The standard output and error of a stand-in or a guest, caught in files. */
#pragma once

#include "lib/client.h"

#define CONSOLE_OUT "console.1"
#define CONSOLE_ERROR "console.2"

/* A path in a folder beside the private server's, which the server may delete. */
const char *kept_path(struct client *c, const char *name);

void console_catch(struct client *c);
void console_restore(void);

/* The contents of the one kept file whose name fits the shell pattern, or NULL. */
const char *kept_text(struct client *c, const char *name);

/* Asserts that the whole of a kept file matches an extended regular expression, in which `.` does
 * not match a newline. The library's own messages are left out. */
void expect_kept(struct client *c, const char *name, const char *expression);

/* Waits until a kept file contains the text, unless there is no such file. */
void await_kept(struct client *c, const char *name, const char *part);
