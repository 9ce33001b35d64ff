# The suites, each of which is also a test of `make check`

suitedir = $(pkgdatadir)/suites
bundled_suites = \
	suites/abort.yaml suites/alloc.yaml suites/answers.yaml suites/arguments.yaml \
	suites/attributes.yaml suites/combined.yaml suites/connect.yaml suites/cred.yaml \
	suites/cycles.yaml suites/data.yaml suites/dmodex.yaml suites/events.yaml suites/explored.yaml \
	suites/fabric.yaml \
	suites/fence.yaml suites/group.yaml suites/hosting.yaml suites/hosts.yaml suites/init.yaml \
	suites/iof.yaml suites/jobctl.yaml suites/jobinfo.yaml suites/kv.yaml suites/launcher.yaml \
	suites/life.yaml suites/log.yaml suites/monitor.yaml suites/pset.yaml suites/publish.yaml \
	suites/query.yaml suites/robustness.yaml suites/server.yaml suites/shapes.yaml \
	suites/spawn.yaml suites/states.yaml suites/support.yaml suites/tool.yaml
dist_suite_DATA = $(bundled_suites) suites/known-defects.yaml suites/launcher-defects.yaml \
	suites/memory-defects.yaml suites/requirements.tsv

profiledir = $(suitedir)/profiles
dist_profile_DATA = suites/profiles/flux.yaml suites/profiles/minimal.yaml \
	suites/profiles/prrte.yaml suites/profiles/slurm.yaml

usesdir = $(suitedir)/uses
dist_uses_DATA = suites/uses/mpi.yaml

TESTS += $(bundled_suites)
