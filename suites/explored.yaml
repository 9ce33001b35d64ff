# Programs that `harness explore` found to fail on some release, as it shrank them.
defaults:
  program: explorer
  timeout: 20s
  scored: false

cases:
  - name: replay-after-delivery
    about: A second handler's registration does not bring an event to the first one again.
    args: [init 0, register 0 handler=1, notify 0 event=1 code=1, await 0 event=1 handler=1,
           register 0 handler=2 code=1, query 0 namespaces]
  - name: replay-to-tool
    about: An event from before a tool's handler reaches it once, and names its sender.
    rules: query delay(100ms)
    args: [init 0, notify 0 event=1 code=1, attach 0, query t namespaces,
           register t handler=1 code=1, await t event=1 handler=1, query t namespaces]
  - name: deregister-own-process
    about: Deregistering a handler of a process's own events leaves the others of that code in force.
    ranks: 2
    args: ['init 0,1', register 0 handler=1 code=1, register 0 handler=2 code=1 in-process,
           deregister 0 handler=2, 'fence 0,1', notify 1 event=1 code=1, 'fence 0,1',
           await 0 event=1 handler=1]
  - name: tool-notify-nb
    about: A tool's non-blocking notification calls back once.
    args: [init 0, attach 0, notify t event=1 code=1 nb, query t namespaces]
  - name: own-value-after-commit
    about: A process reads its latest put, not the one that it committed before.
    datastores: [default, hash]
    args: [init 0, put 0 key=1 value=1, commit 0, put 0 key=1 value=2, get 0 of=0 key=1]
  - name: own-value-after-fence
    about: Nor the one that a collecting fence has gathered.
    datastores: [default, hash]
    nodes: 2
    ranks: 2
    args: ['init 0,1', put 0 key=1 value=1, commit 0, 'fence 0,1 collect', put 0 key=1 value=2,
           get 0 of=0 key=1]
  - name: own-value-after-refresh
    about: A refresh of a process's own data does not undo a put that it has yet to commit.
    env: {PMIX_MCA_gds: hash}
    args: [init 0, put 0 key=1 value=1, commit 0, put 0 key=1 value=2, get 0 of=0 key=1 refresh]
  - name: refresh-without-process
    about: A refreshing get takes NULL for its process.
    env: {PMIX_MCA_gds: hash}
    args: [init 0, put 0 key=1 value=1, commit 0, fence 0 collect, get 0 of=0 key=1 refresh null]
  - name: scope-without-rank
    about: A get with no rank does not find a neighbour's value of remote scope.
    env: {PMIX_MCA_gds: hash}
    nodes: 2
    ranks-per-node: [2, 1]
    args: ['init 0,1,2', put 1 key=1 value=1 remote, commit 1, 'fence 0,1',
           get 0 of=1 key=1 immediate any-rank]
  - name: own-key-after-any-rank
    about: A peer's value that a get with no rank has fetched does not become the reader's own.
    nodes: 2
    ranks-per-node: [1, 2]
    args: ['init 0,1,2', put 1 key=1 value=1, commit 1, 'fence 1,2 collect',
           get 2 of=1 key=1 any-rank, get 2 of=2 key=1 immediate]
  - name: local-rank-after-any-rank
    about: A get with no rank leaves the reader's own PMIX_LOCAL_RANK as it was.
    ranks: 3
    env: {PMIX_MCA_gds: hash}
    args: ['init 0,1,2', put 1 key=1 value=1, commit 1, 'fence 0,1 collect',
           get 0 of=1 key=1 any-rank, get-reserved 0 of=0 local-rank]
  - name: get-across-commits
    about: A get that waits for a neighbour's key outlasts a commit without that key.
    ranks: 2
    rules: query delay(100ms)
    args: ['init 0,1', 'fence 0,1', query 1 namespaces, put 1 key=2 value=1, commit 1,
           query 1 psets, put 1 key=1 value=2, commit 1, get 0 of=1 key=1]
  - name: get-before-child-starts
    about: A get of a job whose first process has yet to connect leaves the server alive.
    reps: 5
    args: [init 0, spawn 0 beside=0, get 0 of=c0 key=1 immediate]
  - name: refresh-before-child-starts
    about: A refresh of a job whose first process has yet to connect gives the value or PMIX_ERR_NOT_FOUND.
    reps: 3
    args: [init 0, spawn 0 beside=0, put c0 key=1 value=1, commit c0, get 0 of=c0 key=1 refresh]
  - name: query-half-answered
    about: A query succeeds in part if the library knows one key and nobody knows the other.
    servers: 5.0.7 on  # earlier releases never get that far
    args: [init 0, query 0 abi unknown-key]
  - name: collecting-fences-overlap
    about: Two collecting fences can be under way on one node.
    ranks: 2
    reps: 20
    args: ['init 0,1', put 0 key=1 value=1, commit 0, 'fence 0,1 collect nb', fence 0 collect nb]
  - name: other-job-local-rank
    about: A child reads the local rank of its parent.
    datastores: [default, hash]
    args: [init 0, spawn 0 beside=0, get-reserved c0 of=0 local-rank]
  - name: job-data-after-reinit
    about: A process that initializes again has its job's data again.
    datastores: [default, hash]
    args: [init 0, reinit 0, get-reserved 0 of=0 local-rank]
  - name: filter-of-other-handler
    about: One handler's filter on affected processes does not apply to another handler.
    ranks: 2
    args: ['init 0,1', register 0 handler=1 code=3 about=0 two-codes, register 0 handler=2 code=1,
           'fence 0,1', notify 1 event=1 code=1 about=1, 'fence 0,1', await 0 event=1 handler=2]
  - name: tool-reads-data
    about: A tool reads what a rank has committed.
    args: [init 0, put 0 key=1 value=1, commit 0, attach 0, get t of=0 key=1]
  - name: joined-gets
    about: A get does not fail with an earlier one that asks the same process for another key.
    ranks: 2
    env: {PMIX_MCA_gds: hash}
    reps: 5
    args: ['init 0,1', put 0 key=1 value=1, commit 0, 'fence 0,1', get 1 of=0 key=2 immediate nb,
           get 1 of=0 key=1]
  - name: event-for-newcomer
    about: An event for a process that has yet to connect waits for its handler.
    servers: 4.2.3 on  # earlier ones give it another source
    args: [init 0, spawn 0 beside=0, notify 0 event=1 code=1 to=c0, register c0 handler=1 code=1,
           await c0 event=1 handler=1]
  - name: refresh-neighbour
    about: A refresh gives what a neighbour has committed since the last get.
    ranks: 2
    env: {PMIX_MCA_gds: hash}
    args: ['init 0,1', put 1 key=1 value=1, commit 1, get 0 of=1 key=1, 'fence 0,1',
           put 1 key=1 value=2, commit 1, 'fence 0,1', get 0 of=1 key=1 refresh]
  - name: resized-value
    about: A value that grows and shrinks again is read as the latest.
    ranks: 2
    args: ['init 0,1', put 0 key=1 value=1, commit 0, put 0 key=1 value=2 long-string, commit 0,
           put 0 key=1 value=3, commit 0, 'fence 0,1 collect', get 1 of=0 key=1]
  - name: get-beside-job-get
    about: A get of a rank completes while one of its whole job is pending.
    args: [init 0, attach 0, get t of=0 key=2 immediate, get-reserved t of=0 job-size nb,
           get t of=0 key=2 immediate]
  - name: tool-reads-gathered
    about: A tool reads what a fence has gathered from another node.
    nodes: 2
    ranks-per-node: [1, 1]
    servers: 4.2.3 on
    datastores: [default, hash]
    args: ['init 0,1', put 1 key=1 value=1, commit 1, 'fence 0,1 collect', attach 0,
           get t of=1 key=1]
  - name: tool-reads-local-scope
    about: A tool reads what a rank of its node has put in local scope.
    servers: 4.2.3 on
    args: [init 0, put 0 key=1 value=1 local, commit 0, attach 0, get t of=0 key=1]
  - name: refresh-after-gathering
    about: A refresh gives what another node has committed since a collecting fence.
    nodes: 2
    ranks-per-node: [1, 1]
    datastores: [default, hash]
    servers: 4.2.0 to 4.2.9  # later releases have refresh-stays-on-node
    args: ['init 0,1', put 0 key=1 value=1, commit 0, 'fence 0,1 collect', put 0 key=1 value=2,
           commit 0, 'fence 0,1', get 1 of=0 key=1 refresh]
  - name: slow-local-destruct
    about: The members of a group on one node may end as soon as they have destructed it.
    ranks: 2
    rules: group delay(100ms)
    args: ['init 0,1', 'construct 0,1 group=1', 'destruct 0,1 group=1']
  - name: modex-behind-other-key
    about: A get of a committed key does not wait behind a neighbour's get of a later one.
    nodes: 2
    ranks-per-node: [1, 2]
    rules: query delay(100ms)
    args: ['init 0,1,2', put 0 key=1 value=1, commit 0, query 2 namespaces, get 2 of=0 key=1,
           'fence 0,2', put 0 key=2 value=2, commit 0, get 1 of=0 key=2]
  - name: gathered-data-stays
    about: A collecting fence of one node leaves what an earlier one has gathered from others.
    nodes: 2
    ranks-per-node: [1, 1]
    datastores: [default, hash]
    args: ['init 0,1', 'put 0,1 key=1 value=1', 'commit 0,1', 'fence 0,1 collect', fence 0 collect,
           get 0 of=1 key=1 immediate]
  - name: refresh-after-own-gathering
    about: A refresh gives what a neighbour has committed since a collecting fence.
    ranks: 2
    datastores: [default, hash]
    servers: 6.1.0 on  # earlier releases skip a refresh
    args: ['init 0,1', put 1 key=1 value=1, commit 1, fence 1 collect, put 1 key=1 value=2,
           commit 1, 'fence 0,1', get 0 of=1 key=1 refresh]
  - name: event-for-slower-target
    about: An event for two processes waits for the second, however often the first registers.
    nodes: 2
    ranks-per-node: [1, 2]
    args: ['init 0,1,2', 'fence 0,1,2', 'notify 0 event=1 code=1 to=1,2', 'fence 0,1,2',
           register 2 handler=1, register 2 handler=2 code=1, 'fence 0,1,2', register 1 handler=3,
           await 1 event=1 handler=3]
  - name: child-get-across-commits
    about: A child's get that waits for its parent's key outlasts a commit without that key.
    rules: query delay(100ms)
    args: [init 0, spawn 0 beside=0, 'fence 0,c0', query 0 namespaces, put 0 key=2 value=1,
           commit 0, query 0 psets, put 0 key=1 value=2, commit 0, get c0 of=0 key=1]
