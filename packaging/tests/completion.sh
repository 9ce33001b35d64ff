#!/usr/bin/env bash
# The bash completion offers what the parser accepts, in the places where it does.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/../../tests/e2e/lib.sh"
# shellcheck source=packaging/tests/interface.bash
. "$SOURCE/packaging/tests/interface.bash"

LIBRARY=/usr/share/bash-completion/bash_completion
if [[ ! -r $LIBRARY ]]; then
    echo '1..0 # SKIP bash-completion is not installed'
    exit 0
fi

# offers WORD...: the completions of the last word of `harness WORD...`, split as bash does.
offers() {
    # shellcheck disable=SC2016 # for the inner shell
    bash -c '. "$0" && . "$1" && shift
        mapfile -t COMP_WORDS < <(printf "%s\n" "$@" | sed "s/=/\n=\n/")
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMP_LINE=$* COMP_POINT=${#COMP_LINE}
        read -r _ _ function _ < <(complete -p harness)
        "$function" && printf "%s\n" "${COMPREPLY[@]}"' \
        "$LIBRARY" "$SOURCE/packaging/completion.bash" "$HARNESS" "$@"
}

# expect_offers EXPECTED WORD...
expect_offers() {
    expect_same "the offers for '${*:2}'" "$1" "$(offers "${@:2}")"
}

# options_refused_with PATTERN [COMMAND]: an empty value makes the parser tell each option's kind.
options_refused_with() {
    local option

    for option in $(all_options); do
        [[ ! $("$HARNESS" "${@:2}" "$option=" 2>&1 || true) =~ $1 ]] || printf '%s\n' "$option"
    done
}

scenario 'the first word is a command'
expect_offers "$(all_commands)" ''
expect_offers 'run report' r

for command in '' $(all_commands); do
    scenario "${command:-the first form} is offered just the options that it accepts"
    expect_offers "$(options_refused_with 'needs a value|takes no value' ${command:+"$command"})" \
        ${command:+"$command"} -
done

scenario 'no option is offered as the value of another'
valued=$(for command in '' run compare explore; do
    options_refused_with 'needs a value' ${command:+"$command"}
done)
expect_same 'options with a value' "$valued" "$(for option in $(all_options); do
    [[ $(offers "$option" --hel) ]] || printf '%s\n' "$option"
done)"

scenario 'clients, formats and callbacks'
expect_offers "$(all_clients)" -n 4 -e ''
expect_offers "$(all_formats)" report results --format ''
expect_offers "$(all_callbacks)" --rule ''
expect_offers 'fence fence_nb' run -rule "'fen"
expect_offers 'html' run --format=h

scenario 'each kind of value in the table of options has its completion'
for kind in $(described '[.options[].completion | select(. and . != "either")] | unique[]'); do
    expect_file "$SOURCE/packaging/completion.bash" "^    $kind\)"
done
expect_offers 'end notify' --on-abort ''

scenario 'suites, cases and files of suites'
touch fence-of-mine.yaml fence.txt
expect_offers 'fence fence-of-mine.yaml' run -q fen
expect_offers 'fence/wildcard fence/wildcard-hash' list fence/wild
expect_offers 'kv' matrix system --suite k

scenario 'compare takes two libraries, and then suites'
mkdir saved
expect_offers 'system saved' compare --seed 1 system s
expect_offers 'server shapes spawn states support saved' compare --seed 1 system saved s

scenario "the program's arguments are files, and none of our options"
touch ./--trap
expect_offers --trap -e init -- --tra
expect_offers --trap -e init first --tra
expect_offers --trace -e init --tra

done_testing
