#!/usr/bin/env bash
# `harness compare --for`, programs with a library of their own, and the ticket.
# Areas: compare
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/two-libraries.bash
. "$(dirname "$0")/two-libraries.bash"

# make_site STEP...: a suite of one program that takes these steps.
make_site() {
    make_libraries
    echo "- {name: app, program: ./scripted, ranks: 2, args: [init, $(printf '%s, ' "$@")finalize]}" >site.yaml
}

expect_impacts() {
    expect_json "[.findings[] | select(.kind == \"regression\").impact] | unique == $1"
}

scenario 'the probe records the calls, attributes and types that a program uses, and not its own keys'
run_harness -n 2 -e "$SCRIPTED" init put fence finalize
expect_json '.uses.calls == ["PMIx_Commit", "PMIx_Fence", "PMIx_Finalize", "PMIx_Init", "PMIx_Put"]'
expect_json '(.uses.types | length) == 1 and (.uses.attributes - ["pmix.collect"]) == []'
run_harness -n 2 -e jobinfo local-peers
expect_json '.uses.attributes == ["pmix.lldr", "pmix.local.size", "pmix.lpeers"]'

scenario 'a regression in what the programs never call is listed, and does not count'
make_site fence
plant_fault PMIx_Publish:unsupported FAULT_IN=/new/
run_faulty compare old new publish/exchange fence/subset --for site.yaml
expect_exit 0
expect_impacts '["elsewhere"]'
expect_output '^Regressions elsewhere' 'it needs PMIx_Publish, which your programs do not use' \
    '^programs passed on both: site/app$'
expect_last_line '^SAFE: no regression for your programs .*; 1 regression elsewhere'
run_command "$HARNESS" report "$RESULTS" --format tap
expect_output '^ok .* publish/exchange # SKIP regression elsewhere'
expect_no_output '^not ok'

scenario 'it counts if a program makes that call, even one that overlooks the error'
make_site try-put
plant_fault PMIx_Put:unsupported FAULT_IN=/new/
run_faulty compare old new kv/global-scope --for site.yaml
expect_exit 1
expect_impacts '["touches"]'
expect_output '^programs passed on both: site/app$'

scenario 'a program that fails comes first, as stopping jobs'
make_site put
plant_fault PMIx_Put:crash FAULT_IN=/new/
run_faulty compare old new kv/global-scope --for site.yaml
expect_exit 1
expect_json '.findings[0].impact == "stops-jobs"'
expect_output '^programs passed on OLD only: site/app$'

scenario 'if a program shows the probe nothing, every regression counts'
make_site fence
echo '- {name: blind, program: ./scripted, args: [init, finalize], options: --no-probe}' >>site.yaml
plant_fault PMIx_Publish:unsupported FAULT_IN=/new/
run_faulty compare old new publish/exchange --for site.yaml
expect_exit 1
expect_impacts '["touches"]'
expect_output 'showed the probe no call, so every regression counts: site/blind'

scenario 'the record of MPI stands in for programs'
make_libraries
plant_fault PMIx_Publish:unsupported FAULT_IN=/new/
run_faulty compare old new publish/exchange --for mpi
expect_exit 1
plant_fault PMIx_Get_credential:unsupported FAULT_IN=/new/
run_faulty compare old new cred/issued init/identity --for mpi
expect_exit 0
expect_impacts '["elsewhere"]'
expect_refusal "no record of programs 'mip' .*mpi" compare old new --for mip
expect_refusal 'cannot read gone.yaml' compare old new --for gone.yaml

scenario 'a program that fails on both sides, or does not run, gives no verdict'
make_site exit=3
run_campaign compare old new init/identity --for site.yaml
expect_exit 3
echo '- {name: app, check: publish/exchange}' >site.yaml
run_campaign compare old new init/identity --imitate flux --for site.yaml
expect_exit 3
expect_last_line '^NO VERDICT: site/app did not run on NEW'

scenario 'a regression in launch checks says which jobs it stops, and hides no verdict when accepted'
make_site fence
plant_fault PMIx_server_register_client:crash FAULT_IN=/new/
run_faulty compare old new init --imitate minimal --for site.yaml
expect_exit 1
expect_json '.findings[0].title | test("^every job crashes in PMIx_server_register_client under a minimal host")'
run_faulty compare old new init --imitate minimal --accept hosts
expect_exit 3
expect_last_line '^NO VERDICT: no job starts on NEW'

