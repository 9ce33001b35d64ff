# What the controller, the nodes, the probe and the clients share

kitlib_LIBRARIES += harness/libcommon.a
harness_libcommon_a_SOURCES =

include harness/common/abi/local.mk
include harness/common/calls/local.mk
include harness/common/program/local.mk
include harness/common/rule/local.mk
include harness/common/util/local.mk
include harness/common/value/local.mk
include harness/common/wire/local.mk
