/* The arguments and results of publish, lookup and unpublish. The published values are ARG_DATA, a
 * list of attributes. */
#pragma once

#define ARG_KEYS "keys" /* absent from an unpublish of everything */

/* A lookup's results have one entry for each key that was found, with these members. */
#define FOUND_PUBLISHER "publisher"
#define FOUND_VALUE "value"
