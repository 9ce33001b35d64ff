# Every key that a known defect may have.
- id: exits-with-three
  summary: The program exits with status 3
  cases: site/known
  side: either
  versions: [4.2.0 to 5.0.8, 5.0.9 on]
  outcome: [fail, crash]
  signature: exited with status 3
  evidence: The case asks for it
  spoils-job: Nothing is left to run

- id: since-mended
  summary: A defect that no longer shows
  cases: [site/mended]
  side: server
  versions: 4.2.0 on
  outcome: error
  signature: never seen
  evidence: None, so that it gives an xpass

- id: rare-hang
  summary: A race that does not show
  cases: 'site/collect-*'
  side: client
  versions: 4.2.0 on
  outcome: timeout
  signature: never seen
  evidence: None, so that it gives a plain pass
  only-when: On a slow node
  intermittent: true
  patience: 1m

- id: of-a-launcher
  summary: A defect of another host
  cases: site/broken
  launcher: srun
  versions: 22.5.0 on
  outcome: fail
  signature: PMIX_ERR_NOMEM
  evidence: None, so that it excuses nothing on the harness's own host
