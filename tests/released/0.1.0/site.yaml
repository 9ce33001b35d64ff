# Every key that a suite may have.
defaults:
  nodes: 2
  ranks-per-node: 2
  env: {SITE: north}

cases:
  - check: fence/collect-data
    about: A slow node delays a fence
    rules: fence_nb node=1 delay(5ms)
    upcalls: {fence_nb: 2, direct_modex: 0, client_connected: 1+}
    datastores: [default, hash]

  - name: start-up
    client: init
    checks: [identity, 'initial*']
    ranks: 3
    ranks-per-node: [2, 1]
    reps: 10
    options: [-arrays, --on-abort notify]
    library-errors: warn

  - name: gives-up
    check: fence/subset
    rules: [fence hang]
    after-hang: 100ms
    timeout: 30s
    ending: [timeout, crash]
    message: 'hang: .*fence_nb'

  - name: old-servers
    check: init/identity
    servers: 3.0.0 to 4.1.3

  - name: known
    program: sh
    args: [-c, 'test "$SITE" = north && exit 3']
    requirements: [INIT-01]
    scored: false

  - name: mended
    check: init/identity

  - name: broken
    check: fence/collect-data
    rules: fence error(PMIX_ERR_NOMEM)
