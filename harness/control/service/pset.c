#include "control/service/services.h"

const struct service pset_service = {0};
