/* What the hooks share. They are preloaded ahead of AddressSanitizer's runtime. */
#pragma once

#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

/* A function of the runtime or of its unwinder, with the type of that variable */
#define SANITIZER(variable, name) (__extension__(__typeof__(variable)) dlsym(RTLD_NEXT, name))
