# shellcheck shell=bash
# What the harness accepts, for tests that hold its descriptions against it. Source lib.sh first.

# The names in a C table whose rows are `[PREFIX_X] = {"name", ...`.
table_names() {
    sed -n "s/^ *\[$2_[A-Z0-9_]*\] = {\"\([^\"]*\)\".*/\1/p" "$SOURCE/harness/$1"
}

all_options() {
    table_names cli/options.c OPTION
}

all_commands() {
    grep -oE '\[COMMAND_[A-Z]+\] = "[a-z]+"' "$SOURCE/harness/cli/options.c" | cut -d'"' -f2
}

all_formats() {
    table_names report/report.c FORMAT
}

all_actions() {
    table_names rule/rule.c ACTION
}

# With their aliases.
all_callbacks() {
    grep -oE '\{"[a-z0-9_]+",' "$SOURCE/harness/rule/callback.c" | cut -d'"' -f2
}

all_clients() {
    find "$BUILD/clients" -maxdepth 1 -type f -executable -printf '%f\n'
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
