/* An upcall's arguments as one printable line, for --trace, hang reports and checks. */
#pragma once

struct upcall;

/* `procs=NSPACE:0-3 data=120B pmix.collect=true`. The caller frees it. */
char *describe_upcall(const struct upcall *upcall);
