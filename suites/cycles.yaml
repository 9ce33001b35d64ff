# Faults that show only with repetition: many namespaces on one set of servers, and leaks.

defaults:
  ranks-per-node: [2, 1]
  reps: 10
  timeout: 30s

cases:
  - {name: fence, client: fence, checks: [collect-data, subset]}
  - {name: fence-hash, check: fence/collect-data, env: {PMIX_MCA_gds: hash}}
  - {name: jobinfo, client: jobinfo, checks: [job, processes, session]}
  - {name: kv, client: kv, checks: [global-scope, overwrite]}
  - {name: dmodex, check: dmodex/every-peer}
  - {name: publish, client: publish, checks: [exchange, unpublish]}
  - {name: spawn, check: spawn/starts-job}
  - {name: connect, check: connect/round-trip}
  - {name: query, check: query/namespaces}
  - {name: log, client: log, checks: [reaches-host, large-message]}
  - {name: events, check: events/all-to-all}
  - {name: group, check: group/whole-job}
  - {name: tool, check: tool/identity}
  - {name: timing, client: timing}
  - {name: abort, check: abort/ends-job}

  - name: init-and-finalize
    about: each process initializes and finalizes many times
    check: init/repeated
    reps: 3
  - name: many-jobs
    about: a fault that builds up in a server may need this many jobs
    check: init/identity
    ranks-per-node: 1
    reps: 80
  - name: no-shortcuts
    about: servers and clients discover the hardware by themselves
    check: fence/collect-data
    options: --no-shortcuts
    reps: 3

  - {name: leak-log, check: leaks/log, ranks-per-node: 1, reps: 1}
  - {name: leak-publish, check: leaks/publish, ranks-per-node: 1, reps: 1}
  - {name: leak-lookup, check: leaks/lookup, ranks-per-node: 1, reps: 1}
  - {name: leak-fence, check: leaks/fence, ranks-per-node: 1, reps: 1}
  - {name: leak-query, check: leaks/query, ranks-per-node: 1, reps: 1}
