defaults:
  client: support
  timeout: 30s

cases:
  - {name: strings, checks: 'string-*'}
  - {name: load, checks: 'load-*'}
  - {name: xfer, checks: 'xfer-*'}
  - {name: unload, checks: 'unload-*'}
  - {name: copy, checks: 'copy-*'}
  - {name: print, checks: 'print-*'}
  - {name: compare, checks: 'compare-*'}
  - {name: size, checks: 'size-*'}
  - {name: pack, checks: 'pack-*'}
  - {name: structures, checks: ['construct-*', 'create-*', 'newer-*']}
  - {name: utilities, checks: ['utility-*', 'number-*', 'compress*']}
  - {name: misuse, checks: ['null-*', 'hollow-*', 'damaged-*']}
  - {name: topology-in-host, checks: 'host-*'}
  - {name: topology-in-client, checks: 'client-*'}
  - {name: progress, checks: 'progress*'}
  - check: fabric-deregister-nb
  - check: group-leave-nb
    ranks: 2
