#include "control/service/services.h"

const struct service publish_service = {0};
