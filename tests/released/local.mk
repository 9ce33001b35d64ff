# Files as each release wrote or read them, for tests/e2e/released.sh

check_PROGRAMS += tests/released/0.1.0/client
EXTRA_DIST += \
	tests/released/0.1.0/site.yaml tests/released/0.1.0/site-defects.yaml \
	tests/released/0.1.0/comparison/results.json \
	tests/released/0.1.0/job/results.json \
	tests/released/0.1.0/launcher/results.json \
	tests/released/0.1.0/matrix/results.json \
	tests/released/0.1.0/suite/results.json
