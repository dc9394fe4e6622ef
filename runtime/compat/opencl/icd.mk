# OpenCL for users' own programs: a driver for the ICD loader, and an archive that takes the loader's place.

ICD_SOURCES := $(wildcard runtime/compat/opencl/*.c)
ICD_EXPORTS := runtime/compat/opencl/exports.map
TIDY_SOURCES += $(ICD_SOURCES)

all: $(BUILD)/libkb-icd.so $(BUILD)/kb-icd.lib $(BUILD)/opencl/CL/cl.h

$(BUILD)/opencl/CL/cl.h: runtime/compat/opencl/lines.sh runtime/compat/opencl/dispatch.c
	$(call say,GEN,$@)
	$(Q)sh $^ >$@

# It is never unloaded: its exit handler and its callbacks' thread outlive a dlclose().
LINK_ICD = $(CC) $(LDFLAGS) -shared -Wl,--version-script=$(ICD_EXPORTS),-Bsymbolic,-z,nodelete \
    $(filter %.o %.a,$^) $(LIBKB_LIBS) -o $@

$(BUILD)/libkb-icd.so: $(call objects,$(ICD_SOURCES)) $(LIBKB) $(ICD_EXPORTS)
	$(call say,LINK,$@)
	$(Q)$(LINK_ICD)

$(BUILD)/kb-icd.lib: $(call objects,$(ICD_SOURCES))
	$(call say,AR,$@)
	$(Q)rm -f $@ && $(AR) qcs $@ $^ && strip --strip-debug $@

# The suite runs host programs on a sanitized driver, through the real loader.
ICD_TEST_SOURCES := $(wildcard runtime/tests/icd/*.c)
ICD_TEST_PROGRAMS := $(ICD_TEST_SOURCES:%.c=$(BUILD)/san/%)
TIDY_SOURCES += $(ICD_TEST_SOURCES)
$(call sanitized,$(ICD_TEST_SOURCES)): FILE_FLAGS += -g -fno-optimize-sibling-calls

$(BUILD)/san/libkb-icd.so: $(call sanitized,$(ICD_SOURCES)) $(BUILD)/san/libkb.a $(ICD_EXPORTS)
	$(call say,LINK,$@)
	$(Q)$(LINK_ICD) $(SANITIZE)

$(ICD_TEST_PROGRAMS): %: %.o
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $(SANITIZE) $< -l:libOpenCL.so.1 -lpthread -o $@

$(addprefix $(BUILD)/san/runtime/tests/,test_icd slow_icd): \
    | $(BUILD)/san/libkb-icd.so $(ICD_TEST_PROGRAMS)
