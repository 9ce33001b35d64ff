client_PROGRAMS += clients/server
clients_server_SOURCES = \
	clients/server.c \
	clients/server_guest.c clients/server_guest.h \
	clients/server_host.c clients/server_host.h \
	clients/server_registry.c clients/server_registry.h
e2e_scripts += tests/e2e/slots.sh
