# shellcheck shell=bash
# For the tests of comparisons: two libraries that behave differently, made from the system's alone.

# make_libraries: ./old and ./new hold a copy each, and ./behave acts on which of them it meets:
#
#     behave SERVER/CLIENT:ACTION...
#
# where each side is old, new or *. The program passes unless an action ends it first.
make_libraries() {
    local library

    library=$(ldd "$SCRIPTED" | awk '/libpmix/ { print $3 }')
    mkdir -p {old,new}/lib
    cp -L "$library" old/lib/libpmix.so.2
    cp -L "$library" new/lib/libpmix.so.2
    ln -s "$SCRIPTED" scripted
    cat >behave <<'END'
#!/usr/bin/env bash
here=$(dirname "$0")
server=old client=old
grep -q /new/lib/libpmix "/proc/$PPID/maps" && server=new
[[ $LD_LIBRARY_PATH == */new/lib* ]] && client=new
for step; do
    [[ $server/$client == ${step%%:*} ]] || continue
    case ${step#*:} in
    exit=*) exit "${step#*=}" ;;
    once) mkdir "$here/failed-once" 2>/dev/null && exit 1 ;;
    hang) touch "$here/hanging" && exec sleep 1000 ;;
    say=*) echo "${step#*=}" >&2 ;;
    esac
done
exec "$here/scripted" init finalize
END
    chmod +x behave
}

# run_campaign compare|matrix ARGUMENT...: the results go to a new folder, $RESULTS.
run_campaign() {
    start_campaign "$@"
    finish_run
}

start_campaign() {
    RESULTS=$(mktemp -d "$PWD/results.XXXXXX")
    start_command "$HARNESS" "$@" --out "$RESULTS"
}

expect_last_line() {
    expect "a last line that matches: $1" grep -E -- "$1" <(tail -n 1 "$OUTPUT")
}
