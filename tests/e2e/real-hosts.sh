#!/usr/bin/env bash
# The short form of scripts/check-imitation: whether a job starts, on every library, and a few suites
# on the first library on which it does.
# Areas: slurm prrte
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

PATH+=${HARNESS_TEST_PRRTE:+:$HARNESS_TEST_PRRTE/bin}

for kind in slurm prrte; do
    suites=(abort data dmodex fence init jobinfo kv log publish query)
    for library in "${LIBRARIES[@]}"; do
        scenario "the imitation of $kind agrees with the real one on $library"
        start_command env -C "$BUILD" "$SOURCE/scripts/check-imitation" "$kind" "$library" "${suites[@]}"
        await_exit
        if ((EXIT_CODE == 77)); then
            skip "$(tail -n 1 "$OUTPUT")"
            continue
        fi
        expect_exit 0
        expect_output "^$kind [0-9.]+ on .*: really (.*); in the imitation \\1$"
        (($(count_lines 'cases agree') == 0)) || suites=('init/like-*')
    done
done

done_testing
