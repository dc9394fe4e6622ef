# make fuzz [FUZZ='source names'] [FUZZ_SECONDS=600] runs libFuzzer on the parsers.

FUZZ_DIR := grader/tests/fuzz
FUZZ ?= $(notdir $(patsubst %/,%,$(wildcard $(FUZZ_DIR)/*/)))
FUZZ_SECONDS ?= 10
FUZZER := $(BUILD)/fuzz/fuzzer

# Only the parsers need coverage; the rest comes from the tests' sanitized libraries.
FUZZ_SOURCES := $(FUZZ_DIR)/main.c grader/judge/execute/session.c grader/judge/execute/wire.c \
    $(wildcard grader/tests/fuzz_*.c runtime/backends/remote/se*.c) \
    grader/encoding/encoding.c $(patsubst %,grader/intake/%.c,source lookalikes names paths) \
    $(patsubst %,runtime/core/%.c,arguments buffer copy geometry launch mapping queue)
TIDY_SOURCES += $(FUZZ_DIR)/main.c

$(BUILD)/fuzz/%.o: %.c $(LLVM_STAMP)
	$(call say,CLANG,'$< (for fuzzing)')
	$(Q)$(CLANG) $(KB_CPPFLAGS) $(FILE_CPPFLAGS) $(TEST_CPPFLAGS) -std=c11 -g $(SANITIZE) \
	    -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@
-include $(wildcard $(FUZZ_SOURCES:%.c=$(BUILD)/fuzz/%.d))

$(FUZZER): $(FUZZ_SOURCES:%.c=$(BUILD)/fuzz/%.o) $(BUILD)/san/libgrader.a $(BUILD)/san/libkb.a
	$(call say,LINK,$@)
	$(Q)$(CLANG) $(LDFLAGS) $(SANITIZE) -fsanitize=fuzzer $^ $(GRADER_LIBS) -o $@

.PHONY: fuzz run-fuzzers
fuzz:
	@$(INSTALL_MISSING) check fuzz
	@$(MAKE) $(JOBS) run-fuzzers

run-fuzzers: $(FUZZER) $(LOWER)
	$(Q)sh $(FUZZ_DIR)/run.sh $(FUZZER) $(FUZZ_SECONDS) $(FUZZ)
