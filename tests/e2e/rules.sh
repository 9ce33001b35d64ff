#!/usr/bin/env bash
# Every action of the rule language, as a client sees it.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

timeout_status=-24 # PMIX_ERR_TIMEOUT
exchange=(-e "$SCRIPTED" init put fence 0:try-get=1 fence finalize)

# The statuses of a rank's fences in the latest run, in order.
fence_statuses() {
    sed -n "s/^\[rank $1 stdout\] fence returned //p" "$OUTPUT" | xargs
}

expect_fences() {
    expect "rank $1's fences to return $2" test "$(fence_statuses "$1")" = "$2"
}

# traced PATTERN: the time of the first such event, in microseconds.
traced() {
    awk -v pattern="$1" '$1 == "trace" && $0 ~ pattern { printf "%.0f", $2 * 1e6; exit }' "$OUTPUT"
}

for library in "${LIBRARIES[@]}"; do
    job=(--pmix "$library" -N 2 -v --trace)

    for action in ok inline 'delay(20ms)'; do
        scenario "$action serves the client on $library"
        run_harness "${job[@]}" --rule "fence $action" --rule "dmodex $action" \
            --rule "client_finalized $action" "${exchange[@]}"
        expect_pass
        expect_output 'get returned 0$'
        expect_json '[.rules[].fired] == [4, 1, 2]'
    done

    for ending in error:reply refuse:returned; do
        action="${ending%:*}(PMIX_ERR_TIMEOUT)"
        scenario "$action reaches the client on $library"
        run_harness "${job[@]}" --rule "fence $action" -e "$SCRIPTED" init try-fence finalize
        expect_pass
        expect_lines 2 "fence_nb ${ending#*:} PMIX_ERR_TIMEOUT"
        expect_lines 2 "fence returned $timeout_status$"
        run_harness "${job[@]}" --rule "dmodex $action" "${exchange[@]}"
        expect_pass
        expect_output "direct_modex ${ending#*:} PMIX_ERR_TIMEOUT" 'get returned -[0-9]+$'
    done

    scenario "done returns PMIX_OPERATION_SUCCEEDED on $library"
    run_harness "${job[@]}" --rule 'client_finalized done' -e "$SCRIPTED" init finalize
    expect_pass
    expect_lines 2 'client_finalized returned PMIX_OPERATION_SUCCEEDED'
    expect_no_output 'client_finalized reply'

    scenario "absent leaves the slot empty on $library"
    run_harness "${job[@]}" --rule 'dmodex absent' "${exchange[@]}"
    expect_pass
    expect_output 'get returned -[0-9]+$'
    expect_json '.upcalls.direct_modex == 0'

    scenario "the older connect slot serves when the newer is absent on $library"
    run_harness "${job[@]}" --rule 'client_connected2 node=1 absent' -e "$SCRIPTED" init finalize
    expect_pass
    expect_json '.upcalls | .client_connected == 1 and .client_connected2 == 1'

    scenario "crash kills its own node on $library"
    run_harness "${job[@]}" --rule 'fence node=1 ok -> crash' -reps 3 \
        -e "$SCRIPTED" init fence finalize
    expect_failure 'cycle 2: node 1: crashed: .*hosting rank 1: rank 1 in PMIx_Fence$'
    expect_json '.rules[0].fired == 1'
done

scenario 'a delayed reply comes no sooner than the delay'
run_harness --trace --rule 'fence delay(200ms)' -e "$SCRIPTED" init fence finalize
expect_pass
asked=$(traced 'fence_nb.procs') answered=$(traced 'fence_nb reply')
expect "about 200 ms or more, from '$asked' to '$answered'" \
    test $((asked > 0 && answered - asked >= 190000)) = 1

scenario 'a hold lasts until a rank on any node releases it'
start_harness -N 2 --trace --rule 'dmodex hold(gate)' -e "$SCRIPTED" \
    init put fence 0:get=1 1:await=go 1:release=gate fence finalize
wait_for_output 'direct_modex\(.*hold\(gate\)'
expect_no_output 'direct_modex reply'
touch go
finish_run
expect_pass
expect_output 'direct_modex reply PMIX_SUCCESS'

