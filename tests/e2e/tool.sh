#!/usr/bin/env bash
# The slots that serve tools: tool_connected, tool_connected2, iof_pull and push_stdin.
# Areas: iof
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$SOURCE/tests/e2e/slots.bash"

slot_scenarios tool_connected 4.2.0-6.0.0 'delay hang' -e tool identity
slot_scenarios tool_connected 6.1.0 'delay error' -e tool identity
slot_scenarios tool_connected2 6.1.0 'delay error hang' -e tool identity
slot_scenarios iof_pull 4.2.0 refuse -e iof pull-upcall
slot_scenarios push_stdin 4.2.0-6.0.0 'delay error hang' -e iof push-by-client
# Its client discards the host's status.
slot_scenarios push_stdin 6.1.0 delay -e iof push-by-client

for library in "${LIBRARIES[@]}"; do
    scenario "a tool is turned away by an empty slot and by the host, on ${VERSIONS[$library]}"
    run_harness --pmix "$library" --strict --rule 'tool_connected absent' -e tool no-entry
    expect_exit 0
    run_harness --pmix "$library" --strict --rule 'tool_connected error(PMIX_ERR_NO_PERMISSIONS)' \
        -e tool host-refuses
    expect_exit 0
    expect_json '.rules[0].fired == 1'
done

scenario 'forwarded output still reaches the logs, and only there'
run_harness -N 2 -e iof pull
expect_pass
expect 'each child to have its line in a log' \
    test "$(grep -rlx 'stdout of child [01]' "$RESULTS/logs" | grep -c '/job-')" = 2
expect "nothing of it in a node's log" test "$(cat "$RESULTS"/logs/node-*.log | grep -c child)" = 0

scenario 'stdin is /dev/null unless a spawn asks for more, and a push to it is explained'
run_command sh -c 'true | "$@"' - "$HARNESS" -v -e readlink /proc/self/fd/0
expect_output 'stdout.* /dev/null$'
run_harness -e iof push-refused
expect_exit 0
expect_output 'only a rank that was spawned with PMIX_FWD_STDIN'

scenario 'a rule cannot pick a pull by its rank'
expect_refusal 'rank= does not apply to iof_pull' --rule 'iof_pull rank=0 ok'

done_testing
