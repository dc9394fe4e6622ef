# What the judge needs in order to run an exercise. It compiles each spec.c and host file itself,
# on first use, and keeps the results in the cache.

JUDGE_DEVICE := $(BUILD)/kb-device
JUDGE_HOST := $(BUILD)/kb-host.lib

all: $(JUDGE_DEVICE) $(JUDGE_HOST)

$(JUDGE_DEVICE): $(call objects,grader/judge/execute/device/main.c grader/judge/execute/wire.c) $(LIBKB)
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $^ $(LIBKB_LIBS) -o $@

# Linked into every host program. Without debugging information that is quicker, and the only
# source lines in a crash's stack are the learner's.
$(JUDGE_HOST): $(call objects,grader/judge/execute/host/main.c grader/judge/execute/wire.c $(LIBKB_SOURCES))
	$(call say,AR,$@)
	$(Q)rm -f $@ && $(AR) qcs $@ $^ && strip --strip-debug $@

# Linked into every whole program that is judged.
all: $(BUILD)/kb-program.lib
$(BUILD)/kb-program.lib: $(call objects,grader/judge/execute/program/start.c)
	$(call say,AR,$@)
	$(Q)rm -f $@ && $(AR) qcs $@ $^ && strip --strip-debug $@

# A spec calls back into the program that loads it.
KERNELBOOK_LDFLAGS += -rdynamic

TIDY_SOURCES += grader/judge/execute/device/main.c grader/judge/execute/host/main.c grader/judge/execute/program/start.c \
    $(wildcard exercises/*/*/spec.c exercises/*/*/replay.c solutions/*/*/*.c)
# A solution includes its exercise's headers.
$(BUILD)/lint/solutions/%.ok: TIDY_FLAGS += -I$(patsubst solutions/%,exercises/%,$(<D))
