#include "control/service/services.h"

const struct service tool_service = {0};
