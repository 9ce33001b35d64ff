/* What the two halves of the tool family, and the checks, call things. */
#pragma once

/* Answers with the CONTACT_ strings of the node's server. */
#define ORDER_GIVE_CONTACT "give-contact"

#define CONTACT_PID "pid"
#define CONTACT_URI "uri"
#define CONTACT_FILE "file"     /* the rendezvous file that the library wrote */
#define CONTACT_FOLDER "folder" /* which holds that file */

/* From a rank, with a node's number. The reply has the four strings above, in that order, and then
 * the servers' namespace. */
#define RECORD_CONTACT "contact"

/* Of a tool that brings no name: from the session's id, the node and a count. Its rank is 0. */
#define TOOL_NSPACE_PREFIX_FORMAT "harness.%u.node%u-tool"
