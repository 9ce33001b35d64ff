client_PROGRAMS += clients/spawn
harness_libcontroller_a_SOURCES += harness/control/assemblages.c harness/control/assemblages.h
client_PROGRAMS += clients/connect
clients_spawn_SOURCES = clients/spawn.c clients/spawn.h clients/spawn_events.c clients/spawn_setting.c
