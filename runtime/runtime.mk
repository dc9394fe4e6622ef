# libkb, and kb-lower where clang and LLVM are installed.

LIBKB := $(BUILD)/libkb.a
LIBKB_LIBS := -lm -ldl -lpthread
LIBKB_SOURCES := $(wildcard $(patsubst %,runtime/%/*.c,\
    base diagnostic core sim sim/* backends/* patterns compat/common))
LOWER := $(BUILD)/kb-lower
LOWER_SOURCES := $(wildcard $(patsubst %,runtime/sim/%/*.c,frontend/clang frontend/llvm native/compiler))

# Only a learner's calls should be named in findings, not the runtime's own.
KB_CPPFLAGS += -DKB_NO_CALL_SITES
$(BUILD)/%/base/tools_dir.o: KB_CPPFLAGS += -DKB_TOOLS_DIR='"$(abspath $(BUILD))"'

all: $(LIBKB)
$(LIBKB): $(call objects,$(LIBKB_SOURCES))
$(BUILD)/san/libkb.a: $(call sanitized,$(LIBKB_SOURCES))

# The assembler embeds these files, so the compiler's dependency lists miss them.
$(call objects,runtime/core/views.c) $(call sanitized,runtime/core/views.c): \
    runtime/include/kb_views.h
$(call objects,runtime/patterns/templates.c) $(call sanitized,runtime/patterns/templates.c): \
    $(wildcard runtime/patterns/kernels/*.in)

EXAMPLE_SOURCES := $(wildcard runtime/examples/*.c)
TIDY_SOURCES += $(EXAMPLE_SOURCES)
EXAMPLES := $(EXAMPLE_SOURCES:runtime/%.c=$(BUILD)/%)
all: $(EXAMPLES)
$(EXAMPLES): $(BUILD)/examples/%: $(BUILD)/obj/runtime/examples/%.o $(LIBKB)
	$(call say,LINK,$@)
	$(Q)$(CC) $(LDFLAGS) $^ $(LIBKB_LIBS) -o $@

# The interpreter's loops over lanes must vectorise, and round alike on every machine.
HOT_SOURCES := $(wildcard runtime/sim/exec/*.c runtime/sim/native/*.c)
$(call objects,$(HOT_SOURCES)) $(call sanitized,$(HOT_SOURCES)): \
    FILE_FLAGS += -O3 -fno-math-errno -ffp-contract=off

# These are empty where there is no matching pair. LLVM_CONFIG=llvm-config-19 picks a version.
LLVM_PAIR := $(shell sh runtime/find-llvm.sh $(LLVM_CONFIG))
override LLVM_CONFIG := $(word 1,$(LLVM_PAIR))
CLANG := $(word 2,$(LLVM_PAIR))
LLVM_INCLUDE := $(word 3,$(LLVM_PAIR))
LLVM_VERSION := $(word 4,$(LLVM_PAIR))

ifneq ($(CLANG),)
all: $(LOWER)
endif

# Depend on this to be rebuilt when another LLVM is chosen, or this one is upgraded in place.
# Only the latest stamp exists, so a bare .SECONDARY, which excuses missing files, would defeat it.
LLVM_STAMP := $(BUILD)/llvm/$(LLVM_VERSION)$(subst /,-,$(CLANG)).stamp
$(LLVM_STAMP):
	@rm -rf $(@D) && mkdir -p $(@D) && touch $@

LOWER_CPPFLAGS := -isystem $(LLVM_INCLUDE) -DKB_CLANG='"$(CLANG)"'
$(call objects,$(LOWER_SOURCES)): FILE_CPPFLAGS += $(LOWER_CPPFLAGS)
$(call objects,$(LOWER_SOURCES)): $(LLVM_STAMP)

# kb-lower starts once for each edit, and loading the shared libLLVM takes longer than its work.
# So link statically and without relocations, where the distribution has the archives.
LLVM_PARTS := core analysis bitreader bitwriter irreader linker passes nvptx \
    x86codegen aarch64codegen
FAST_LINKER = $(if $(shell command -v ld.gold),-fuse-ld=gold)
LINK_LOWER = $(CC) $(LDFLAGS) $^ -o $@ $$($(LLVM_CONFIG) --ldflags) -Wl,--as-needed

$(LOWER): $(call objects,$(LOWER_SOURCES)) $(LIBKB)
	$(call say,LINK,$@)
	$(Q)$(LINK_LOWER) $(FAST_LINKER) -no-pie -Wl,--gc-sections \
	    $$($(LLVM_CONFIG) --link-static --libs --system-libs $(LLVM_PARTS) 2>/dev/null) \
	    -lstdc++ $(LIBKB_LIBS) 2>$@.static.log \
	|| $(LINK_LOWER) $$($(LLVM_CONFIG) --link-shared --libs) $(LIBKB_LIBS)
