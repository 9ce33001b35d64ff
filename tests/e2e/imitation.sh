#!/usr/bin/env bash
# --imitate, profiles, and jobs of which only a part runs.
# Areas: hosts launch
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# needs_library VERSION: sets LIBRARY to a prefix of that release, or skips the scenario.
needs_library() {
    for LIBRARY in "${OTHER_LIBRARIES[@]}"; do
        "$HARNESS" defects "$LIBRARY" | grep -E "^severity +$1$" >/dev/null && return
    done
    skip "HARNESS_TEST_PMIX names no PMIx $1"
    return 1
}

# fake_launcher NAME OUTPUT: the only launcher on the PATH that $ALONE sets.
fake_launcher() {
    rm -rf bin && mkdir bin
    printf '#!/bin/sh\necho "%s"\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
    ALONE=(env PATH="$PWD/bin" "$HARNESS")
}

for host in slurm@22.05 slurm@24.11.5 slurm prrte flux minimal; do
    scenario "a plain program runs under $host, and must initialize and finalize"
    run_harness --imitate "$host" -n 3 -N 2 -reps 2 -e "$SCRIPTED" init put fence finalize
    expect_pass
    expect_output '^host +imitates ' '^launch +a job of size 3 on 2 nodes; registering .*PMIx_Init'
    expect_no_output '^warning'
    run_harness --imitate "$host" -n 2 -e "$SCRIPTED" init fence 0:finalize
    expect_failure 'rank 1 .*without calling PMIx_Finalize'
    run_harness --imitate "$host" -e true
    expect_failure 'never connected'
done

scenario 'slots are filled, empty or refusing as the profile says, and a rule outranks it'
run_harness --imitate slurm@22.05 --trace -e "$SCRIPTED" init try-construct finalize
expect_json '.upcalls.client_connected == 1 and .upcalls.client_connected2 == 0 and .upcalls.group == 0'
run_harness --imitate slurm@22.05 -e publish exchange
expect_exit 4
expect_output 'needs a host that serves publish, which Slurm 22.05.0 does not'
run_harness --imitate slurm@22.05 --rule 'publish ok' --rule 'lookup ok' -n 2 -e publish exchange
expect_pass

scenario 'a case that needs what the host lacks is skipped with that reason'
# Without its launcher, whose defects would be the reason for some
sed '/^launcher:/d' "$SOURCE/suites/profiles/slurm.yaml" >slurm.yaml
run_suites --imitate ./slurm.yaml@24.11 spawn/starts-job jobinfo/{job,processes,folders} fence/two-jobs \
    robustness/fence-silent
expect_exit 0
expect_verdict jobinfo/job pass
for row in 'spawn/starts-job|serves spawn' 'fence/two-jobs|serves spawn' \
    'jobinfo/processes|does not give PMIX_GLOBAL_RANK' 'jobinfo/folders|does not give PMIX_PROCDIR' \
    'robustness/fence-silent|own host'; do
    expect_json ".cases[] | select(.name == \"${row%|*}\").reason | test(\"${row#*|}\")"
done

scenario '--imitate adds its own launch checks, and no others'
run_suites --imitate flux init/identity
expect_exit 0
expect_json '.cases[0].name == "hosts/start" and (.cases | length) > 3'
expect_json '.imitation.title == "Flux" and all(.cases[]; .imitation == "Flux")'
expect_json '[.cases[].launch.ranks] | max > 10000'

scenario 'a copied and edited profile changes the keys, their types and the names of hosts'
cat "$SOURCE/suites/profiles/slurm.yaml" - <<<"host-names: 'nid{nnnn}'" >mine.yaml
run_harness --imitate mine.yaml@23.02 -n 3 -N 2 --job-ranks 300 -e launch
expect_pass
run_harness --imitate mine.yaml -n 3 -N 2 -e jobinfo process-hostnames
expect_pass
sed -i 's/^  PMIX_APPNUM:.*/  PMIX_APPNUM: {value: 7}/' mine.yaml
run_harness --imitate mine.yaml -n 2 -e launch open-mpi
expect_failure 'reading "pmix.appnum"' 'got +7$'
printf '%s\n' 'name: Mine' 'slots: {fence: ok}' 'process: {PMIX_RANK: , PMIX_LOCAL_RANK: }' \
    'job: {PMIX_JOB_SIZE: , PMIX_NODE_MAP: , PMIX_PROC_MAP: , scripted.card: {value: x}}' |
    sed 's/$/\r/' >small.yaml
run_harness --imitate small.yaml -n 2 -e "$SCRIPTED" init fence finalize
expect_pass

scenario 'a case names its own host, beside its suite, or several'
mkdir site
cp "$SOURCE/suites/profiles/flux.yaml" site/ours.yaml
cat >site/mine.yaml <<'END'
- {name: one, check: launch/start, imitate: ours.yaml}
- {name: many, check: launch/start, imitate: [slurm@23.11.4, minimal]}
END
run_suites site/mine.yaml
expect_json '[.cases[] | .name, .imitation] == ["mine/one", "Flux",
    "mine/many-slurm-23.11.4", "Slurm 23.11.4", "mine/many-minimal", "a minimal host"]'

