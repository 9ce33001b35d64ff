#!/usr/bin/env bash
# Open MPI's programs run as they are, with no settings, on every server library.
# HARNESS_TEST_MPICC names the compilers to build them with, separated by colons.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

IFS=: read -ra compilers <<<"${HARNESS_TEST_MPICC:-$(command -v mpicc || true)}"

# The harness must supply all that Open MPI needs.
unset "${!OMPI_MCA_@}"

# conda-forge's wrapper names a compiler that it does not bring.
export OMPI_CC=${OMPI_CC:-gcc}

# run_mpi PROGRAM ARGUMENT...: four ranks, on the client library that their MPI was built for.
run_mpi() {
    run_harness -v --pmix "$library" --client-pmix "$own_library" -n 4 "${@:2}" \
        -e "$programs/$1" -- 4
}

test_programs() {
    local on="$mpi on $library"

    scenario "$on: a collective spans two nodes"
    run_mpi allreduce -N 2
    expect_pass
    expect_lines 4 '\] sum 10, with 2 on this node$'

    scenario "$on: MPI_Comm_spawn, with traffic between the jobs"
    run_mpi spawn -N 2
    expect_pass
    expect_lines 8 '\] parent: sum 6 from the other side, 28 from both$'
    expect_lines 6 '\] child: sum 10 from the other side, 28 from both$'
    expect_json '.upcalls.spawn == 2 and .upcalls.connect == 4'

    scenario "$on: MPI_Publish_name and MPI_Lookup_name"
    run_mpi names -N 2
    expect_pass
    expect_lines 4 '\] found the port until it was withdrawn$'

    scenario "$on: MPI_Abort fails the run, and names the rank"
    run_mpi abort -N 2
    expect_failure 'rank 3 on node 1 called PMIx_Abort: status=42 '
    expect_no_output 'survived the abort'
}

for compiler in "${compilers[@]}"; do
    scenario "$compiler builds the programs"
    programs=$PWD
    for program in abort allreduce names spawn; do
        expect "$program to compile" "$compiler" -o "$program" "$SOURCE/tests/e2e/mpi/$program.c"
    done
    mpi=$("$compiler" --showme:version 2>&1 | grep -oE 'Open MPI [0-9.]+' || echo "$compiler")
    own_library=system
    prefix=$(dirname "$(command -v "$compiler" || true)")/..
    [[ ! -e $prefix/lib/libpmix.so.2 ]] || own_library=$prefix

    scenario "$mpi needs no option but the job's shape"
    run_harness -v -n 2 -e "$programs/spawn" -- 2
    expect_pass
    expect_lines 6 '\] child: sum 3 from the other side, 15 from both$'

    if [[ $mpi != 'Open MPI 4'* ]]; then
        scenario "$mpi does not take children that finalize for failed ones"
        run_harness -v -n 2 -N 2 -x OMPI_MCA_mpi_ft_verbose=1 -e "$programs/spawn" -- 2
        expect_pass
        expect_no_output 'Process .* failed'
    fi

    scenario "the bundled record holds all that $mpi uses"
    tr -s ' ,[]' '\n' <"$SOURCE/suites/uses/mpi.yaml" | sort -u >recorded
    for program in abort allreduce names spawn; do
        run_harness -n 4 -N 2 -e "$programs/$program" -- 4
        expect_json '.uses.calls | length > 4'
        expect "no more in $program" test -z "$(result '.uses[][]' | sort -u | comm -23 - recorded)"
    done

    for host in slurm@22.05 prrte flux; do
        scenario "$mpi runs under an imitation of $host"
        run_harness -v --imitate "$host" -n 4 -N 2 -e "$programs/allreduce" -- 4
        expect_pass
        expect_lines 4 '\] sum 10, with 2 on this node$'
    done

    for library in "${LIBRARIES[@]}"; do
        test_programs
    done
done

if ((!${#compilers[@]})); then
    scenario 'MPI programs'
    skip 'there is no mpicc on the PATH, and HARNESS_TEST_MPICC names none'
fi

done_testing
