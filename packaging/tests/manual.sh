#!/usr/bin/env bash
# The man page and --help say what the parser accepts, no less and no more.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/../../tests/e2e/lib.sh"
# shellcheck source=packaging/tests/interface.bash
. "$SOURCE/packaging/tests/interface.bash"

# Left to the man page, so that the help stays short.
MINOR_OPTIONS='-sleep --grace --after-hang --on-abort --monitor --local-fence-shortcut -arrays
    -net-test -model -xversion --syslog --no-probe --launcher-nodes'

man_section() {
    sed -n "/^\.SH $1\$/,/^\.SH /{/^\.SH /!p}" "$SOURCE/packaging/harness.1" | sed 's/\\-/-/g'
}

# The heads of a section's entries, without their macros.
man_entries() {
    man_section "$1" | sed -n '/^\.TP$/{n;s/^\.[A-Z]* //p}'
}

options_in_input() {
    grep -oE '(^|[ [])--?[A-Za-z][a-z-]*' | tr -d ' ['
}

scenario 'the man page has an entry for each option, command and action, and for nothing else'
expect_same options "$(all_options)" "$(man_entries OPTIONS | options_in_input)"
expect_same commands "$(all_commands)" "$(man_entries COMMANDS)"
expect_same actions "$(all_actions)" "$(man_entries RULES | cut -d'(' -f1)"

scenario 'the man page names the bundled clients'
expect_same clients "$(all_clients)" \
    "$(man_section 'BUNDLED CLIENTS' | sed '/^\.PP/,$d; s/ and / /' | tr -d ,.)"

scenario 'the help fits 60 lines of 80 columns'
run_command "$HARNESS" --help
expect_exit 0
expect 'at most 60 lines' test "$(wc -l <"$OUTPUT")" -le 60
expect_no_output '.{81}'

scenario 'the help has each command and client, and each option but the minor ones'
run_command "$HARNESS" --help
expect_same options "$(all_options)" \
    "$MINOR_OPTIONS $(sed '/^Examples/,$d' "$OUTPUT" | options_in_input)"
expect_same commands "$(all_commands)" "$(sed -n 's/^ \{7\}harness \([a-z]*\).*/\1/p' "$OUTPUT")"
expect_same clients "$(all_clients)" \
    "$(tr '\n' ' ' <"$OUTPUT" | sed 's/.*its checks:\([^-]*\).*/\1/; s/(default)//')"

scenario 'the parser accepts the examples of both'
run_command "$HARNESS" --help
mapfile -t in_help < <(sed -n '/^Examples/,/^$/s/^  harness //p' "$OUTPUT")
mapfile -t in_page < <(man_section EXAMPLES |
    sed -n "/\\\\e\$/{N;s/\\\\e\n//}; s/\\\\(aq/'/g; s/^harness //p")
expect 'examples in both' test "${#in_help[@]}" -gt 0 -a "${#in_page[@]}" -gt 0
for example in "${in_help[@]}" "${in_page[@]}"; do
    mapfile -t arguments < <(xargs printf '%s\n' <<<"${example% >*}")
    # The parser reaches --version only if all before it is valid, and then nothing runs.
    run_command "$HARNESS" "${arguments[@]}" --version
    expect_exit 0
    expect_output '^pmix-harness [0-9]'
done

done_testing
