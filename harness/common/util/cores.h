/* The cores that this process may use. */
#pragma once

#include <stdint.h>

uint32_t cores_usable(void);

/* For how long they have been idle since boot, in microseconds and summed. */
int64_t cores_idle_time(void);
