harness_libcontroller_a_SOURCES += \
	harness/controller/catalog/acceptances.c harness/controller/catalog/acceptances.h \
	harness/controller/catalog/defects.c harness/controller/catalog/defects.h \
	harness/controller/catalog/pattern.c harness/controller/catalog/pattern.h \
	harness/controller/catalog/profile_file.c harness/controller/catalog/profile_file.h \
	harness/controller/catalog/profile_keys.c harness/controller/catalog/profile_keys.h \
	harness/controller/catalog/requirements.c harness/controller/catalog/requirements.h \
	harness/controller/catalog/sighting.c harness/controller/catalog/sighting.h \
	harness/controller/catalog/uses.c harness/controller/catalog/uses.h \
	harness/controller/catalog/versions.c harness/controller/catalog/versions.h \
	harness/controller/catalog/weight.c harness/controller/catalog/weight.h \
	harness/controller/catalog/yaml_aliases.c harness/controller/catalog/yaml_aliases.h \
	harness/controller/catalog/yaml_file.c harness/controller/catalog/yaml_file.h
