defaults:
  client: life
  timeout: 30s

cases:
  - check: stall-connect
  - check: stall-finalize
  - check: stall-server
  - name: restart
    about: a server that follows another, in each role
    checks: restart-*
  - name: folders
    about: what a server does to folders that exist
    checks: folder-*
  - name: start
    about: the attributes of PMIx_server_init, and odd host processes
    checks: start-*
  - name: surroundings
    about: containers, taken addresses and other surroundings of a rank
    checks: rank-*
  - name: variables
    about: missing and odd variables in a rank
    checks: variable-*
  - name: site
    about: parameter files, components, size limits and programming models
    checks: [site-*, model-*]
  - name: cycles
    about: what repeated inits and finalizes keep, in each role
    checks: cycles-*
