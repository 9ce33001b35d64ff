ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir)/harness -I$(srcdir)/clients \
	-DPKGLIBEXECDIR='"$(pkglibexecdir)"' -DPKGDATADIR='"$(pkgdatadir)"' \
	$(PMIX_CFLAGS) $(EVENT_CFLAGS) $(JANSSON_CFLAGS) $(YAML_CFLAGS) $(XML_CFLAGS) $(CHECK_CFLAGS)
# -fPIC because the probe, a shared object, uses the common library too; hidden, because the
# probe must add no names of ours to the programs under test.
AM_CFLAGS = -std=c11 -pthread -fPIC -fvisibility=hidden -Wall -Wextra -Wconversion -Wshadow \
	-Wstrict-prototypes -Wmissing-prototypes $(WERROR)

noinst_LIBRARIES = harness/libcommon.a harness/libvalue.a harness/libcontroller.a clients/libclient.a

# What the controller, the nodes and the clients share

harness_libcommon_a_SOURCES = \
	harness/rule/callback.c harness/rule/callback.h \
	harness/rule/damage.c harness/rule/damage.h \
	harness/rule/engine.c harness/rule/engine.h \
	harness/rule/layout.c harness/rule/layout.h \
	harness/rule/rule.c harness/rule/rule.h \
	harness/util/alloc.c harness/util/alloc.h \
	harness/util/clock.c harness/util/clock.h \
	harness/util/error.c harness/util/error.h \
	harness/util/exit_code.h \
	harness/util/files.c harness/util/files.h \
	harness/util/library.c harness/util/library.h \
	harness/util/loop.c harness/util/loop.h \
	harness/util/number.c harness/util/number.h \
	harness/util/outcome.c harness/util/outcome.h \
	harness/util/placement.c harness/util/placement.h \
	harness/util/process.c harness/util/process.h \
	harness/util/quantile.c harness/util/quantile.h \
	harness/util/queue.h \
	harness/util/random.c harness/util/random.h \
	harness/util/rank_set.c harness/util/rank_set.h \
	harness/util/status.c harness/util/status.h \
	harness/util/suggest.c harness/util/suggest.h \
	harness/util/text.c harness/util/text.h \
	harness/util/words.c harness/util/words.h \
	harness/wire/alloc.h \
	harness/wire/arguments.h \
	harness/wire/attr.c harness/wire/attr.h \
	harness/wire/attr_codec.c \
	harness/wire/codec.c harness/wire/codec.h \
	harness/wire/events.h \
	harness/wire/frame.c harness/wire/frame.h \
	harness/wire/group.h \
	harness/wire/iof.c harness/wire/iof.h \
	harness/wire/job_spec.c harness/wire/job_spec.h \
	harness/wire/jobctl.h \
	harness/wire/link.c harness/wire/link.h \
	harness/wire/log.h \
	harness/wire/message.c harness/wire/message.h \
	harness/wire/monitor.h \
	harness/wire/pset.h \
	harness/wire/publish.h \
	harness/wire/query.h \
	harness/wire/record.c harness/wire/record.h \
	harness/wire/relay.c harness/wire/relay.h \
	harness/wire/spawn_directives.h \
	harness/wire/token.c harness/wire/token.h \
	harness/wire/tool.h

# The same, for those that link libpmix

harness_libvalue_a_SOURCES = \
	harness/value/attr_pmix.c harness/value/attr_pmix.h \
	harness/value/describe.c harness/value/describe.h \
	harness/value/info.c harness/value/info.h

BUILT_SOURCES = status_names.inc
CLEANFILES = status_names.inc

status_names.inc: scripts/status-names config.status
	$(AM_V_GEN)echo '#include <pmix_common.h>' | $(CPP) $(CPPFLAGS) $(PMIX_CFLAGS) -dM - | \
		$(SHELL) $(srcdir)/scripts/status-names >$@.part && mv $@.part $@

# The controller, which does not link libpmix

bin_PROGRAMS = harness/harness
harness_harness_SOURCES = harness/main.c
harness_harness_LDADD = harness/libcontroller.a harness/libcommon.a \
	$(EVENT_LIBS) $(JANSSON_LIBS) $(YAML_LIBS) $(XML_LIBS)

