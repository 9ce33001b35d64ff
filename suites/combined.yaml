defaults:
  client: combined
  ranks-per-node: [2, 1]
  timeout: 10s

cases:
  - name: chains
    checks: [chain.both.*, chain.other-*, chain.non-default.*, chain.completes.*, chain.deregistered.*]
    ranks-per-node: [1]
  - {name: self-deregistration, checks: chain.deregisters-itself.*, ranks-per-node: [1]}
  - {name: own-process, checks: filter.own-process.*}
  - {name: sources, checks: [filter.none.*, filter.own-session.*, filter.*-source*]}
  - {name: affected, checks: filter.*-affected.*}
  - {name: group-lifetime, checks: [group.*.destruct, group.*.again, group.*.leave]}
  - {name: group-data, checks: [group.*.data, group.*.group-rank, group.*.event]}
  - {name: group-fence, checks: group.*.fence}
  - {name: group-fence-ranks, checks: group.*.fence-ranks}
  - {name: group-by-name, checks: [group.*.connect, group.*.nested]}
  - {name: timed, checks: timed.*, ranks-per-node: [1]}
  - {name: partings, checks: parting.*, ranks-per-node: [1]}
