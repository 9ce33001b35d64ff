#include "control/service/services.h"

const struct service fabric_service = {0};
