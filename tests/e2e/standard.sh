#!/usr/bin/env bash
# The checks and the host, against the Standard's own lists.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

listed() {
    grep "^$1" "$SOURCE/tests/e2e/standard-names.txt" | sort
}

# Prints the names with this prefix that no code in these folders has, comments apart.
unused() {
    find "${@:2}" -name '*.[ch]' -exec cat {} + | grep -vE '^ *(/\*|\* )' |
        sed -E 's/\bX\(([A-Z_]+), [A-Z_0-9]+, /PMIX_\1 /' | grep -owE "$1\w+" | sort -u |
        comm -13 - <(listed "$1")
}

scenario 'a bundled client or the node calls every function'
missing=$(unused PMIx_ "$SOURCE"/{clients,harness/node,harness/common/value})
expect "none to be left, but there are: $missing" test -z "$missing"

scenario 'a check or the host uses every required attribute'
missing=$(unused PMIX_ "$SOURCE"/{clients,harness/node,harness/controller/host,harness/common/abi})
expect "none to be left, but there are: $missing" test -z "$missing"

scenario 'the docs have the counts'
expect 'those of the list' grep -q \
    "all $(listed PMIx_ | wc -l) functions .* all $(listed PMIX_ | wc -l) attributes" "$SOURCE/docs/conformance.md"

done_testing