scenario 'a release may come before the upcall'
run_harness --rule 'fence hold(gate)' -e "$SCRIPTED" init release=gate fence finalize
expect_pass

scenario 'corrupt empties, halves or damages the payload'
run_harness -N 2 --trace "${exchange[@]}"
size=$(sed -n 's/.*direct_modex reply PMIX_SUCCESS data=\([0-9]*\)B$/\1/p' "$OUTPUT")
for damage in empty: "truncate: data=$((size / 2))B" "flip: data=${size}B"; do
    # What the library makes of it is its own affair, so the run may pass or fail.
    run_harness -N 2 -v --trace --seed 1 --timeout 10 --rule "dmodex corrupt(${damage%:*})" \
        "${exchange[@]}"
    expect_output "direct_modex reply PMIX_SUCCESS${damage#*:}$"
    expect_no_output 'get returned 0$'
    expect_json '.rules[0].fired == 1 and .exit_code <= 1'
done

fences=(-v -e "$SCRIPTED" init try-fence try-fence try-fence try-fence try-fence finalize)

scenario 'counted steps run in order, and a spent chain behaves normally'
run_harness --rule 'fence ok -> 2*error(-24) -> 1*refuse(PMIX_ERR_NOT_SUPPORTED)' "${fences[@]}"
expect_pass
expect_fences 0 '0 -24 -24 -47 0'
expect_output '^rule .*: fired 3 times$'

scenario 'an uncounted last step repeats, across cycles'
run_harness -reps 2 --rule 'fence_nb 3*ok -> error(-24)' "${fences[@]}"
expect_pass
expect_fences 0 '0 0 0 -24 -24 -24 -24 -24 -24 -24'

scenario 'the first matching rule wins'
run_harness -N 2 --rule 'fence node=1 error(-47)' --rule 'fence error(-24)' "${fences[@]}"
expect_pass
expect_fences 0 '-24 -24 -24 -24 -24'
expect_fences 1 '-47 -47 -47 -47 -47'

scenario 'rank= picks one rank'
run_harness -n 3 --trace --rule 'client_finalized rank=1 inline' -e "$SCRIPTED" init finalize
expect_pass
expect_output "client_finalized\(proc=[^ ]*:1\) rule "
expect_json '.rules[0].fired == 1'

scenario 'chance follows the seed'
chance=(-reps 8 --rule 'fence 50%error(-24)' "${fences[@]}")
run_harness --seed 7 "${chance[@]}"
expect_pass
expect_output 'seed 7$'
expect_json '.seed == 7 and .rules[0].fired > 0 and .rules[0].fired < 40'
draws=$(fence_statuses 0)
run_harness --seed 7 "${chance[@]}"
expect_fences 0 "$draws"
run_harness --seed 8 "${chance[@]}"
expect 'other draws with another seed' test "$(fence_statuses 0)" != "$draws"

for rule in 'dmodex hang' 'fence 5*ok -> hang' 'fence corrupt(flip)' 'abort ok'; do
    scenario "a run in which '$rule' never fires does not pass"
    run_harness --rule "$rule" -e "$SCRIPTED" init fence finalize
    expect_failure "rule '${rule%% *} .*' never fired"
    expect_json '.rules[0].fired == 0'
done

scenario 'a rule that an earlier one shadows does not pass'
run_harness --rule 'fence ok' --rule 'fence hang' -e "$SCRIPTED" init fence finalize
expect_failure "rule 'fence hang' never fired"

scenario 'an abort fails the run whatever the host answers'
run_harness --rule 'abort refuse(PMIX_ERR_NOT_SUPPORTED)' -e "$SCRIPTED" init try-abort finalize
expect_failure 'rank 0 on node 0 called PMIx_Abort'

scenario 'an absent finalize slot is a warning, not a missing finalize'
run_harness --rule 'client_finalized absent' -e "$SCRIPTED" init finalize
expect_pass
expect_output '^warning .*not checked'

scenario 'a bundled check notices a host that fails'
run_harness -N 2 --rule 'fence error(PMIX_ERR_TIMEOUT)' -e fence collect-data
expect_failure 'fence/collect-data \(FENCE-02\)' 'clients/fence.c:[0-9]+' 'got +PMIX_ERR_TIMEOUT'

done_testing
