#!/usr/bin/env bash
# The man page, the docs and --help say what the parser accepts, no less and no more.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/../../tests/e2e/lib.sh"
# shellcheck source=packaging/tests/interface.bash
. "$SOURCE/packaging/tests/interface.bash"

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

scenario 'the generated parts of the docs, the man page and the completion are up to date'
run_command "$SOURCE/scripts/update-docs" --check "$DESCRIBE"
expect_exit 0

scenario 'a new option shows that they are not'
cat >describe <<END
#!/bin/sh
"$DESCRIBE" | jq '.options += [.options[0] | .spelling = "--novel"]'
END
chmod +x describe
run_command "$SOURCE/scripts/update-docs" --check ./describe
expect_exit 1
expect_output 'docs/usage.md is out of date' 'harness.1 is out of date' 'completion.bash is out of date'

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

scenario 'the help has each command, and each option that has a summary'
run_command "$HARNESS" --help
expect_same options "$(described '.options[] | select(.summary).spelling')" \
    "$(sed -n 's/^  \(-[^ ]*\).*/\1/p' "$OUTPUT")"
expect 'no option that the parser lacks' test -z "$(options_in_input <"$OUTPUT" | grep -vxFf <(all_options))"
expect_same commands "$(all_commands)" "$(sed -n 's/^ \{7\}harness \([a-z]*\).*/\1/p' "$OUTPUT")"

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

scenario "the docs' command lines have no option that the parser lacks"
in_docs=$(sed -n "s/^\(\$ \)\{0,1\}harness //p" "$SOURCE"/{README.md,docs/*.md} |
    sed "s/ -- .*//; /--simptest/s/ -e .*//; s/ #.*//; s/'[^']*'//g" | options_in_input | sort -u)
expect_same options "$in_docs" "$(grep -xFf <(all_options) <<<"$in_docs")"

done_testing
