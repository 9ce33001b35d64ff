#!/usr/bin/env bash
# --fail-fast, --no-known-defects and --bisect.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario '--fail-fast stops at the first failure, and ends the cases that run'
cat >mine.yaml <<'END'
- {name: slow, program: sleep, args: [1000], timeout: 1h}
- {name: known, check: kv/reserved-key}
- {name: broken, program: "false"}
- {name: never, check: init/identity}
END
run_suites mine.yaml -j 2 --fail-fast
expect_exit 1
expect_json '[.cases[].name] == ["mine/known", "mine/broken"] and .selected == 4'

scenario '--no-known-defects excuses nothing'
run_suites kv/reserved-key --no-known-defects
expect_exit 1
expect_verdict kv/reserved-key fail
expect_output 'rerun .*--no-known-defects'

scenario '--bisect calls a commit good, bad or untestable'
mkdir -p empty junk/lib
echo junk >junk/lib/libpmix.so.2
echo '- check: fence/timeout' >skipped.yaml
while read -r code arguments; do
    read -ra words <<<"$arguments"
    run_suites --bisect "${words[@]}"
    expect_exit "$code"
done <<'END'
0 init/identity
1 kv/reserved-key
125 skipped.yaml
125 init/identity --pmix junk
125 init/identity --pmix empty
255 init/no-such-case
END
run_harness --bisect -e kv reserved-key
expect_exit 1

scenario 'a mistake in the command ends the search'
run_command "$HARNESS" run --no-such-option --bisect
expect_exit 255

done_testing
