# The kernelbook command.

KERNELBOOK := $(BUILD)/kernelbook
GRADER_MAIN := grader/cli/main.c
GRADER_SOURCES := $(filter-out grader/tests/% grader/bench/% $(GRADER_MAIN),\
    $(wildcard grader/*/*.c $(patsubst %,grader/%/*/*.c,judge class cli)))

# Static where the archives exist, so that the program can be copied to an offline machine.
prefer_static = $(firstword $(filter /%,$(shell $(CC) -print-file-name=lib$(1).a)) -l$(1))
GRADER_LIBS = $(foreach name,jansson inih seccomp csv,$(call prefer_static,$(name))) $(LIBKB_LIBS)

# conda-forge has neither inih nor libcsv, and its iconv is a library of its own.
ifneq ($(shell CC='$(CC)' sh grader/setup/is-conda.sh && echo yes),)
GRADER_SOURCES += $(wildcard grader/setup/standins/*.c)
KB_CPPFLAGS += -Igrader/setup/standins
GRADER_LIBS := $(filter-out -linih -lcsv,$(GRADER_LIBS)) -liconv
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
