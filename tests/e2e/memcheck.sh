#!/usr/bin/env bash
# --memcheck, on faults that are planted in the client library.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/two-libraries.bash
. "$(dirname "$0")/two-libraries.bash"

# plant BUG: sets `planted` to the options that plant it. Skips the scenario and returns false if
# the machine has no runtime.
plant() {
    cp "$BUILD/tests/e2e/programs/planted-memory.so" libpmix-planted.so
    planted=(--memcheck -x "LD_PRELOAD=$PWD/libpmix-planted.so" -x "PLANTED_BUG=$1")
    [[ $(PATH+=:/sbin ldconfig -p) == *libasan.so* ]] && return
    skip 'libasan is not installed'
    return 1
}

# write_defect KEY SITE
write_defect() {
    echo "- {id: planted, summary: it is planted, evidence: by a test, versions: 4.2.0 on, $1: $2}" \
        >defects.yaml
}

scenario 'a leak fails the case, with its size and stack'
if plant leak; then
    run_suites "${planted[@]}" fence/collect-data
    expect_exit 1
    expect_output 'a client leaks what lose_blocks allocates' '[0-9]+ bytes in [0-9]+ blocks' \
        'PMIx_Commit .*planted' '^ *rerun .*--memcheck'
    expect_json '.memcheck and .cases[0].without_faults.verdict == "pass"'
fi

scenario "a memory error fails a user's program that passes without --memcheck"
if plant double-free; then
    run_harness "${planted[@]}" -n 1 -e "$SCRIPTED" init put finalize
    expect_failure 'a client has a double-free in PMIx_Commit' 'previously allocated'
fi

scenario 'a thread that crashes while its process exits does not hang it'
if plant crash-at-exit; then
    run_harness "${planted[@]}" -n 4 --timeout 20 -e "$SCRIPTED" init finalize
    expect_failure SIGSEGV
fi

scenario 'a known leak is excused by its site, also in a stripped library, and by no other'
if plant leak; then
    write_defect leaks-in 'lose_blocks < PMIx_Commit'
    run_suites "${planted[@]}" --known-defects defects.yaml fence/collect-data
    expect_exit 0
    expect_json 'any(.cases[0].faults[]; .known_defect.id == "planted")'
    strip libpmix-planted.so
    run_suites "${planted[@]}" --known-defects defects.yaml fence/collect-data
    expect_exit 0
    write_defect leaks-in 'lose_blocks < PMIx_Put'
    run_suites "${planted[@]}" --known-defects defects.yaml fence/collect-data
    expect_output 'leaks what \? < PMIx_Commit allocates'
    write_defect errors-in 'lose_blocks < PMIx_Commit'
    run_suites "${planted[@]}" --known-defects defects.yaml fence/collect-data
    expect_exit 1
fi

scenario 'what an init allocates once is only a warning'
if plant none; then
    run_harness --memcheck -n 1 -e init identity
    expect_exit 0
    expect_output 'allocates once, in its init or finalize'
fi

scenario 'a comparison lists a new leak, and a mended one'
if plant leak; then
    make_libraries
    run_campaign compare old new fence/collect-data "${planted[@]}" -x PLANTED_IN=/new/
    expect_exit 1
    expect_output 'new under --memcheck: a client leaks what lose_blocks allocates'
    run_campaign compare old new fence/collect-data "${planted[@]}" -x PLANTED_IN=/old/
    expect_exit 0
    expect_output 'gone under --memcheck: a client leaks what lose_blocks allocates'
fi

scenario 'without the runtime it is exit 3, with the package'
run_command env HARNESS_SANITIZER=/nowhere/libasan.so "$HARNESS" run --memcheck fence/subset
expect_exit 3
expect_output 'install the package libasan8'

scenario 'a malformed site is refused'
write_defect leaks-in '"a > b"'
expect_refusal "a site is a function's name" run --known-defects defects.yaml fence/subset

done_testing
