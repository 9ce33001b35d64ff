/* Keeps checks that were written for the first release compiling: it declared the contents of these
 * headers here. */
#pragma once

#include "lib/allocation.h"
#include "lib/expect.h"
#include "lib/own_upcall.h"
#include "lib/reply.h"
#include "lib/scratch_file.h"
#include "lib/user_signal.h"
