#include "control/service/services.h"

const struct service connect_service = {0};
