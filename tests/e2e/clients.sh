#!/usr/bin/env bash
# A bundled client runs all its checks in one job on every library, with exactly its known defects.
# Areas: each-client
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

for library in "${LIBRARIES[@]}"; do
    for client in $(general_clients); do
        in_areas "$client" || continue
        scenario "$client on $library"
        expect_client_passes "$client" --pmix "$library" -n 4 -N 2
    done
done

if ((${#OTHER_LIBRARIES[@]} == 0)); then
    scenario 'the clients on other libraries'
    needs_other_libraries || true
fi

for client in $(clients_with_checks); do
    in_areas "$client" || continue
    scenario "$client lists its checks, each with requirements that exist"
    run_command "$BUILD/clients/$client" --list
    expect_exit 0
    expect_output .
    expect_lines "$(wc -l <"$OUTPUT")" '^[a-z0-9.-]+ +([A-Z]+-[0-9]+|$|;)'
    expect 'no name twice' test -z "$(cut -d' ' -f1 "$OUTPUT" | sort | uniq -d)"
    while read -r id; do
        expect_file "$SOURCE/suites/requirements.tsv" "^$id"$'\t'
    done < <(grep -oE '[A-Z]+-[0-9]+' "$OUTPUT" | sort -u)
done

done_testing
