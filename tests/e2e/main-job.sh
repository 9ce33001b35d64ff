#!/usr/bin/env bash
# The main job, its cycles and its placements.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario 'the main job passes 10 cycles'
RESULTS=$PWD/out
run_command env -C "$BUILD" harness/harness -n 4 -e ./clients/fence -reps 10 --out "$RESULTS"
expect_pass
expect_lines 10 '^cycle [0-9]+/10  pass '
expect_output '^upcalls .*fence_nb [1-9][0-9]+' '^cycles +10 of 10 passed' \
    '^[1-9][0-9]* passed, 0 failed'
expect_json '.upcalls.fence_nb >= 10 and .upcalls.client_finalized == 40 + .upcalls.spawn'

for library in "${LIBRARIES[@]}"; do
    scenario "direct modex between 4 nodes passes 10 cycles on $library"
    run_harness --pmix "$library" -n 8 -N 4 -e "$BUILD/clients/dmodex" -reps 10
    expect_pass
    expect_output '^upcalls .*direct_modex [1-9]'

    scenario "25 short cycles on 2 nodes lose no upcall on $library"
    run_harness --pmix "$library" -n 4 -N 2 -reps 25 \
        -e "$SCRIPTED" init put fence=collect get=3 finalize
    expect_pass
    expect_json \
        '.upcalls | .client_connected2 == 100 and .client_finalized == 100 and .fence_nb == 50'
done

scenario 'with no arguments it runs the fence client on one rank'
run_harness
expect_pass
expect_json '(.job.program | endswith("/clients/fence")) and .job.ranks_per_node == [1]'

scenario 'each cycle has a fresh namespace, and the servers stay up'
# shellcheck disable=SC2016 # for the rank's shell
run_harness -reps 3 -v -e sh -- -c \
    'echo "server $PPID"; exec "$0" init identify finalize' "$SCRIPTED"
expect_pass
expect 'three namespaces' test "$(grep 'I am ' "$OUTPUT" | sort -u | wc -l)" = 3
expect 'one server' test "$(grep '] server ' "$OUTPUT" | sort -u | wc -l)" = 1

scenario '-sleep pauses between cycles, and not after the last'
run_harness -reps 3 -sleep 200ms -e init identity
expect_pass
expect_json '.seconds >= 0.4'
run_harness -sleep 1h -e init identity
expect_pass

while read -r counts options; do
    scenario "$options places the ranks as $counts"
    read -ra words <<<"$options"
    run_harness "${words[@]}" -e jobinfo job processes local-peers own-node
    expect_pass
    expect_json ".job.ranks_per_node == [$counts] and
                 [.ranks | group_by(.node)[] | length] == [$counts]"
done <<'PLACEMENTS'
4 -n 4
1,1,1 -N 3
3,2,2 -n 7 -N 3
2,2 -N 2 --ppn 2
2,2,1 -n 5 --ppn 2
1,4,2 --ppn 1,4,2
3,1 -n 4 -N 2 --ppn 3,1
PLACEMENTS

scenario 'options take one dash or two, before or after the program'
run_harness --n 2 -e "$SCRIPTED" --reps 2 -timeout=100 -xversion init finalize
expect_pass
expect_json '.job.ranks == 2 and .cycles.run == 2 and .job.arguments == ["init", "finalize"]'

scenario "words after -- or after the first argument are the program's"
run_harness -e sh -- -c "exec \"\$0\" init finalize" "$SCRIPTED" -reps 5 ''
expect_pass
expect_json '.cycles.run == 1 and .job.arguments[3:] == ["-reps", "5", ""]'

scenario 'a program is found on the PATH'
PATH=${SCRIPTED%/*}:$PATH run_harness -e scripted init finalize
expect_pass

scenario '--help and --version answer and run nothing'
run_command "$HARNESS" --help
expect_exit 0
expect_output '^Usage: harness'
run_command "$HARNESS" --version
expect_exit 0
expect_output '^pmix-harness [0-9]+\.[0-9]+'

done_testing
