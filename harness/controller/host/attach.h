/* The files of --attach: for each node, a shell script whose variables lead tools to its server. */
#pragma once

#include "util/error.h"
#include "wire/attr.h"

/* Creates the folder. Fails if it holds a nodeN.sh that the harness did not write. */
bool attach_prepare(const char *folder, uint32_t nodes, struct error *error);

/* `contact` holds the CONTACT_ strings of wire/tool.h. A reader never sees half a file. */
bool attach_write(const char *folder, uint32_t node, const struct attrs *contact,
                  struct error *error);

/* Removes the files, and leaves the folder. */
void attach_withdraw(const char *folder, uint32_t nodes);
