# shellcheck shell=bash
# What the scripts share: messages, installing packages, and building. Source it.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc 2>/dev/null || echo 1)

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

# die STATUS MESSAGE. The statuses are the harness's: 2 is bad usage, 3 is "could not work".
die() {
    say "${@:2}"
    exit "$1"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$output" >&2
    die 3 "failed: $*"
}

# Packages

has_program() {
    command -v "$1" >/dev/null
}

has_module() {
    pkg-config --exists "$1" 2>/dev/null
}

has_compiler() {
    local compiler
    read -ra compiler <<<"${CC:-cc}"
    has_program make && "${compiler[@]}" -E - <<<'#include <stdio.h>' &>/dev/null
}

has_pmix() {
    has_module pmix || grep -qs -e '^ac_cs_config=.*--with-pmix=' "$root/config.status"
}

# Each row: the Debian package | the Fedora packages | a command that succeeds if it is there.
build_needs=(
    'build-essential|gcc make|has_compiler'
    'autoconf|autoconf|has_program autoreconf'
    'automake|automake|has_program automake'
    'pkg-config|pkgconf-pkg-config|has_program pkg-config'
    'libpmix-dev|pmix-devel|has_pmix'
    'libevent-dev|libevent-devel|has_module libevent_core'
    'libjansson-dev|jansson-devel|has_module jansson'
    'libyaml-dev|libyaml-devel|has_module yaml-0.1'
    'libxml2-dev|libxml2-devel|has_module libxml-2.0'
)
needs=("${build_needs[@]}" 'check|check-devel|has_module check')

# Sets `missing` to the Debian names of the needs that are not met.
find_missing() {
    local row probe
    missing=()
    for row in "${needs[@]}"; do
        read -ra probe <<<"${row##*|}"
        "${probe[@]}" || missing+=("${row%%|*}")
    done
}

list_needs() {
    say "these packages are needed, with PMIx 4.2 or newer:"
    printf '  Debian, Ubuntu: %s\n  Fedora:         %s\n' \
        "$(printf '%s\n' "${needs[@]}" | cut -d'|' -f1 | paste -sd' ')" \
        "$(printf '%s\n' "${needs[@]}" | cut -d'|' -f2 | paste -sd' ')" >&2
}

is_debian() {
    has_program apt-get && has_program dpkg
}

can_be_root() {
    [[ $EUID -eq 0 ]] && return
    has_program sudo || return
    sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }
}

# Scripts that start together take turns, since `apt-get update` does not wait for its own lock.
apt_get() {
    local as_root=()
    [[ $EUID -eq 0 ]] || as_root=(sudo -n)
    quietly flock --close /var/lib/apt "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 "$@"
}

# Meets `needs`, or says what to install and exits.
install_needs() {
    find_missing
    if [[ ${#missing[@]} -eq 0 ]]; then
        is_debian || [[ -f $root/Makefile ]] || list_needs
        return 0
    fi
    if ! is_debian || ! can_be_root; then
        list_needs
        die 3 "missing: ${missing[*]}; installing them takes apt-get, and root or sudo"
    fi
    say "installing ${missing[*]}"
    apt_get update
    apt_get install -y --no-install-recommends "${missing[@]}"
    find_missing
    [[ ${#missing[@]} -eq 0 ]] || die 3 "installed, but still not found: ${missing[*]}"
}

# Building

# Every file that git tracks or would track, each followed by a NUL.
list_sources() {
    local file
    while IFS= read -rd '' file; do
        [[ ! -f $root/$file ]] || printf '%s\0' "$file"
    done < <(git -C "$root" ls-files -z --cached --others --exclude-standard)
}

# copy_sources FOLDER: those files, as they are now.
copy_sources() {
    list_sources | (cd "$root" && xargs -0r cp --parents -t "$1" --)
    [[ -f $1/configure.ac ]] || die 3 "git lists no sources in $root"
}

# build_tree FOLDER [CONFIGURE OPTION]...: does the steps that are due.
build_tree() (
    cd "$1" || exit
    # Runs that start together must not build together.
    exec 9<.
    flock 9 2>/dev/null || true
    if [[ ! -f Makefile ]]; then
        say "configuring and building"
        [[ -f configure && -f Makefile.in ]] || quietly autoreconf --install
        quietly ./configure "${@:2}"
    elif grep -qx 'CHECK_LIBS = *' Makefile && has_module 'check >= 0.12'; then
        say "configuring again, now with Check"
        quietly ./config.status --recheck
    fi
    quietly make -j"$cores"
)
