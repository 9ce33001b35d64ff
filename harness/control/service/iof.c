#include "control/service/services.h"

const struct service iof_service = {0};
