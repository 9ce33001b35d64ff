#!/usr/bin/env bash
# The options that change how the host serves the bundled clients, on every library.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# A machine with an Omni-Path adapter, which wakes the pnet/opa component where there is one.
write_fabric_topology() {
    local sets='cpuset="0x1" complete_cpuset="0x1" nodeset="0x1" complete_nodeset="0x1"'

    cat >fabric.xml <<XML
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" $sets allowed_cpuset="0x1" allowed_nodeset="0x1">
    <object type="NUMANode" os_index="0" $sets/>
    <object type="PU" os_index="0" $sets/>
    <object type="PCIDev" pci_busid="0000:01:00.0" pci_type="0208 [8086:24f0] [8086:2628] 11"/>
  </object>
</topology>
XML
}

for library in "${LIBRARIES[@]}"; do
    job=(--pmix "$library" -n 4 -N 2)

    for client in "${EXCHANGE_CLIENTS[@]}"; do
        scenario "$client with the hash datastore on $library"
        PMIX_MCA_gds='hash' run_harness "${job[@]}" -e "$client"
        expect_pass
        if [[ $client == kv && $(result .server_pmix.version) == 4.2.* ]]; then
            expect_json '[.cases[] | select(.name | test("16mib")).outcome] | unique == ["pass"]'
        fi
    done

    scenario "-arrays gives the same job data on $library"
    run_harness "${job[@]}" -arrays -e jobinfo
    expect_pass

    scenario "-model declares Open MPI on $library"
    run_harness "${job[@]}" -model -v -e "$SCRIPTED" env=OMPI_COMM_WORLD_SIZE init finalize
    expect_pass
    expect_lines 4 'OMPI_COMM_WORLD_SIZE is 4$'

    scenario "an all-local fence reaches the host unless --local-fence-shortcut on $library"
    run_harness --pmix "$library" -n 2 -e "$SCRIPTED" init fence finalize
    expect_pass
    expect_json '.upcalls.fence_nb == 1'
    run_harness --pmix "$library" -n 2 --local-fence-shortcut -e "$SCRIPTED" init fence finalize
    expect_pass
    expect_json '.upcalls.fence_nb == 0'
    run_harness "${job[@]}" --local-fence-shortcut -e fence
    expect_pass

    scenario "--on-abort notify tells the ranks and ends none on $library"
    run_harness "${job[@]}" --strict --on-abort notify -e abort
    expect_pass
    expect_verdict abort/notifies pass
    expect_verdict abort/ends-job skip
    expect_json 'all(.ranks[]; .ending == "exited with status 0")'

    scenario "--no-probe preloads nothing on $library"
    run_harness "${job[@]}" --no-probe -v -e "$SCRIPTED" env=LD_PRELOAD init fence finalize
    expect_pass
    expect_lines 4 'LD_PRELOAD is '
    expect_no_output harness-probe
    run_harness "${job[@]}" --strict --no-probe -e fence
    expect_pass
    expect_json '.client_pmix == .server_pmix'

    scenario "-net-test without a fabric component is a skip with that reason on $library"
    PMIX_MCA_pnet=^opa,nvd,sshot run_harness "${job[@]}" -net-test -e fence collect-data
    expect_pass
    expect_lines 2 \
        'skip .* net-test/(security-key|endpoints): .*no active fabric \(pnet\) component'
    PMIX_MCA_pnet=^opa,nvd,sshot run_harness "${job[@]}" -net-test -e "$SCRIPTED" init finalize
    expect_pass
    expect_output 'skip .* net-test: .*no active fabric \(pnet\) component'

    scenario "-net-test with a fabric component gives every rank the key on $library"
    write_fabric_topology
    PMIX_MCA_pmix_hwloc_topo_file=$PWD/fabric.xml \
        run_harness "${job[@]}" -reps 2 -net-test -e fence collect-data
    expect_pass
    if grep -qa pmix_mca_pnet_opa_component "$(result .server_pmix.path)"; then
        expect_verdict net-test/security-key pass
    else
        skip 'this library has no built-in pnet/opa component'
    fi
done

# Only a defect of the library shows which way the host has registered the data.
scenario '-arrays registers the job through an array'
PMIX_MCA_gds='hash' run_harness -n 2 -arrays -e jobinfo other-job
expect_json '.cases[0] | .verdict == "xfail" and .known_defect.id == "job-array-hidden-from-other-jobs"'

done_testing
