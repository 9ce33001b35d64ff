#pragma once

/* Lets this process's heap grow by 256 MiB at most, so that a library that takes a size from
 * damaged or freed memory cannot use up the machine. */
void limit_heap(void);
