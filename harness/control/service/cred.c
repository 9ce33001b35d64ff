#include "control/service/services.h"

const struct service cred_service = {0};
