#!/usr/bin/env bash
# What the ranks inherit, where the servers listen, and awkward surroundings.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# The local addresses, in the kernel's hexadecimal, on which the run's processes listen.
listening_addresses() {
    local pid

    for pid in $(marked_processes); do
        find "/proc/$pid/fd" -lname 'socket:*' -printf '%l\n' | tr -dc '0-9\n'
    done >inodes
    cat /proc/net/tcp* | awk '
        NR == FNR { ours[$1]; next }
        $4 == "0A" && $10 in ours { sub(/:.*/, "", $2); print $2 }' inodes -
}

scenario '-x sets a variable, or passes one on'
KEPT='a b' run_harness -N 2 -v -x DRINK=tea=hot -x EMPTY= -x KEPT -e "$SCRIPTED" \
    env=DRINK env=EMPTY env=KEPT init finalize
expect_pass
expect_lines 6 'DRINK is tea=hot$|EMPTY is $|KEPT is a b$'

scenario 'a rank has its own identity, and reads nothing from the terminal'
# shellcheck disable=SC2016 # for the inner shells
run_command sh -c 'echo typed | "$@"' - "$HARNESS" -n 3 -N 2 -v -e sh -- -c \
    'cat; exec "$0" env=PMIX_RANK init identify finalize' "$SCRIPTED"
expect_exit 0
expect_lines 3 '^\[rank ([0-2]) stdout\] PMIX_RANK is \1$'
expect_lines 3 '^\[rank ([0-2]) stdout\] I am .*:\1$'
expect_no_output typed

for library in "${LIBRARIES[@]}"; do
    scenario "an enclosing job's PMIx variables do not get through on $library"
    outer=(PMIX_NAMESPACE=slurm.pmix.7.0 PMIX_RANK=9 PMIX_HOSTNAME=slurm-node PMIX_GDS_MODULE=slurm
        PMIX_SECURITY_MODE=slurm PMIX_SERVER_TMPDIR="$PWD/slurm" PMIX_SYSTEM_TMPDIR="$PWD/slurm"
        PMIX_DSTORE_21_BASE_PATH="$PWD/slurm" PMIX_MCA_ptl_base_if_include=slurm
        PMIX_SERVER_URI{,2,21,3,4,41}"=slurm.0;$PWD/slurm/socket")
    run_command env "${outer[@]}" "$HARNESS" --pmix "$library" -N 2 -v -e sh -- -c \
        "env | grep ^PMIX_; exec \"\$0\" init fence finalize" "$SCRIPTED"
    expect_exit 0
    expect_lines 2 '] PMIX_NAMESPACE='
    expect_no_output 'PMIX_.*slurm'

    scenario "the servers listen on loopback only on $library"
    start_harness --pmix "$library" -N 2 -v -e "$SCRIPTED" init print=ready await=go finalize
    wait_for_output '] ready$' 2
    listening_addresses >addresses
    touch go
    finish_run
    expect_pass
    expect "two listeners on 127.0.0.1, got $(xargs <addresses)" \
        test "$(sed 's/7F000001/0100007F/' addresses | xargs)" = '0100007F 0100007F'
done

scenario "the user's tuning variables reach the ranks"
PMIX_MCA_gds='hash' run_harness -v -e "$SCRIPTED" env=PMIX_MCA_gds init finalize
expect_pass
expect_output 'PMIX_MCA_gds is hash$'

scenario 'the harness, the program, TMPDIR and --out may have spaces in their paths'
copy_build 'my build'
mkdir 'my programs' "$TMPDIR/my scratch"
cp "$SCRIPTED" 'my programs/a b'
TMPDIR="$TMPDIR/my scratch" RESULTS='my results'
run_command 'my build/harness/harness' -N 2 --out "$RESULTS" \
    -e 'my programs/a b' init fence finalize
expect_pass
expect_json '.client_pmix == .server_pmix'
run_command 'my build/harness/harness' -n 4 -N 2
expect_exit 0

scenario 'a TMPDIR that does not exist is exit code 3'
run_command env TMPDIR="$PWD/missing" "$HARNESS"
expect_exit 3
expect_output 'cannot create a folder in .*missing'

scenario 'closed standard streams do no harm'
RESULTS=out
run_command sh -c 'exec "$@" <&- >&- 2>&-' - "$HARNESS" --out out -N 2
expect_pass

scenario 'an ignored SIGCHLD does no harm'
RESULTS=out
run_command env --ignore-signal=CHLD "$HARNESS" --out out --timeout 20 --pmix system \
    -e "$SCRIPTED" init finalize
expect_pass
run_command env --ignore-signal=CHLD "$HARNESS" --out out --timeout 20 \
    -e "$SCRIPTED" init finalize exit=3
expect_failure 'exited with status 3'

scenario 'a comma in TMPDIR does not split the paths of a cleanup request'
export TMPDIR=$TMPDIR/a,b
mkdir "$TMPDIR"
run_suites --strict 'jobctl/cleanup-*'
expect_exit 0
expect_verdict jobctl/cleanup-files pass

done_testing
