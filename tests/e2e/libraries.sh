#!/usr/bin/env bash
# --pmix and --client-pmix: the run uses what was asked for, or does not run.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario 'the run states the library that servers and clients loaded'
run_harness -e "$SCRIPTED" init finalize
expect_pass
expect_json '.client_pmix == .server_pmix and (.server_pmix.version | test("^[0-9]+[.][0-9]+"))'
expect_lines 2 "^(servers|clients) +PMIx $(result .server_pmix.version), /.*libpmix"
system_file=$(result .server_pmix.path)
expect 'that the file exists' test -f "$system_file"

copy_system_library() {
    mkdir -p "$1/lib"
    cp "$system_file" "$1/lib/libpmix.so.2"
}

# expect_libraries SERVER-FILE CLIENT-FILE
expect_libraries() {
    expect "servers on $1" test "$(result .server_pmix.path)" -ef "$1"
    expect "clients on $2" test "$(result .client_pmix.path)" -ef "$2"
}

scenario '--pmix chooses for both sides, and --client-pmix for clients'
copy_system_library 'my pmix'
copy='my pmix/lib/libpmix.so.2'
run_harness --pmix 'my pmix' -e "$SCRIPTED" init finalize
expect_pass
expect_libraries "$copy" "$copy"
run_harness --client-pmix 'my pmix' -e "$SCRIPTED" init finalize
expect_pass
expect_libraries "$system_file" "$copy"
run_harness --client-pmix system --pmix 'my pmix' -e "$SCRIPTED" init finalize
expect_pass
expect_libraries "$copy" "$system_file"

scenario 'a program that loads another library than the chosen one is refused'
copy_system_library copy
expect_refusal 'ignores --client-pmix copy' --client-pmix copy -x "LD_PRELOAD=$system_file" -e init

for option in --pmix --client-pmix; do
    scenario "$option refuses a prefix without a usable libpmix"
    mkdir -p empty {text,stranger,cut}/lib
    echo 'not a library' >text/lib/libpmix.so.2
    cp "$BUILD/harness/harness-probe.so" stranger/lib/libpmix.so.2
    head -c 8192 "$system_file" >cut/lib/libpmix.so.2
    copy_system_library a:b
    for prefix in missing empty text stranger cut a:b; do
        expect_refusal "^harness: $option $prefix: no usable libpmix: ." "$option" "$prefix"
    done
done

# run_mixed SERVER-PREFIX CLIENT-PREFIX CLIENT
run_mixed() {
    run_harness --pmix "$1" --client-pmix "$2" -n 4 -N 2 -e "$3"
    expect_pass
}

for client in "${EXCHANGE_CLIENTS[@]}"; do
    scenario "$client passes between the system library and each other one, both ways"
    needs_other_libraries || continue
    for prefix in "${OTHER_LIBRARIES[@]}"; do
        run_mixed system "$prefix" "$client"
        expect_libraries "$system_file" "$prefix/lib/libpmix.so.2"
        run_mixed "$prefix" system "$client"
        expect_libraries "$prefix/lib/libpmix.so.2" "$system_file"
    done
done

done_testing
