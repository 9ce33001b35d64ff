/* How publish, lookup and unpublish travel. What is published is ARG_DATA, a list of attributes. */
#pragma once

#define ARG_KEYS "keys" /* absent from an unpublish of everything */

/* A lookup's results have one entry for each key that was found, with these members. */
#define FOUND_PUBLISHER "publisher"
#define FOUND_VALUE "value"
