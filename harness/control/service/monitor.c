#include "control/service/services.h"

const struct service monitor_service = {0};
