#include "control/service/services.h"

const struct service events_service = {0};
