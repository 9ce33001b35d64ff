#!/usr/bin/env bash
# Open MPI's programs run as they are, with no settings, on every server library.
# HARNESS_TEST_MPICC names the compilers to build them with, separated by colons.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

IFS=: read -ra compilers <<<"${HARNESS_TEST_MPICC:-$(command -v mpicc || true)}"

# The harness must supply all that Open MPI needs.
unset "${!OMPI_MCA_@}" "${!UCX_@}" "${!FI_@}"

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

build() {
    local program

    for program; do
        expect "$program to compile" \
            "$compiler" -o "$programs/$program" "$SOURCE/tests/e2e/mpi/$program.c"
    done
}

test_as_under_mpirun() {
    local library=system nodes

    for nodes in 1 2 4; do
        scenario "$mpi: one-sided calls on $nodes node(s)"
        run_mpi window -N "$nodes"
        expect_pass
        expect_lines 4 "\] $((4 / nodes)) share a window$"
    done

    scenario "$mpi: the ranks of a node share memory, in files that no other node or lane has"
    run_mpi transports -N 2 -reps 2 -j 2
    expect_pass
    expect_lines 16 "\] shares $TMPDIR/.*/(vader|sm)_segment\."
    expect 'a folder for each of four nodes' \
        test "$(grep -oE "$TMPDIR/.*/(vader|sm)_segment" "$OUTPUT" | sort -u | wc -l)" = 4
    expect_no_output 'shares /dev/shm'

    scenario "$mpi: the ranks of several programs and of a spawned job have mpirun's variables"
    ln -s "$programs/variables" other
    run_harness -v -N 2 -e ./other -- 4 : -n 3 -e "$programs/variables" -- 4
    expect_pass
    expect_output \
        'parent 0: rank 0 of 4, local 0 of 2, on the node 0, universe 4; 2 programs of 1 3 from 0 1; runs other 4$' \
        'parent 3: rank 3 of 4, local 1 of 2, on the node 1, universe 4; 2 programs of 1 3 from 0 1; runs variables 4$' \
        'child 1: rank 1 of 2, local 0 of 1, on the node 2, universe 4; 1 programs of 2 from 0; runs other 2$'

    scenario "$mpi: the report quotes MPI's error"
    run_harness -n 4 -N 2 -e "$programs/bad_rank" -- 4
    expect_failure '\| .*An error occurred in MPI_Send$' '\| .*MPI_ERR_RANK: invalid rank$'
    [[ $mpi == 'Open MPI 4'* ]] || expect_lines 1 'end of .*pmix-log\.txt:$'

    test_inside 'a Slurm allocation' SLURM_JOBID=7 SLURM_JOB_ID=7 SLURM_NODELIST=n1 SLURM_NPROCS=9
    test_inside 'a Flux or JSM job' FLUX_JOB_ID=7 JSM_JSRUN_PORT=0
    test_inside "mpirun's job" OMPI_MCA_orte_launch=1 OMPI_MCA_ess=singleton \
        OMPI_MCA_orte_top_session_dir=/dev/null/gone OMPI_PARENT_PORT=gone
}

# test_inside WHAT NAME=VALUE...
test_inside() {
    scenario "$mpi runs inside $1"
    run_command env "${@:2}" "$HARNESS" -v -n 2 -N 2 -e "$programs/allreduce" -- 2
    expect_exit 0
    expect_lines 2 '\] sum 3, with 1 on this node$'
}

test_open_mpi_5() {
    # A 4.2.2 server cannot construct a later client's groups.
    local library=$own_library nodes

    scenario "$mpi builds the programs that 4.1 cannot"
    build session shrink

    scenario "$mpi does not take children that finalize for failed ones"
    run_harness -v -n 2 -N 2 -x OMPI_MCA_mpi_ft_verbose=1 -e "$programs/spawn" -- 2
    expect_pass
    expect_no_output 'Process .* failed'

    # On one node: docs/programs.md has the race that sessions lose over TCP.
    scenario "$mpi: a session"
    run_mpi session
    expect_pass
    expect_lines 4 '\] sum 10 in a session$'

    for nodes in 1 2; do
        scenario "$mpi: three ranks outlive the fourth on $nodes node(s)"
        run_mpi shrink -N "$nodes" --may-die 1 -x OMPI_MCA_mpi_ft_enable=1
        expect_pass
        expect_lines 3 '\] sum 6 among the survivors$'
    done
}

scenario "UCX and libfabric are kept on loopback, and the user's settings stand"
run_harness -v -x OMPI_MCA_btl=self,tcp -e "$SCRIPTED" init finalize \
    env={UCX_NET_DEVICES,FI_TCP_IFACE,OMPI_MCA_{osc,coll,btl}}
expect_pass
expect_output 'UCX_NET_DEVICES is lo$' 'FI_TCP_IFACE is lo$' 'osc is \^ucx' 'coll is \^ucc' \
    'btl is self,tcp$'

for way in -model '--imitate slurm'; do
    scenario "with $way, the harness sets no rank variable"
    # shellcheck disable=SC2086 # an option and its value
    run_harness -v $way -e "$SCRIPTED" init finalize env=OMPI_MCA_orte_ess_num_procs
    expect_pass
    expect_output 'num_procs is unset$'
done

for compiler in "${compilers[@]}"; do
    scenario "$compiler builds the programs"
    programs=$PWD
    build abort allreduce bad_rank names spawn transports variables window
    mpi=$("$compiler" --showme:version 2>&1 | grep -oE 'Open MPI [0-9.]+' || echo "$compiler")
    own_library=system
    prefix=$(dirname "$(command -v "$compiler" || true)")/..
    [[ ! -e $prefix/lib/libpmix.so.2 ]] || own_library=$prefix

    scenario "$mpi needs no option but the job's shape"
    run_harness -v -n 2 -e "$programs/spawn" -- 2
    expect_pass
    expect_lines 6 '\] child: sum 3 from the other side, 15 from both$'

    test_as_under_mpirun
    [[ $mpi == 'Open MPI 4'* ]] || test_open_mpi_5

    scenario "the bundled record holds all that $mpi uses"
    tr -s ' ,[]' '\n' <"$SOURCE/suites/uses/mpi.yaml" | sort -u >recorded
    for program in abort allreduce names spawn window; do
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
