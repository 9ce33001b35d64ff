#!/usr/bin/env bash
# The commands of docs/tutorial.md print what it shows. Numbers may differ, and `...` is any text.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# blocks LANGUAGE
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SOURCE/docs/tutorial.md"
}

as_pattern() {
    sed -E 's/[][().*+?{}|^$\\]/\\&/g; s/(\\\.){3}/.*/g; s/ *[0-9]+/ *[0-9]+/g; s/.*/^&$/' <<<"$1"
}

scenario 'the tutorial is true'
blocks yaml >site.yaml
while IFS= read -r line; do
    if [[ $line == '$ '* ]]; then
        run_command env PATH="$BUILD/harness:$PATH" sh -c "${line#$ }"
        expect 'that the harness ran it' test "$EXIT_CODE" -le 1
    elif [[ $line =~ ^[0-9]+\ passed ]]; then
        expect_output "^$line\$"
    elif [[ $line && $line != ... ]]; then
        expect_output "$(as_pattern "$line")"
    fi
done < <(blocks console)

done_testing
