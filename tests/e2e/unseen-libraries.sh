#!/usr/bin/env bash
# The module's layout is learnt from the library, whatever its version says.
# Areas: libraries
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# grow_module: ./odd holds a copy of the library whose module seems to have 40 slots.
grow_module() {
    local file=odd/lib/libpmix.so.2 table index

    mkdir -p odd/{lib,include}
    cp -L "$(ldd "$SCRIPTED" | awk '/libpmix/ { print $3 }')" "$file"
    table=$(readelf -SW "$file" | sed -n 's/.* \.dynsym *DYNSYM *[0-9a-f]* \([0-9a-f]*\).*/\1/p')
    index=$(readelf --dyn-syms -W "$file" | awk '$8 == "pmix_host_server" { print $1 + 0 }')
    printf '\100\001' | dd of="$file" bs=1 seek=$((0x$table + index * 24 + 16)) conv=notrunc status=none
}

can_patch() {
    [[ $(uname -m) == @(x86_64|aarch64|ppc64le) ]] || { skip 'the symbols are laid out otherwise here' && return 1; }
    needs_program readelf
}

echo '[{name: newer, check: log/stdout, rules: log2 delay(1ms)}, {check: init/identity}]' >"$test_folder/mine.yaml"

scenario 'a layout that cannot be told is a skip that names the harness'
if can_patch; then
    grow_module
    run_suites "$test_folder/mine.yaml" --pmix odd
    expect_exit 0
    expect_json '.cases[0].reason | startswith("the harness cannot tell where this library has its slot for log2")'
    expect_output '^warning +the harness cannot tell the module layout'
fi

scenario "the library's header tells a layout that no release has"
if can_patch; then
    grow_module
    {
        echo 'typedef struct pmix_server_module_9_t {'
        "$BUILD/packaging/describe" | jq -r '.callbacks[:28][], "novel\(range(11))", "log2" | "  fn_t \(.);"'
        echo '} pmix_server_module_t;'
    } >odd/include/pmix_server.h
    run_harness --pmix odd
    expect_pass
    expect_json '.warnings == [] and .no_slot == ["tool_connected2", "session_control", "resource_block"]'
fi

scenario 'a library from before 4.2 is refused as too old'
if needs_program cc; then
    mkdir -p ancient/lib
    echo 'const char *PMIx_Get_version(void) { return "3.2.3"; }' |
        cc -shared -fPIC -x c - -o ancient/lib/libpmix.so.2
    expect_refusal 'lacks PMIx_.*the harness needs 4.2 or newer' --pmix ancient
fi

# scripts/check-portability shows the whole of this, given the headers of a later release.
scenario "the product uses none of libpmix's macros that later headers turn into new functions"
grep -rhoE --include='*.[ch]' '\bPMI[Xx]_[A-Z_]+\(' "$SOURCE"/{harness,clients} | sort -u >macros
expect "no macro but PMIX_SYSTEM_EVENT, yet: $(xargs <macros)" test "$(<macros)" = 'PMIX_SYSTEM_EVENT('

scenario '--version names the PMIx of the build'
run_command "$HARNESS" --version
expect_output '^pmix-harness [0-9.]+$' '^built with PMIx [0-9]+\.[0-9]+\.[0-9]+ in /'

done_testing