scenario 'results of an imitated host and of our own cannot be compared'
make_libraries
run_suites --pmix old init/identity
run_campaign compare "$RESULTS" new init/identity --imitate flux
expect_exit 3
expect_last_line 'only NEW ran under an imitated host'

scenario 'a program with a library of its own is told to say so, and then compared'
make_libraries
cp -r old private
printf '#!/bin/sh\nLD_LIBRARY_PATH=%q/private/lib exec %q/scripted init finalize\n' "$PWD" "$PWD" >contained
chmod +x contained
echo '- {name: app, program: ./contained}' >site.yaml
run_campaign compare old new site.yaml
expect_exit 3
expect_last_line "^NO VERDICT: .*the loader took .*/private/lib/.*give its case 'client-pmix: own'"
run_campaign compare old new site.yaml --client-pmix own
expect_exit 0
for choice in own private; do
    echo "- {name: app, program: ./contained, client-pmix: $choice}" >site.yaml
    run_campaign compare old new init/identity --for site.yaml
    expect_exit 0
    expect_output '^programs passed on both: site/app \(with its own PMIx '
    RESULTS=$RESULTS/logs/new
    expect_json '.client_pmix.path | test("/new/lib/")'
    expect_json '.cases[1] | (.client_pmix.path | test("/private/lib/")) and (.server_pmix.path | test("/new/lib/"))'
done
echo '- {name: app, program: ./contained, client-pmix: nowhere}' >site.yaml
expect_refusal 'site.yaml:1: client-pmix .*nowhere: no usable libpmix' run site.yaml

scenario 'accepted regressions keep their reasons'
make_site fence
plant_fault PMIx_Publish:crash FAULT_IN=/new/
printf '\xef\xbb\xbf# ours\r\npublish/*: "nobody <b>here</b> publishes"\r\nstale-id: gone\r\n' >accepted.yaml
run_faulty compare old new publish/exchange --accept-file accepted.yaml
expect_exit 0
expect_output 'because +nobody <b>here</b> publishes' 'stale-id matches no regression'
run_command "$HARNESS" report "$RESULTS" --format html
expect_output 'nobody &lt;b&gt;here'
echo 'publish/*:' >accepted.yaml
expect_refusal "accepted.yaml:1: 'publish/\\*' needs the reason" compare old new --accept-file accepted.yaml

scenario 'the summary is one page however much broke, and the other pages open with it'
make_libraries
for number in {1..40}; do
    echo "- {name: c$number, program: ./behave, args: ['new/*:exit=$number']}"
done >site.yaml
run_campaign compare old new site.yaml --format summary
expect_exit 1
expect 'at most 60 lines' test "$(wc -l <"$OUTPUT")" -le 60
expect_output '^NOT SAFE: 40 regressions' "^date +$(date -u +%Y)-" "^machine +$(uname -n)" '^old +PMIx' \
    '^new +PMIx' "^host +the harness's own" '^command .* compare ' 'and 36 more' '^What to do' '^Not tested'
run_command "$HARNESS" report "$RESULTS" --format markdown
expect_output '^- machine: ' '^\*\*What to do\*\*$' '^- site/c1: pass x4 -> fail x4'
expect_no_output '\\[_:]'
run_command "$HARNESS" report "$RESULTS" --format html
expect_output '<th>machine</th>.*<h3>What to do</h3>.*<h3>Not tested</h3>.*<h2>At a glance'

scenario 'a comparison gives the cost of a launch as the job grows, with plots'
make_libraries
run_campaign compare old new hosts/open-mpi hosts/open-mpi-2k --imitate minimal
expect_json '.scale[0].sizes | map(.ranks) == [3, 2048, 16384] and .[2].new.register_kib > .[0].new.register_kib'
expect_output '^Cost of a launch as the job grows'
run_command "$HARNESS" report "$RESULTS" --format html
expect_output 'aria-label="PMIx_Init, ms"' 'aria-label="registering, MiB"'

done_testing
