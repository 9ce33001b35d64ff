#include "control/service/services.h"

const struct service group_service = {0};
