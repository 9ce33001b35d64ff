defaults:
  client: shapes
  timeout: 30s
  datastores: [default, hash]

cases:
  - name: plain
    about: each way to read a job that was registered in the usual form
    checks: plain.*
  - name: arrays
    about: nested, loose and missing arrays
    checks: [arrays-*, sparse-*]
  - name: procs-and-nodes
    about: the ways to name a process or a node
    checks: [procs-*, nodes-*]
  - name: keys
    about: a host's own keys, in every realm
    checks: keys-*
  - name: names
    about: long and odd names of hosts and namespaces
    checks: names-*
  - name: order
    about: the order of a host's calls
    checks: order-*

  # The server deals with these before a client's datastore has a part.
  - name: maps
    about: the forms and sizes of node and process maps
    checks: map-*
    datastores: default
  - name: queries
    about: a host that refuses, fails or answers the library's queries for peers and nodes
    checks: query-*
    datastores: default
