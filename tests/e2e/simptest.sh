#!/usr/bin/env bash
# The harness in place of upstream's simptest and stability.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# run_link NAME ARGUMENT...
run_link() {
    [[ -L $1 ]] || ln -s "$HARNESS" "$1"
    run_command "./$1" "${@:2}"
}

scenario "all after the program is the client's, whose output is shown as it is"
run_link simptest -n 2 -x -u -xversion -e /bin/echo -abort --timeout 1 : -e x --
expect_exit 0
expect_lines 2 '^-abort --timeout 1 : -e x --$'
expect_output '^Testing version OpenPMIx [0-9]'
expect 'the closing line last' test "$(tail -n 1 "$OUTPUT")" = 'Test finished OK!'

scenario 'the option does what the link does, and the default client is ./simpclient'
ln -s "$SCRIPTED" simpclient
run_harness -n 2 --simptest
expect_exit 0
expect_output '^Test finished OK!$'

scenario 'a rank may leave without finalizing, also while another waits for it'
run_link simptest -n 2 -e "$SCRIPTED" init 1:exit=0 try-fence finalize
expect_exit 0

scenario 'an abort ends the job under simptest, and is an event under stability'
run_link simptest -n 2 -e "$SCRIPTED" init fence 0:abort hang
expect_exit 0
run_link stability -reps 2 -sleep 0 -arrays -n 1 -e "$SCRIPTED" init abort finalize
expect_exit 0
expect_lines 2 '^abort returned 0$'

for step in exit=3 signal=11 hang; do
    scenario "$step still fails"
    run_link simptest --timeout 1 -e "$SCRIPTED" init "$step"
    expect_exit 1
    expect_output '^TEST FAILED WITH ERROR 1$' '^rerun '
    expect_no_output 'finished OK'
done

scenario 'a link in a build tree tests that tree, and so does --pmix'
mkdir -p tree/{src/.libs,test/simple}
cp -L "$(ldd "$SCRIPTED" | awk '/libpmix/ { print $3 }')" tree/src/.libs/libpmix.so.2
run_link tree/test/simple/simptest -e "$SCRIPTED" init finalize
expect_exit 0
expect_output '^servers .*/tree/src/.libs/libpmix'
run_harness --pmix tree -e "$SCRIPTED" init finalize
expect_pass
expect_output '^clients .*/tree/src/.libs/libpmix'

scenario 'the usual form keeps its meaning'
run_harness -v -e "$SCRIPTED" init finalize print=--simptest
expect_pass
expect_no_output 'finished OK'

done_testing
