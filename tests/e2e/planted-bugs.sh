#!/usr/bin/env bash
# Checks can fail: with one bug at a time planted in the client API, the suites must notice each.
# Areas: each-client
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

bugs=$SOURCE/tests/e2e/programs/planted_bugs.c

# Each row: a bug of planted_bugs.c, and a case that catches it
catchers='
init-gives-rank-zero          init/identity
always-initialized            init/initialized
get-alters-job-size           jobinfo/job
put-narrows-int64             kv/single-values
put-cuts-long-bytes           kv/bytes-sizes
put-ignores-scope             kv/local-scope
get-drops-optional            kv/optional
commit-does-nothing           fence/collect-data
fence-drops-collect           fence/collect-data
fence-drops-timeout           fence/timeout
fence-returns-early           fence/waits-for-all
get-alters-posted-value       dmodex/every-peer
publish-drops-range           publish/node-range
publish-drops-persistence     publish/first-read
publish-hides-failure         publish/duplicate
lookup-alters-publisher       publish/exchange
unpublish-does-nothing        publish/unpublish
spawn-drops-host              spawn/host-list
spawn-drops-set-envar         spawn/environment-directives
spawn-drops-later-apps        spawn/own-app
connect-drops-directives      connect/directives-reach-host
disconnect-does-nothing       connect/never-connected
query-alters-results          query/namespaces
resolve-loses-a-peer          query/resolve-peers
log-does-nothing              log/stdout
log-drops-once                log/once
notify-sends-twice            events/all-to-all
notify-ignores-range          events/local-range
deregister-does-nothing       events/deregistered-is-silent
abort-alters-status           abort/arguments
group-drops-context-id        group/context-id
group-destruct-does-nothing   group/name-reused
query-drops-pset-name         pset/queries
jobctl-drops-signal           jobctl/signal-listed
alloc-alters-results          alloc/grants-nodes
monitor-does-nothing          monitor/host-arguments
validate-accepts-all          cred/altered
pull-ignores-channel          iof/pull-one-stream
tool-alters-identity          tool/identity
fabric-does-nothing           fabric/registers
unpack-hides-failure          data/past-the-end
init-hides-refusal            server/other-user
init-keeps-descriptor         fence/subset
init-keeps-thread             fence/subset
put-clears-value              fence/collect-data
publish-calls-back-twice      publish/exchange-nb
publish-done-calls-back       publish/exchange-nb'

# run_planted BUG ARGUMENT...; the copy is at a path that LD_PRELOAD can hold.
run_planted() {
    cp "$BUILD/tests/e2e/programs/planted-bugs.so" .
    run_suites -x "LD_PRELOAD=$PWD/planted-bugs.so" -x "PLANTED_BUG=$1" --grace 0 "${@:2}"
}

scenario 'the rows name every bug, and their cases are as expected with none planted'
mapfile -t cases < <(awk 'NF { print $2 }' <<<"$catchers")
run_planted none "${cases[@]}"
expect_exit 0
expect 'the same bugs in both files' diff <(awk 'NF { print $1 }' <<<"$catchers" | sort) \
    <(grep -oE '"[a-z]+(-[a-z0-9]+)+"' "$bugs" | tr -d '"' | sort -u)

while read -r bug catcher; do
    [[ $bug ]] || continue
    in_areas "${catcher%/*}" || continue
    scenario "$catcher catches $bug"
    # Only these two make their check wait for ever.
    limit=30 ending=fail
    [[ $bug != get-drops-optional && $bug != fence-drops-timeout ]] || limit=2 ending='(fail|timeout)'
    run_planted "$bug" "$catcher" --timeout "$limit"
    expect_exit 1
    expect_json ".cases[0].verdict | test(\"^$ending$\")"
done <<<"$catchers"

done_testing
