# shellcheck shell=bash
# What the harness accepts, for tests that hold its descriptions against it. Source lib.sh first.

DESCRIBE=$BUILD/packaging/describe

# described FILTER: from the harness's own tables.
described() {
    "$DESCRIBE" | jq -r "$1"
}

all_options() {
    described '.options[].spelling'
}

all_commands() {
    described '.commands[1:][].name'
}

all_formats() {
    described '.formats[].name'
}

# With their aliases.
all_callbacks() {
    described '.callbacks[]'
}

all_actions() {
    sed -n 's/^ *\[ACTION_[A-Z_]*\] = {"\([^"]*\)".*/\1/p' "$SOURCE/harness/common/rule/rule.c"
}

# expect_same WHAT EXPECTED GOT: two lists of words, in any order. The first may not be empty.
expect_same() {
    local expected got differences

    expected=$(tr -s ' \n' '\n' <<<"$2" | sed '/^$/d' | sort -u)
    got=$(tr -s ' \n' '\n' <<<"$3" | sed '/^$/d' | sort -u)
    differences=$(comm -3 <(echo "$expected") <(echo "$got") |
        sed 's/^\t/unwanted /; t; s/^/missing /' | paste -sd,)
    expect "to find $1" test -n "$expected"
    expect "$1 to agree, but: $differences" test -z "$differences"
}
