defaults:
  client: launcher
  timeout: 30s

cases:
  - {name: without-server, checks: ['init-*', 'keepalive-*']}
  - {name: fork, checks: 'fork-*'}
  - {name: variables, checks: '*-variable-*'}
  - {name: finding, checks: '*-finds-*'}
  - {name: rendezvous, checks: ['contact-*', lists-servers, is-connected, 'serves-*', 'connects-*']}
  - {name: stdin, checks: 'stdin-*'}
