#!/usr/bin/env bash
# Rules on query reach the client, and process sets reach every node.
# Areas: pset
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$(dirname "$0")/slots.bash"

slot_scenarios query 4.2.0 'delay error hang' -N 2 -e query two-keys

scenario "a host's error leaves the caller no array"
run_harness --rule 'query error(PMIX_ERR_NO_PERMISSIONS)' -e query host-error
expect_verdict query/host-error pass

scenario 'a query that is held keeps to its time limit'
run_harness --rule 'query hold(never)' -e query timeout
expect_verdict query/timeout pass

for library in "${LIBRARIES[@]}"; do
    scenario "${VERSIONS[$library]} resolves peers and nodes without the host"
    run_harness --pmix "$library" -n 3 -N 2 --rule 'query absent' \
        -e query resolve-peers-unaided resolve-nodes-unaided
    expect_exit 0
    expect_json '[.cases[] | select(.outcome != "skip")] | length == 2'

    scenario "${VERSIONS[$library]} forgets the process sets of an earlier cycle"
    run_harness --pmix "$library" -N 2 -reps 2 -e pset names-at-launch launched-sets
    expect_pass
done

done_testing
