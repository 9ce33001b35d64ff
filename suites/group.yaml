defaults:
  client: group
  ranks-per-node: [2, 1]
  timeout: 30s

cases:
  - check: whole-job
  - check: subset
  - check: one-node
  - check: name-reused
  - check: waits-for-all
  - check: wildcard
  - check: destruct-waits-for-all
  - check: destruct-after-nonblocking
  - check: concurrent
  - check: beside-fence
  - check: posted-data
  - check: member-info
  - check: context-id
  - check: upcall-arguments
  - check: required-directive
  - check: queries
  - check: construct-timeout
  - check: destruct-timeout
  - check: group-rank
  - check: group-rank-permuted
  - check: fence-by-name
  - check: two-jobs
  - check: two-jobs-data
  - check: added-members
  - check: bootstrap
  - check: cancelled
  - check: fault-tolerant
  - check: lost-member
  - check: lost-neighbour
  - check: optional-status
  - check: optional-membership
  - check: loss-notifies-all
  - check: loss-notifies-leader
  - check: loss-spares-neighbour
  - check: lost-leader
  - check: lost-before-destruct
  - check: notified-before-destruct
  - check: invited
  - check: invited-before-listening
  - check: invite-and-join
  - check: invite-with-handler
  - check: invite-waits-for-all
  - check: invite-release
  - check: join-waits-for-all
  - check: join-membership
  - check: declined
  - check: leave
