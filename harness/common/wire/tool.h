/* Names that the tool callbacks in the node, their service and the checks share. */
#pragma once

/* Answers with the CONTACT_ strings of the node's server. */
#define COMMAND_GIVE_CONTACT "give-contact"

#define CONTACT_HOST "host"
#define CONTACT_PID "pid"
#define CONTACT_URI "uri"
#define CONTACT_FILE "file"     /* the rendezvous file that the library wrote */
#define CONTACT_FOLDER "folder" /* which holds that file */

/* A rank sends this record with a node's number. The reply has the four strings above, in that
 * order, and then the servers' namespace. */
#define RECORD_CONTACT "contact"

/* The namespace for a tool that does not name itself, made from the session id, the node and a
 * counter. The tool's rank is 0. */
#define TOOL_NSPACE_PREFIX_FORMAT "harness.%u.node%u-tool"
