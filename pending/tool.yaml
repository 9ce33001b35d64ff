- id: refused-tool-crashes-server
  summary: the server crashes when its host refuses a tool
  cases: [tool/host-refuses, tool/taken-identity]
  side: server
  versions: [4.2.0 to 5.0.8, 6.0.0]
  outcome: crash
  signature: '^crashed: it was killed by signal .*(SIGSEGV|SIGABRT)'
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_cbfunc frees the tool's namespace,
    and then unlinks it from a list that it was never on; fixed by 12918e114 (825ccf75c in 5.0.9)

- id: unserved-tool-crashes-server
  summary: the server crashes when a tool connects and the host has no entry for tools
  cases: tool/no-entry
  side: server
  versions: 6.1.0 on
  outcome: crash
  signature: '^crashed: it was killed by signal .*(SIGSEGV|SIGABRT)'
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_tool_request unlinks the tool's
    namespace from a list that it was never on; fixed by 50c603bf6

- id: tool-info-dropped
  summary: what a tool says about itself, such as PMIX_TOOL_NSPACE, does not reach the host
  cases: tool/own-identity
  side: server
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.tool\.nspace=.*; got .*pmix\.nspace='
  evidence: >-
    v4.2.2 src/mca/ptl/base/ptl_base_connection_hdlr.c:pmix_ptl_base_connection_handler passes on
    the length of that data after PMIX_PTL_GET_BLOB has counted it down to 0; fixed by b6e256f7a

- id: tool-cannot-init-again
  summary: PMIx_tool_init fails after PMIx_tool_finalize
  cases: tool/init-again
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: '^tool_init.*got PMIX_ERR_INIT$'
  evidence: >-
    v6.1.0 src/tool/pmix_tool.c:PMIx_tool_finalize leaves pmix_globals.init_called set; fixed by
    2b1e0a73d

- id: server-uri-cut-at-first-dot
  summary: a tool that connects by URI misreads a server's namespace that holds a dot
  cases: tool/server-id-by-uri
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^server 0 of the list; expected harness\.[0-9]+\.servers:[0-9]+; got harness:[0-9]+$'
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connect.c:pmix_ptl_base_connect_to_peer takes the rank from
    after the first dot; the same URI in a rendezvous file is read correctly

- id: tool-support-not-enforced
  summary: a server admits tools although PMIX_SERVER_TOOL_SUPPORT is false
  cases: tool/support-off
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^tool_init.*expected an error; got PMIX_SUCCESS$'
  evidence: >-
    v6.1.0 src/mca/ptl/base/ptl_base_connection_hdlr.c:process_tool_request never consults the
    setting, which governs only the rendezvous files. The check's server runs on the client's library.

- id: missing-attachment-file-crashes
  summary: a tool crashes while it complains of a missing attachment file
  cases: tool/missing-file
  side: client
  versions: 6.0.0
  only-when: the progress thread prints the complaint before the tool has ended
  outcome: crash
  signature: 'stood in for the rank was killed by signal .*SIGSEGV'
  evidence: >-
    v6.0.0 src/tool/pmix_tool.c:PMIx_tool_init connects before it sets up the stream on which
    src/common/pmix_iof.c:write_output_line prints the complaint

- id: iof-upcalls-lack-user
  summary: the iof_pull and push_stdin upcalls lack PMIX_USERID and PMIX_GRPID
  cases: [iof/pull-names-user, iof/push-names-user]
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.euid='
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_iofreg and pmix_server_iofstdin pass on only the
    caller's own directives

- id: blocking-push-uses-freed-memory
  summary: a blocking PMIx_IOF_push hangs or crashes
  cases: iof/push-blocking
  side: client
  versions: 4.2.0 to 6.0.0
  only-when: the progress thread frees the request before the caller has woken
  outcome: [timeout, crash]
  signature: '^hang: |stood in for the rank was killed by signal .*(SIGSEGV|SIGABRT)'
  evidence: >-
    v4.2.2 src/common/pmix_iof.c:stdincbfunc calls free() on the object whose lock PMIx_IOF_push
    waits on, and which that then releases; gone with 62c9fbdb7

- id: blocking-deregister-uses-freed-memory
  summary: a blocking PMIx_IOF_deregister hangs or crashes
  cases: iof/deregister-blocking
  side: client
  versions: 4.2.0 to 6.0.0
  only-when: the progress thread frees the request before the caller has woken
  outcome: [timeout, crash]
  signature: '^hang: |stood in for the rank was killed by signal .*(SIGSEGV|SIGABRT)'
  evidence: >-
    v4.2.2 src/common/pmix_iof.c:msgcbfunc releases the only reference to the object whose lock
    PMIx_IOF_deregister waits on; gone with 62c9fbdb7

- id: push-reports-comm-failure
  summary: PMIx_IOF_push gives its callback PMIX_ERR_COMM_FAILURE, whatever the host answered
  cases: [iof/push, iof/push-large, iof/push-refused, iof/push-by-client]
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: 'got PMIX_ERR_COMM_FAILURE$'
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:stdincbfunc unpacks the status and passes that constant instead;
    fixed by cf3351de0

- id: blocking-push-hides-errors
  summary: a blocking PMIx_IOF_push succeeds, whatever the host answered
  cases: iof/push-blocking
  side: client
  versions: 6.1.0 on
  outcome: fail
  signature: 'too late.*expected PMIX_ERR_IOF_COMPLETE; got PMIX_SUCCESS$'
  evidence: >-
    v6.1.0 src/common/pmix_iof.c:stdincbfunc wakes the caller without storing the status; fixed by
    cf3351de0
