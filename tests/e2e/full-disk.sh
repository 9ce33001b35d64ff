#!/usr/bin/env bash
# No room, or no right, to write: exit code 3 or 2 with the cause, and no blame on the library.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# Skips the scenario and returns false, unless a private disk can be mounted.
needs_small_disk() {
    mkdir disk
    unshare --map-root-user --mount mount -t tmpfs small disk 2>/dev/null && return
    skip 'no mount namespace can be made here'
    return 1
}

# on_small_disk MOUNT-OPTIONS PREPARATION COMMAND...: `disk` is small for this command alone.
on_small_disk() {
    # shellcheck disable=SC2016 # for the inner shell
    run_command unshare --map-root-user --mount sh -c \
        'mount -t tmpfs -o "$0" small disk && { eval "$1"; shift; } 2>/dev/null && exec "$@"' "$@"
}

FILL='cat /dev/zero >disk/filler'

for command in '-n 2' 'run init/identity'; do
    read -ra arguments <<<"$command"

    scenario "harness $command: --out is on a full disk"
    if needs_small_disk; then
        on_small_disk size=64k "$FILL" "$HARNESS" "${arguments[@]}" --out disk/out
        expect_exit 3
        expect_output 'No space left on device'
    fi

    scenario "harness $command: --out is on a read-only disk"
    if needs_small_disk; then
        on_small_disk ro true "$HARNESS" "${arguments[@]}" --out disk/out
        expect_exit 2
        expect_output '--out disk/out: .*Read-only file system'
    fi

    scenario "harness $command: TMPDIR is on a full disk"
    if needs_small_disk; then
        on_small_disk size=64k "$FILL" env TMPDIR="$PWD/disk" "$HARNESS" "${arguments[@]}" --out out
        expect_exit 3
        expect_output 'is full.*set TMPDIR'
    fi

    scenario "harness $command: standard output is full"
    run_command sh -c 'exec "$@" >/dev/full' - "$HARNESS" "${arguments[@]}" --out out
    expect_exit 3
    expect_output 'cannot write to standard output: No space left'
done

scenario "a rank's log fills the disk of --out"
if needs_small_disk; then
    # shellcheck disable=SC2016 # for the rank's shell
    on_small_disk size=256k true "$HARNESS" --out disk/out -e sh -- \
        -c 'head -c 1M /dev/zero; exec "$0" init finalize' "$SCRIPTED"
    expect_exit 3
    expect_output 'No space left on device'
fi

scenario 'TMPDIR has room for no more files'
if needs_small_disk; then
    on_small_disk nr_inodes=6 true env TMPDIR="$PWD/disk" "$HARNESS" -n 2 --out out
    expect_exit 3
    expect_output 'is full|No space left on device'
fi

scenario "a rank's log reaches the limit on file sizes"
# shellcheck disable=SC2016 # for the inner shells
run_command bash -c 'ulimit -f 256 && exec "$@"' - "$HARNESS" --out out -e sh -- \
    -c 'head -c 1M /dev/zero; exec "$0" init finalize' "$SCRIPTED"
expect_exit 3
expect_output 'raise ulimit -f'

done_testing