scenario 'an unknown profile, version or key is refused, with the line and the nearest name'
expect_refusal "no profile 'slrum' .*did you mean 'slurm'" --imitate slrum
expect_refusal "no release '22.06'.*did you mean '22.05'" run --imitate slurm@22.06
expect_refusal "no release '1.0'; it has none" --imitate flux@1.0
echo '- {name: a, check: init/identity, imitate: prte}' >mine.yaml
expect_refusal "mine.yaml:1: imitate: .*did you mean 'prrte'" run mine.yaml
while IFS='|' read -r text cause; do
    printf 'name: Mine\n%s\n' "$text" >bad.yaml
    expect_refusal "bad.yaml:2: .*$cause" --imitate bad.yaml
done <<'END'
slot: {}|did you mean 'slots'
slots: {fense: ok}|did you mean 'fence'
slots: {fence: crash}|a slot has one answer
job: {PMIX_JOBSIZE: }|did you mean 'PMIX_JOB_SIZE'
job: {PMIX_JOB_SIZE: {type: PMIX_STRNG}}|did you mean 'PMIX_STRING'
job: {PMIX_JOB_SIZE: {type: PMIX_STRING}}|does not fit its type
job: {PMIX_JOB_SIZE: {tpye: PMIX_INT}}|did you mean 'type'
job: {pmix.nsdir: {value: /home}}|the harness chooses the folder
server: {pmix.srvr.remote: {value: true}}|unknown key
habits: ends-job-on-events|did you mean 'ends-job-on-event'
host-names: '%s%n'|with one number
END

scenario 'auto asks the launcher on the PATH'
fake_launcher srun 'slurm-wlm 24.05.3'
run_command "${ALONE[@]}" --imitate auto -e launch start
expect_output '^host +imitates Slurm 24.05.3$'
fake_launcher srun 'slurm 19.05.5'
run_command "${ALONE[@]}" --imitate auto
expect_exit 2
expect_output "no release '19.05.5'"
fake_launcher other 1.0.0
run_command "${ALONE[@]}" --imitate auto
expect_exit 2
expect_output 'none of srun, flux and prterun'

scenario 'a host that does not run on the library starts no job'
printf '%s\n' 'name: Picky' 'needs-pmix: 1.0.0 to 2.0.0' >picky.yaml
run_suites --imitate picky.yaml init
expect_exit 1
expect_output 'Picky does not run on PMIx .*; it needs 1.0.0 to 2.0.0' 'no job starts under Picky'
expect_json '.cases[1:] | all(.outcome == "skip")'

scenario 'a host that ends a job on any event does so'
sed 's/^habits: .*/habits: ends-job-on-event/;/^changes/,$d' "$SOURCE/suites/profiles/prrte.yaml" >mine.yaml
run_harness --imitate mine.yaml -n 2 -e events all-to-all
expect_failure 'got the event .* ends a job on any event'

scenario 'a big job is registered in full, and only a part of it runs'
run_harness -n 3 -N 2 --job-ranks 5000 --job-nodes 700 -e launch
expect_pass
expect_json '.launch | .ranks == 5000 and .nodes == 700 and .running_ranks == 3 and
    .registration.seconds > 0 and .init.seconds > 0'
expect_json '.ranks | length == 3'
run_harness -n 2 --job-ranks 100 -e jobinfo job local-peers
expect_verdict jobinfo/job skip
expect_verdict jobinfo/local-peers pass
expect_refusal 'cannot be smaller than the 4 ranks' -n 4 --job-ranks 3
expect_refusal 'cannot go on the 9 nodes' --job-ranks 5 --job-nodes 10
expect_refusal 'from 1 to 1048576' --job-ranks 2000000
run_harness -N 64 -j 8 -reps 8 --job-ranks 1000000
expect_exit 3
expect_output 'registering the job takes about [0-9]+ MiB'

scenario 'Slurm before 25.11.2 hangs every job on 5.0.8'
if needs_library 5.0.8; then
    run_harness --pmix "$LIBRARY" --imitate slurm@25.11.1 -e "$SCRIPTED" init finalize
    expect_failure 'in PMIx_Init, since Slurm 25.11.1 never answers client_connected'
    run_harness --pmix "$LIBRARY" --imitate slurm@25.11.2 -e "$SCRIPTED" init finalize
    expect_pass
    echo "- {name: plain, program: '$SCRIPTED', args: [init, finalize]}" >site.yaml
    run_command "$HARNESS" compare system "$LIBRARY" --imitate slurm@22.05 --for site.yaml --out results
    expect_exit 1
    RESULTS=results
    expect_json '.findings[0] | .impact == "stops-jobs" and (.title | test("^every job hangs in PMIx_Init"))
        and (.way_out[0] | test("^Slurm 25.11.2 mends it")) and .cases[-1].name == "site/plain"'
fi

scenario 'on 6.1.0, Slurm before 25.11.7 starts no job of 1042 ranks'
if needs_library 5.0.8 && old=$LIBRARY && needs_library 6.1.0; then
    run_command "$HARNESS" compare "$old" "$LIBRARY" hosts --imitate slurm@25.11.2 --for mpi --format summary --out results
    expect_exit 1
    expect_output 'jobs of 1042 ranks and more fail' 'Slurm 25.11.7 mends it; so does 26.05.2' \
        'Setting PMIX_MCA_pcompress_base_limit' 'last PMIx without it is 6.0.0'
    run_command "$HARNESS" compare "$old" "$LIBRARY" hosts --imitate slurm@26.05.2 --for mpi --out results
    expect_exit 0
fi

done_testing
