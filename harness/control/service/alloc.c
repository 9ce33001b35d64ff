#include "control/service/services.h"

const struct service alloc_service = {0};
