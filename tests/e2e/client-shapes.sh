#!/usr/bin/env bash
# The bundled clients pass on one rank, on one node, and on three uneven nodes.
# Areas: each-client
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

for client in $(general_clients); do
    # These two use one rank, whatever the job.
    [[ $client != data && $client != server ]] || continue
    in_areas "$client" || continue
    for shape in 1 3 2,1,2; do
        scenario "$client with --ppn $shape"
        expect_client_passes "$client" --ppn "$shape"
    done
done

done_testing
