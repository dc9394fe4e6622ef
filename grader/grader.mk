# The kernelbook command.

KERNELBOOK := $(BUILD)/kernelbook
GRADER_MAIN := grader/cli/main.c
GRADER_SOURCES := $(filter-out grader/tests/% grader/bench/% $(GRADER_MAIN),\
    $(wildcard grader/*/*.c $(patsubst %,grader/%/*/*.c,judge report class cli)))

# Static where the archives exist, so that the program can be copied to an offline machine.
prefer_static = $(firstword $(filter /%,$(shell $(CC) -print-file-name=lib$(1).a)) -l$(1))
GRADER_LIBS = $(foreach name,jansson inih seccomp csv yaml,$(call prefer_static,$(name))) \
    $(ICU_LIBS) $(LIBKB_LIBS)

# Only ICU's detector of encodings is used. Linked statically, it leaves out ICU's 30 MB of data, and
# its symbols are hidden from the system's own ICU, which libarchive loads.
ifeq ($(call prefer_static,icuuc),-licuuc)
ICU_LIBS := -licui18n -licuuc
else
ICU_LIBS := $(foreach name,icui18n icuuc stdc++,$(call prefer_static,$(name))) \
    -Wl,--exclude-libs,libicui18n.a:libicuuc.a:libstdc++.a
%/encoding/encoding.o: FILE_CPPFLAGS += -DWITHOUT_ICU_DATA
endif

# conda-forge's iconv is a library of its own.
ifneq ($(shell CC='$(CC)' sh grader/setup/conda-prefix.sh),)
GRADER_LIBS += -liconv
endif

all: $(KERNELBOOK)
$(BUILD)/libgrader.a: $(call objects,$(GRADER_SOURCES))
$(BUILD)/san/libgrader.a: $(call sanitized,$(GRADER_SOURCES))

$(KERNELBOOK): $(call objects,$(GRADER_MAIN)) $(BUILD)/libgrader.a $(LIBKB)
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $(KERNELBOOK_LDFLAGS) $^ $(GRADER_LIBS) -o $@

# The same program under ASan and UBSan, for the tests.
$(KERNELBOOK)-sanitized: $(call sanitized,$(GRADER_MAIN)) \
    $(BUILD)/san/libgrader.a $(BUILD)/san/libkb.a
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $(KERNELBOOK_LDFLAGS) $(SANITIZE) $^ $(GRADER_LIBS) -o $@