harness_libcontroller_a_SOURCES = \
	harness/cli/help.c \
	harness/cli/installation.c harness/cli/installation.h \
	harness/cli/options.c harness/cli/options.h \
	harness/compare/campaign.c harness/compare/campaign.h \
	harness/compare/commands.h \
	harness/compare/compare.c \
	harness/compare/comparison_record.c harness/compare/comparison_record.h \
	harness/compare/evidence.c harness/compare/evidence.h \
	harness/compare/figures.c harness/compare/figures.h \
	harness/compare/findings.c harness/compare/findings.h \
	harness/compare/matrix.c \
	harness/compare/repeats.c harness/compare/repeats.h \
	harness/control/attach.c harness/control/attach.h \
	harness/control/capacity.c harness/control/capacity.h \
	harness/control/checks.c harness/control/checks.h \
	harness/control/cluster.c harness/control/cluster.h \
	harness/control/directory.c harness/control/directory.h \
	harness/control/ending.c harness/control/ending.h \
	harness/control/environment.c harness/control/environment.h \
	harness/control/hang.c harness/control/hang.h \
	harness/control/host_clock.c harness/control/host_clock.h \
	harness/control/job.c harness/control/job.h \
	harness/control/lane.c harness/control/lane.h \
	harness/control/library_choice.c harness/control/library_choice.h \
	harness/control/library_errors.c harness/control/library_errors.h \
	harness/control/main_job.c harness/control/main_job.h \
	harness/control/order.c harness/control/order.h \
	harness/control/plan.c harness/control/plan.h \
	harness/control/rank_control.c harness/control/rank_control.h \
	harness/control/records.c harness/control/records.h \
	harness/control/request.c harness/control/request.h \
	harness/control/run.c harness/control/run.h \
	harness/control/scratch.c harness/control/scratch.h \
	harness/control/service/abort.c \
	harness/control/service/alloc.c \
	harness/control/service/connect.c \
	harness/control/service/cred.c \
	harness/control/service/dmodex.c \
	harness/control/service/events.c \
	harness/control/service/fabric.c \
	harness/control/service/fence.c \
	harness/control/service/group.c \
	harness/control/service/iof.c \
	harness/control/service/jobctl.c \
	harness/control/service/log.c \
	harness/control/service/monitor.c \
	harness/control/service/pset.c \
	harness/control/service/publish.c \
	harness/control/service/query.c \
	harness/control/service/services.c harness/control/service/services.h \
	harness/control/service/spawn.c \
	harness/control/service/tool.c \
	harness/control/session.c harness/control/session.h \
	harness/control/spawn_spec.c harness/control/spawn_spec.h \
	harness/control/state/assemblages.c harness/control/state/assemblages.h \
	harness/control/state/collective.c harness/control/state/collective.h \
	harness/control/state/datastore.c harness/control/state/datastore.h \
	harness/control/state/event_route.c harness/control/state/event_route.h \
	harness/control/state/fence_watch.c harness/control/state/fence_watch.h \
	harness/control/state/file_watch.c harness/control/state/file_watch.h \
	harness/control/state/group_table.c harness/control/state/group_table.h \
	harness/control/state/inventory.c harness/control/state/inventory.h \
	harness/control/state/log_entries.c harness/control/state/log_entries.h \
	harness/control/state/named_sets.c harness/control/state/named_sets.h \
	harness/control/state/output_routes.c harness/control/state/output_routes.h \
	harness/control/state/queries.c harness/control/state/queries.h \
	harness/control/upcall_log.c harness/control/upcall_log.h \
	harness/control/workspace.c harness/control/workspace.h \
	harness/launcher/fit.c harness/launcher/fit.h \
	harness/launcher/job_command.c harness/launcher/job_command.h \
	harness/launcher/launch.c harness/launcher/launch.h \
	harness/launcher/launcher.c harness/launcher/launcher.h \
	harness/launcher/ledger.c harness/launcher/ledger.h \
	harness/measure/growth.c harness/measure/growth.h \
	harness/measure/hang_stacks.c harness/measure/hang_stacks.h \
	harness/measure/measure.c harness/measure/measure.h \
	harness/measure/stacks.c harness/measure/stacks.h \
	harness/measure/timeline.c harness/measure/timeline.h \
	harness/measure/timings.c harness/measure/timings.h \
	harness/measure/usage.c harness/measure/usage.h \
	harness/report/change.c harness/report/change.h \
	harness/report/conformance.c harness/report/conformance.h \
	harness/report/digest.c harness/report/digest.h \
	harness/report/digest_comparison.c \
	harness/report/digest_html.c \
	harness/report/digest_matrix.c \
	harness/report/digest_text.c \
	harness/report/facts.c harness/report/facts.h \
	harness/report/failure_text.c harness/report/failure_text.h \
	harness/report/html.c \
	harness/report/junit.c \
	harness/report/live.c harness/report/live.h \
	harness/report/markdown.c \
	harness/report/markup.c harness/report/markup.h \
	harness/report/measurements.c harness/report/measurements.h \
	harness/report/page.c harness/report/page.h \
	harness/report/plot.c harness/report/plot.h \
	harness/report/record.c harness/report/record.h \
	harness/report/report.c harness/report/report.h \
	harness/report/results.c harness/report/results.h \
	harness/report/results_file.c harness/report/results_file.h \
	harness/report/results_json.c \
	harness/report/summary.c harness/report/summary.h \
	harness/report/tap.c \
	harness/report/verdict.c harness/report/verdict.h \
	harness/suite/case_expectations.c \
	harness/suite/case_judge.c harness/suite/case_judge.h \
	harness/suite/case_reader.c harness/suite/case_reader.h \
	harness/suite/case_run.c harness/suite/case_run.h \
	harness/suite/check_list.c harness/suite/check_list.h \
	harness/suite/commands.c harness/suite/commands.h \
	harness/suite/defects.c harness/suite/defects.h \
	harness/suite/pool.c harness/suite/pool.h \
	harness/suite/requirements.c harness/suite/requirements.h \
	harness/suite/run_record.c harness/suite/run_record.h \
	harness/suite/selection.c harness/suite/selection.h \
	harness/suite/suite.c harness/suite/suite.h \
	harness/suite/versions.c harness/suite/versions.h \
	harness/suite/yaml_file.c harness/suite/yaml_file.h

