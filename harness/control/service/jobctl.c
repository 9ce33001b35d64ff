#include "control/service/services.h"

const struct service jobctl_service = {0};
