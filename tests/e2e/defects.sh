#!/usr/bin/env bash
# Known defects are weighed: `harness defects`, and the order of reports.
# Areas: known-defects reports
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario 'the table has a column for each version, and the gravest defects first'
run_command "$HARNESS" defects 4.2.2 5.0.8 v6.1.0
expect_exit 0
expect_output '^severity  4.2.2  5.0.8  6.1.0$' \
    '^critical +\. +x +x  leave-crashes \(bug\): in 4.2.4 to 6.1.1; fixed by 071a5dc24$' \
    '^critical +x +x +x  cleanup-empty-deletes-files .*; not fixed$' 'pull/4279'
expect_no_output second-finalize-aborts
expect 'the severities in order' \
    test "$(grep -oE '^[a-z]+ +[.xcm] ' "$OUTPUT" | cut -d' ' -f1 | uniq | xargs)" = 'critical major minor'

scenario "a prefix stands for its version, and a user's defects are listed too"
echo '- {id: mine, summary: s, cases: a/b, side: either, versions: 4.2.0 on, outcome: fail,
         signature: x, evidence: seen at night}' >defects.yaml
run_command "$HARNESS" defects system --known-defects defects.yaml -v
expect_output '^unrated +x  mine ' 'seen at night'
expect_refusal 'library nowhere: .*a version such as 5.0.8' defects nowhere
expect_refusal 'start with PMIx 4.2' defects 3.2.3
sed -i 's/}$/, severity: dire}/' defects.yaml
expect_refusal "severity is critical, major or minor, not 'dire'" defects --known-defects defects.yaml

scenario 'every report sorts the defects by severity, and tells required from optional'
run_suites kv/reserved-key jobctl/cleanup-empty init/embedded-barrier
expect_json '.cases[1].known_defect | .severity == "critical" and .kind == "bug" and .fixed_by == []'
for format in text markdown html; do
    run_command "$HARNESS" report "$RESULTS" --format "$format"
    expect "the critical before the minor, in $format" test "$(sed -n '/[Kk]nown defects/,$p' "$OUTPUT" |
        grep -oE '(critical|minor) bug' | head -n 3 | uniq | xargs)" = 'critical bug minor bug'
done
run_command "$HARNESS" report "$RESULTS"
expect_output '^required +0 +2 ' '^optional +0 +1 '

scenario 'a requirement fails only through a check that is about it'
run_suites connect/job-data init/repeated-overlapping server/deregistered-owner \
    server/own-id-calls-back-later tool/server-id-by-uri --pmix "${LIBRARIES[-1]}"
expect_json 'any(.cases[]; .verdict == "xfail") and all(.requirements[] |
    select(.id | IN("CONN-01", "SPAWN-07", "INIT-07", "SRV-08", "DMODEX-02", "TOOL-07")); .status != "failed")'

done_testing
