# From the list of summaries in docs/measured/, the measured tables: an object of lists of lines.
include "layout";

def of_kind($kind): map(select(.kind == $kind)) | sort_by(.version // "0" | split(".") | map(tonumber));

def fixed($digits): (. * pow(10; $digits) | round | tostring) as $whole
    | ("0" * ([$digits + 1 - ($whole | length), 0] | max) // "") + $whole
    | if $digits == 0 then . else "\(.[:-$digits]).\(.[-$digits:])" end;

# A row for each area, with one cell for each of the runs
def area_rows(lead; cell): . as $runs | range(.[0].areas | length) as $i | .[0].areas[$i]
    | [if .area == "all" then "**all**" else .area end, lead, ($runs[].areas[$i] | cell)];

def case_rows:
    ["Passed", .[].cases.passed], ["Met a known defect", .[].cases.known],
    ["Skipped", .[].cases.skipped],
    (["Failed", (.[].cases | .total - .passed - .known - .skipped)] | select(any(.[1:][]; . > 0))),
    ["Seconds for the run", .[].seconds];

def figure($measure; $contender): first(.figures[] | select(.measure == $measure and .contender == $contender)) // null;

def contenders($measure): .[0].figures[] | select(.measure == $measure).contender;

def race($measure; $title): . as $benches |
    table([$title, (.[] | "PMIx \(.version)", "Ratio")]; "--:";
        contenders($measure) as $contender | [($contender | code),
            ($benches[] | figure($measure; $contender) |
             "\(.milliseconds | fixed(0)) ms",
             if .least == 1 and .most == 1 then "1"
             else "\(.ratio | fixed(2)) (\(.least | fixed(2)) to \(.most | fixed(2)))" end)]);

of_kind("run") as $runs | of_kind("launcher") as $launchers | of_kind("matrix")[0] as $matrix |
of_kind("bench") as $benches | {
    "headline": [$runs[0] | .cases.total as $cases | .areas[-1] |
        "Its \($cases) cases test \(.passed + .failed) of \(.total) [requirements of the PMIx Standard](docs/conformance.md), in one to two minutes on two cores." | wrapped(110)],

    "conformance": [$runs |
        table(["Area", "Requirements", .[].version]; "--:";
            area_rows(.total; "\(.passed)\(if .untested > 0 then " (\(.untested) untested)" else "" end)")),
        "", table(["Cases", .[].version]; "--:"; case_rows)],

    "launchers": [$launchers | [.[] | "`\(.launcher)`, PMIx \(.version)"] as $titles |
        table(["Area"] + $titles; "--:";
            area_rows(empty; "\(.passed) / \(.failed) / \(.untested) / \(.unsupported)")),
        "", table(["Cases"] + $titles; "--:"; case_rows)],

    "matrix": [$matrix |
        table(["passed / known / failed", "client \(.versions[])"]; "---";
            .versions[] as $server | ["server \($server)", (.versions[] as $client |
                if $client == $server then "[see](conformance.md)"
                else .cells[] | select(.server == $server and .client == $client) |
                    "\(.passed) / \(.known) / \(if .failed > 0 then "**\(.failed)**" else 0 end)" end)]),
        "", "It takes \(.seconds / 60 | round) minutes."],

    "performance": [$benches |
        race("cycles"; "Time per cycle"), "", race("cold"; "One cold cycle"), "",
        table(["One cycle of 1,024 ranks on 64 nodes", "PMIx \(.[].version)"]; "--:";
            map(figure("scale"; "harness")) |
            ["Time", "\(.[].seconds | fixed(1)) s"],
            ["The controller's peak memory", "\(.[].mebibytes | fixed(1)) MiB"]),
        "",
        (.[0] | table(["From 96 to 960, on \(.version)", "Time", "The controller's processor time", "Its peak memory"]; "--:";
            .figures[] | select(.measure == "growth") |
            [.contender, (.seconds, .processor, .memory | "\(fixed(1)) times")]))]
}
