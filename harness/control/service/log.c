#include "control/service/services.h"

const struct service log_service = {0};
