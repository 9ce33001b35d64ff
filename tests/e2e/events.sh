#!/usr/bin/env bash
# Rules on the event slots, and events as only an outside view shows them.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$SOURCE/tests/e2e/slots.bash"

# Older libraries wait for no reply, so only the other node notices a rule.
slot_scenarios notify_event 4.2.0-5.0.4 delay -N 2 -e events blocking
slot_scenarios notify_event 5.0.5 'delay error refuse hang' -N 2 -e events global-range
slot_scenarios register_events 4.2.0 'delay hang' -N 2 -e events system-event

for library in "${LIBRARIES[@]}"; do
    scenario "error on register_events fails the registration on ${VERSIONS[$library]}"
    run_harness --pmix "$library" --rule 'register_events error(PMIX_ERR_NOMEM)' -e events system-event
    # The client's library puts this in place of the host's status.
    expect_failure 'got +PMIX_ERR_SERVER_FAILED_REQUEST$'

    scenario "no other node hears of an event that the host holds on ${VERSIONS[$library]}"
    run_harness --pmix "$library" -n 4 -N 2 --rule 'notify_event hold(relay)' -e events relay-waits-for-host
    expect_pass
done

scenario "an event in a server's name is not relayed again"
run_harness -n 3 -N 3 -e events from-server
expect_exit 0
# A library with host-event-echoed hands the event back to the host, once.
expect_json '[.cases[].verdict, .upcalls.notify_event] | IN(["xfail", 1], ["pass", 0], ["xpass", 0])'

done_testing
