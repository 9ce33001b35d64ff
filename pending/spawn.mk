client_PROGRAMS += clients/spawn
