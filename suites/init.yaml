defaults:
  client: init
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: identity
  - check: initialized
  - check: version
  - check: counted
  - check: no-contact-details
  - check: server-is-gone
  - check: conflicting-directives
  - check: repeated
  - check: repeated-overlapping
  - check: embedded-barrier
  - check: finalize-alone
  - {name: like-any-program, check: launch/start}
  - {name: like-open-mpi, check: launch/open-mpi}
  - {name: like-mpich, check: launch/mpich}

  - name: older-connect-slot
    about: the host fills client_connected, and not client_connected2
    check: identity
    rules: client_connected ok
    upcalls: {client_connected: 3, client_connected2: 0}
  - name: quiet-library
    about: a job that does nothing wrong makes the library print no error
    check: fence/collect-data
    library-errors: fail
    scored: false
