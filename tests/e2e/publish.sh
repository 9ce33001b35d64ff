#!/usr/bin/env bash
# Rules on publish, lookup and unpublish reach the client.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$(dirname "$0")/slots.bash"

for slot in publish lookup unpublish; do
    slot_scenarios "$slot" 4.2.0 'delay error hang' -N 2 -e publish exchange-nb
done

scenario 'a publish that returns at once is stored all the same'
run_harness -N 2 --rule 'publish done' -e publish wait-blocking
expect_pass

scenario 'a hang report names the key that a lookup waits for'
run_harness -N 2 --rule 'publish hang' --timeout 3 --grace 0 -e publish wait-blocking
expect_failure 'lookup: rank 1 waits for a publish of wait-blocking\.0$'

scenario 'a damaged answer fails the check'
run_harness --rule 'lookup corrupt(flip)' -e publish exchange
expect_verdict publish/exchange fail

scenario 'each cycle starts with no data'
run_harness -N 2 -reps 2 -e publish persistence
expect_pass

done_testing