# A node, and the probe that is preloaded into ranks

pkglibexec_PROGRAMS = harness/harness-node harness/harness-probe.so

harness_harness_node_SOURCES = \
	harness/node/completion.c \
	harness/node/connections.c harness/node/connections.h \
	harness/node/family/abort.c \
	harness/node/family/alloc.c \
	harness/node/family/connect.c \
	harness/node/family/cred.c \
	harness/node/family/dmodex.c \
	harness/node/family/events.c \
	harness/node/family/fabric.c \
	harness/node/family/families.h \
	harness/node/family/fence.c \
	harness/node/family/group.c \
	harness/node/family/iof.c \
	harness/node/family/jobctl.c \
	harness/node/family/lifecycle.c \
	harness/node/family/log.c \
	harness/node/family/monitor.c \
	harness/node/family/notice.c \
	harness/node/family/pset.c \
	harness/node/family/publish.c \
	harness/node/family/query.c \
	harness/node/family/spawn.c \
	harness/node/family/tool.c \
	harness/node/fetch.c harness/node/fetch.h \
	harness/node/input.c harness/node/input.h \
	harness/node/job.c harness/node/job.h \
	harness/node/job_info.c harness/node/job_info.h \
	harness/node/line_reader.c harness/node/line_reader.h \
	harness/node/listener.c harness/node/listener.h \
	harness/node/main.c \
	harness/node/module.c harness/node/module.h \
	harness/node/node.c harness/node/node.h \
	harness/node/open_mpi.c harness/node/open_mpi.h \
	harness/node/order.c harness/node/order.h \
	harness/node/output.c harness/node/output.h \
	harness/node/rank.c harness/node/rank.h \
	harness/node/server.c harness/node/server.h \
	harness/node/setup.c harness/node/setup.h \
	harness/node/strangers.c harness/node/strangers.h \
	harness/node/subscriptions.c harness/node/subscriptions.h \
	harness/node/threads.c harness/node/threads.h \
	harness/node/upcall.c harness/node/upcall.h \
	harness/node/watchdog.c harness/node/watchdog.h
harness_harness_node_LDADD = harness/libvalue.a harness/libcommon.a $(PMIX_LIBS) $(EVENT_LIBS)
# A library that lacks a function is then refused when it loads, not in the middle of a run.
harness_harness_node_LDFLAGS = -Wl,-z,now

