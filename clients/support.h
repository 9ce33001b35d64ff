/* The parts of the `support` client. Each adds its checks to the table. */
#pragma once

#include "lib/check_table.h"
#include "lib/expect.h"

void add_string_checks(void);
void add_value_checks(void);
void add_structure_checks(void);
void add_utility_checks(void);
void add_number_checks(void);
void add_topology_checks(void);
void add_misuse_checks(void);

/* The value as a result to judge. */
struct reading reading_of_value(struct client *c, const pmix_value_t *value);

/* Data types and structures that came after 4.2 */
enum { DEVICE_TYPE = 70, RESOURCE_UNIT_TYPE = 72, NODE_PID_TYPE = 73 };

struct device {
    char *uuid;
    char *osname;
    pmix_device_type_t type;
};

struct resource_unit {
    pmix_device_type_t type;
    size_t count;
};

struct node_pid {
    char *hostname;
    uint32_t nodeid;
    pid_t pid;
};
