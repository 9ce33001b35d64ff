#include "control/service/services.h"

const struct service query_service = {0};
