#!/usr/bin/env bash
# Bad usage is exit code 2, with the cause.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# refuses PATTERN ARGUMENT...
refuses() {
    scenario "refuses ${*:2}"
    expect_refusal "^harness: .*$1" "${@:2}"
    expect_lines 1 ''
}

refuses_rule() {
    refuses "bad rule .*$1" -n 2 --rule "$2"
}

for count in 0 abc -1 1.5 4x 99999999999999999999; do
    refuses "-n: '$count' is not a whole number" -n "$count"
done
refuses "-N: '0' is not" -N 0
refuses "-reps: '0' is not" -reps 0
refuses '-n needs a value' -n
refuses '-e needs a value' -e ''
refuses "unknown option '--frobnicate'" --frobnicate
refuses "unknown option '-repz'.*-reps" -repz 3
refuses "unknown option '-z'.*after --" -e fence -z
refuses '--trace takes no value' --trace=yes
refuses "unexpected 'fnece'" fnece
refuses 'one program' -e fence -e kv
refuses 'every node needs a rank' -n 2 -N 3
refuses 'places 3 ranks, but -n asks for 4' -n 4 --ppn 1,2
refuses 'but -N asks for 3' -N 3 --ppn 1,2
refuses "'0' is not a whole number" --ppn 2,0
refuses "'' is not a whole number" --ppn 2,
refuses "--timeout: 'soon' is not a duration" --timeout soon
refuses 'leaves no time' --timeout 0
refuses '-sleep: .*unknown unit' -sleep 3weeks
refuses "--seed: 'x' is not" --seed x
refuses 'neither end nor notify' --on-abort shrug
refuses 'no variable name' -x =1
refuses 'HARNESS_TEST_UNSET is not set' -x HARNESS_TEST_UNSET
refuses 'cannot run ./missing: No such file' -e ./missing
refuses 'cannot run no-such-program: not found' -e no-such-program
refuses 'it is a directory' -e ./

refuses_rule 'it is empty' ' '
refuses_rule "unknown callback 'fense'.*fence" 'fense ok'
refuses_rule 'an action is missing' 'fence'
refuses_rule 'an action is missing' 'fence ok ->'
refuses_rule "unknown action 'hagn'.*hang" 'fence hagn'
refuses_rule 'join steps with ->' 'fence ok hang'
refuses_rule 'needs a unit' 'fence delay(50)'
refuses_rule "'\)' is missing" 'fence delay(50ms'
refuses_rule 'needs an argument' 'fence hold'
refuses_rule 'takes no argument' 'fence hang(1)'
refuses_rule 'unknown status' 'fence error(PMIX_ERR_TEA)'
refuses_rule 'is not an error' 'fence refuse(PMIX_SUCCESS)'
refuses_rule 'truncate, flip or empty' 'fence corrupt(melt)'
refuses_rule "the count '0'" 'fence 0*hang'
refuses_rule "the chance '101%'" 'fence 101%hang'
refuses_rule 'unknown selector' 'fence host=1 ok'
refuses_rule 'there is no node 1' 'fence node=1 ok'
refuses_rule 'there is no rank 2' 'fence rank=2 ok'
refuses_rule 'its reply has no payload' 'abort corrupt(flip)'
refuses_rule 'its caller waits for data' 'dmodex done'
refuses_rule "a node's whole life" 'fence 2*absent'

scenario 'refuses a program that cannot be run'
echo 'plain text' | tee unmarked >garbage
echo '#!/no/such/shell' >orphan
chmod +x garbage orphan
expect_refusal 'cannot run ./unmarked: it is not executable' -e ./unmarked
expect_refusal 'cannot run ./garbage: Exec format error' -n 4 -N 2 -e ./garbage
expect_refusal 'cannot run ./orphan: its interpreter does not exist' -e ./orphan

scenario 'refuses an --out that cannot be a folder'
touch file
expect_refusal '--out file: .*Not a directory' --out file
expect_refusal '--out file/below: .*Not a directory' --out file/below

done_testing
