# `make bench` compares kernelbook with its peers, and writes $(BUILD)/bench.json.

SPEED_BENCH_SOURCES := $(wildcard grader/bench/*.c)
LAUNCHER_SOURCE := grader/bench/launcher/main.c
TIDY_SOURCES += $(SPEED_BENCH_SOURCES) $(LAUNCHER_SOURCE)

$(BUILD)/kb-bench: $(call objects,$(SPEED_BENCH_SOURCES)) $(BUILD)/libgrader.a $(LIBKB)
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $^ $(GRADER_LIBS) -o $@

$(BUILD)/kb-launcher: $(call objects,$(LAUNCHER_SOURCE)) $(LIBKB)
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $^ $(LIBKB_LIBS) -o $@

# The simulator's speed is measured against that of one commit, which is built from git's history.
# BASELINE=DIR names a built checkout of it instead.
BASELINE_COMMIT := bdc148a
BASELINE := $(BUILD)/baseline/tree
BASELINE_LAUNCHER := $(BUILD)/baseline/kb-launcher

$(BUILD)/baseline/tree/build/kb-lower:
	$(call say,BUILD,'commit $(BASELINE_COMMIT)')
	$(Q)mkdir -p $(BASELINE) && git archive $(BASELINE_COMMIT) | tar -x -C $(BASELINE)
	$(Q)$(MAKE) -C $(BASELINE) BUILD=build WERROR= build/libkb.a build/kb-lower

$(BASELINE_LAUNCHER): $(wildcard grader/bench/launcher/*) $(BASELINE)/build/kb-lower
	$(call say,LINK,$@)
	$(Q)$(CC) -O2 -DFOR_BASELINE -I$(BASELINE)/runtime/include -I$(BASELINE)/runtime \
	    $(LAUNCHER_SOURCE) $(BASELINE)/build/libkb.a $(LIBKB_LIBS) -o $@

baseline_launcher = $(and $(filter engine checked unchecked,$(or $(ROWS),engine)),$(shell \
    git rev-parse -q --verify '$(BASELINE_COMMIT)^{commit}' 2>/dev/null),$(BASELINE_LAUNCHER))

.PHONY: bench
bench:
ifeq ($(or $(ROWS),patterns),patterns)
	@$(MAKE) bench-patterns && cp $(BUILD)/bench-patterns.json $(BUILD)/bench.json
endif
	@$(INSTALL_MISSING) check bench || { echo "The checker's own rows were skipped."; exit 0; }; \
	    $(MAKE) $(JOBS) -s all $(BUILD)/kb-bench $(BUILD)/kb-launcher $(baseline_launcher) && \
	    PATTERN_ROWS=$(BUILD)/bench-patterns.json BASELINE_LAUNCHER=$(baseline_launcher) \
	    $(BUILD)/kb-bench $(BUILD)/bench.json
