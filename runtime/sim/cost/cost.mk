COST_SOURCES := $(wildcard runtime/sim/cost/*.c runtime/sim/gpus/*.c)

# A score must not depend on how the host's compiler rounds.
$(call objects,$(COST_SOURCES)) $(call sanitized,$(COST_SOURCES)): FILE_FLAGS += -ffp-contract=off

# gpu.c embeds the built-in GPU's file, and a checksum of the model's rules for cache keys.
COST_RULES := $(sort $(COST_SOURCES) $(wildcard runtime/sim/cost/*.h) \
    runtime/sim/ir/opcodes.c runtime/include/kb_cost.h runtime/sim/frontend/llvm/optimise.c)
KB_CPPFLAGS += -DCOST_RULES_CHECKSUM=$(firstword $(shell cat $(COST_RULES) | cksum))U
$(call objects,runtime/sim/gpus/gpu.c) $(call sanitized,runtime/sim/gpus/gpu.c): \
    runtime/sim/gpus/h100.ini $(COST_RULES)
