# What Open MPI 4.1.4 and 5.0.11 use of PMIx, for `harness compare --for mpi`. It is the "uses" in
# results.json of the programs in tests/e2e/mpi/, on two nodes: a collective, MPI_Abort, published
# names, a window and MPI_Comm_spawn. tests/e2e/mpi.sh fails if they use more.

calls:
  [PMIx_Abort, PMIx_Commit, PMIx_Connect, PMIx_Data_pack, PMIx_Data_unpack,
   PMIx_Deregister_event_handler, PMIx_Fence, PMIx_Fence_nb, PMIx_Finalize, PMIx_Get, PMIx_Init,
   PMIx_Job_control_nb, PMIx_Log_nb, PMIx_Lookup, PMIx_Publish, PMIx_Put,
   PMIx_Register_event_handler, PMIx_Spawn, PMIx_Store_internal, PMIx_Unpublish]

attributes:
  [pmix.app.argv, pmix.appnum, pmix.clnup.recurse, pmix.collect, pmix.cpuset, pmix.dbg.notify,
   pmix.evname, pmix.evprepend, pmix.hname, pmix.hwlocaddr, pmix.hwlocfile, pmix.hwlocsize,
   pmix.immediate, pmix.job.napps, pmix.job.size, pmix.loc, pmix.local.size, pmix.locstr,
   pmix.log.agg, pmix.log.key, pmix.log.stderr, pmix.log.val, pmix.lpeers, pmix.lrank, pmix.mapby,
   pmix.max.size, pmix.mdl.name, pmix.mld.vrs, pmix.ndosub, pmix.nrank, pmix.nsdir, pmix.num.nodes,
   pmix.optional, pmix.pdir, pmix.pers, pmix.persist, pmix.pgm.model, pmix.range,
   pmix.reg.cleanup, pmix.reg.cleanupdir, pmix.reinc, pmix.tdir.rmclean, pmix.threads, pmix.timeout,
   pmix.tmpdir, pmix.univ.size, pmix.wait, pmix.wdir]

types:
  [PMIX_BYTE_OBJECT, PMIX_STRING, PMIX_UINT16]
