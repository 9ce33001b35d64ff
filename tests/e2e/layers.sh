#!/usr/bin/env bash
# scripts/check-layers, on copies of the product's folders with one include added.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# try_include FOLDER HEADER, where the header has its quotes
try_include() {
    (cd "$SOURCE" && find harness clients -name '*.h' -exec cp --parents --no-preserve=mode -t "$OLDPWD" {} +)
    mkdir -p "$1"
    echo "#include $2" >"$1/new.c"
    run_command "$SOURCE/scripts/check-layers" "$1/new.c"
}

while read -r folder header objection; do
    scenario "$folder including $header is ${objection:-allowed}"
    try_include "$folder" "$header"
    expect_exit $((${#objection} > 0))
    expect_lines $((${#objection} > 0)) "^$folder/new.c:.*$objection"
done <<'END'
harness/controller/suite "cli/options.h"
harness/controller/host/service "host/state/collective.h"
clients "util/text.h"
harness/controller/plan "cli/options.h" above it
harness/controller/plan "controller/cli/options.h" above it
harness/controller/plan "../cli/options.h" above it
harness/controller/plan <cli/options.h> above it
harness/controller/cli "commands.h" above it
harness/controller/host/state "host/job.h" above it
harness/controller/report "report/comparison/view.h" above it
harness/common/wire "rule/rule.h" above it
harness/common/util "node/node.h" above it
harness/controller/launcher "host/state/collective.h" beside it
harness/controller/host/service "report/report.h" beside it
harness/controller/catalog "measure/growth.h" beside it
harness/node "plan/plan.h" beside it
clients/lib "node/node.h" beside it
harness/controller/novel "util/text.h" in no layer
END

done_testing