harness_harness_probe_so_SOURCES = harness/probe/probe.c
harness_harness_probe_so_LDADD = harness/libcommon.a
harness_harness_probe_so_LDFLAGS = -shared

# The bundled clients

clientdir = $(pkglibexecdir)/clients
client_PROGRAMS = \
	clients/abort clients/alloc clients/connect clients/cred clients/data \
	clients/deaths clients/dmodex \
	clients/events clients/fabric clients/fence clients/group clients/init clients/iof \
	clients/jobctl clients/jobinfo clients/kv clients/leaks clients/log clients/monitor \
	clients/pset clients/publish clients/query clients/server clients/spawn clients/timing clients/tool
LDADD = clients/libclient.a harness/libvalue.a harness/libcommon.a $(PMIX_LIBS)

clients_data_SOURCES = clients/data.c clients/kv_samples.c clients/kv_samples.h
clients_events_SOURCES = \
	clients/events.c clients/events.h clients/events_chain.c clients/events_host.c
clients_group_SOURCES = \
	clients/group.c clients/group.h clients/group_calls.c clients/group_invite.c \
	clients/group_loss.c clients/group_query.c
clients_iof_SOURCES = clients/iof.c clients/iof_capture.c clients/iof_capture.h
clients_kv_SOURCES = clients/kv.c clients/kv_samples.c clients/kv_samples.h
clients_publish_SOURCES = \
	clients/publish.c clients/publish_calls.c clients/publish_calls.h clients/publish_reach.c \
	clients/publish_reach.h clients/kv_samples.c clients/kv_samples.h
clients_query_SOURCES = clients/query.c clients/query_resolve.c clients/query_resolve.h
clients_server_SOURCES = \
	clients/server.c clients/server_guest.c clients/server_guest.h clients/server_host.c \
	clients/server_host.h clients/server_registry.c clients/server_registry.h
clients_spawn_SOURCES = \
	clients/spawn.c clients/spawn.h clients/spawn_events.c clients/spawn_setting.c

clients_libclient_a_SOURCES = \
	clients/lib/calls.c clients/lib/calls.h \
	clients/lib/children.c clients/lib/children.h \
	clients/lib/client.c clients/lib/client.h \
	clients/lib/control.c clients/lib/control.h \
	clients/lib/expect.c clients/lib/expect.h \
	clients/lib/host.c clients/lib/host.h \
	clients/lib/inbox.c clients/lib/inbox.h \
	clients/lib/latency.c clients/lib/latency.h \
	clients/lib/launched.c clients/lib/launched.h \
	clients/lib/net_test.c clients/lib/net_test.h \
	clients/lib/query_answers.c clients/lib/query_answers.h \
	clients/lib/roles.c clients/lib/roles.h \
	clients/lib/stand_in.c clients/lib/stand_in.h \
	clients/lib/tool_role.c clients/lib/tool_role.h \
	clients/lib/value.c clients/lib/value.h

suitedir = $(pkgdatadir)/suites
bundled_suites = \
	suites/abort.yaml suites/alloc.yaml suites/connect.yaml suites/cred.yaml suites/cycles.yaml \
	suites/data.yaml suites/dmodex.yaml suites/events.yaml suites/fabric.yaml suites/fence.yaml \
	suites/group.yaml suites/init.yaml suites/iof.yaml suites/jobctl.yaml suites/jobinfo.yaml \
	suites/kv.yaml suites/log.yaml suites/monitor.yaml suites/pset.yaml suites/publish.yaml \
	suites/query.yaml suites/robustness.yaml suites/server.yaml suites/spawn.yaml \
	suites/tool.yaml
dist_suite_DATA = $(bundled_suites) suites/known-defects.yaml suites/launcher-defects.yaml \
	suites/requirements.tsv

# Tests: each speaks TAP

TESTS = $(bundled_suites)
check_PROGRAMS =
EXTRA_DIST = .clang-format .clang-tidy LICENSE README.md docs scripts tests/run-suite
TEST_EXTENSIONS = .sh .yaml
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
YAML_LOG_DRIVER = $(LOG_DRIVER)
YAML_LOG_COMPILER = $(srcdir)/tests/run-suite

clean-local:
	rm -rf tests/results

include packaging/local.mk
include tests/unit/local.mk
include tests/e2e/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk
