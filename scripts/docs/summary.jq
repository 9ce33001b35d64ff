# Cuts a results.json, or the figures of scripts/bench, down to what the docs show. The summary holds
# no path. Its `name` is that of its file in docs/measured/.

def release: capture("(?<number>^[0-9]+[.][0-9]+[.][0-9]+)").number;

def count(condition): map(select(condition)) | length;

def is_unsupported: .status == "untested" and (.reason | startswith("unsupported: "));

def tally($area): {$area, total: length, passed: count(.status == "passed"),
    failed: count(.status == "failed"), unsupported: count(is_unsupported),
    untested: count(.status == "untested" and (is_unsupported | not))};

def areas: . as $rows | reduce .[].area as $area ([]; . - [$area] + [$area])
    | map(. as $area | $rows | map(select(.area == $area)) | tally($area)) + [$rows | tally("all")];

if .kind == "bench" then
    .version |= release | {name: "bench-\(.version)"} + .
elif .status != "pass" and .status != "fail" then
    error("its status is \(.status), so it is no whole measurement")
elif .kind == "matrix" then
    {name: "matrix", kind, seconds: (.seconds | round), versions: [.libraries[].version | release],
     cells: [.cells[] | {server: (.server | release), client: (.client | release), passed, known, failed}]}
elif .kind or .job then
    error("the docs show runs of the suites, a matrix and benchmarks")
elif any(.requirements[]; .reason == "no case of this run tests it") then
    error("only some suites ran")
else
    (.server_pmix.version | release) as $version
    | if .launcher then {name: "launcher-\(.launcher.name)", kind: "launcher",
                         launcher: "\(.launcher.name) \(.launcher.version)"}
      else {name: "run-\($version)", kind: "run"} end
      + {$version, client_version: (.client_pmix.version | release), seconds: (.seconds | round),
         cases: (.cases | {total: length, known: count(.verdict == "xfail"),
             passed: count(.outcome == "pass"), skipped: count(.outcome == "skip" )}),
         areas: (.requirements | areas)}
end
