# What kb-lower reads from $(BUILD)/lang: the preludes, CUDA's headers and OpenCL's built-ins.
ifneq ($(CLANG),)

LANG_SOURCE := runtime/sim/frontend/lang
LANG_BUILD := $(BUILD)/lang

# Headers with nothing of their own: the prelude, or one other header, has it all.
LANG_IN_PRELUDE := cuda.h device_launch_parameters.h device_functions.h device_atomic_functions.h \
    vector_types.h vector_functions.h builtin_types.h math.h stdlib.h string.h memory.h time.h \
    sys/types.h new
LANG_IN_STD := algorithm cfloat climits cmath cstddef cstdint cstdio cstdlib cstring ctime limits \
    type_traits utility
LANG_IN_GROUPS := cooperative_groups/reduce.h cooperative_groups/scan.h

# The host's interface is the one that whole programs are compiled with.
LANG_HOST_API := $(addprefix runtime/compat/cudart/include/,\
    cuda_runtime.h cuda_runtime_api.h driver_types.h)

# Real headers that the simulator lacks. Including one is not the learner's error.
LANG_LACKING := $(shell sed '/^\#/d' $(LANG_SOURCE)/cuda/unsupported_headers.txt)

LANG_FROM_IR := $(addprefix $(LANG_BUILD)/,primitives.h math_functions.h rounding.h)
LANG_COPIES := $(patsubst $(LANG_SOURCE)/%,$(LANG_BUILD)/%,$(wildcard $(LANG_SOURCE)/cuda/*.h))
LANG_FILES := $(LANG_FROM_IR) $(LANG_COPIES) $(LANG_BUILD)/include.stamp \
    $(LANG_BUILD)/cuda_prelude.h $(LANG_BUILD)/opencl_prelude.h \
    $(patsubst %,$(LANG_BUILD)/opencl%.bc,2 3 4 8 16) $(LANG_BUILD)/opencl.bc

.PHONY: lang
all lang: $(LANG_FILES)
$(BUILD)/kb-lower: | $(LANG_FILES)

$(LANG_FROM_IR): $(LANG_BUILD)/%: runtime/sim/ir/%
	@mkdir -p $(@D) && cp $< $@

$(LANG_COPIES): $(LANG_BUILD)/%: $(LANG_SOURCE)/%
	@mkdir -p $(@D) && cp $< $@

$(LANG_BUILD)/%_prelude.h: $(LANG_SOURCE)/%/prelude.h
	@mkdir -p $(@D) && cp $< $@

# $(call lang_write,headers,text) gives each header that text, in which $$h is its name.
lang_write = cd $(LANG_BUILD)/include && mkdir -p $(sort $(dir $(1))) && \
    for h in $(1); do printf "$(2)\n" >$$h; done

$(LANG_BUILD)/include.stamp: $(LANG_SOURCE)/lang.mk $(LANG_SOURCE)/cuda/unsupported_headers.txt \
        $(shell find $(LANG_SOURCE)/cuda/include -type f) $(LANG_HOST_API)
	$(call say,GEN,$(LANG_BUILD)/include)
	$(Q)rm -rf $(LANG_BUILD)/include && cp -R $(LANG_SOURCE)/cuda/include $(LANG_BUILD)/include
	$(Q)cp $(LANG_HOST_API) $(LANG_BUILD)/include
	$(Q)$(call lang_write,$(LANG_IN_PRELUDE),)
	$(Q)$(call lang_write,$(LANG_IN_STD),#include <kb_std.h>)
	$(Q)$(call lang_write,$(LANG_IN_GROUPS),#include <cooperative_groups.h>)
	$(Q)$(call lang_write,cassert,#include <assert.h>)
	$(Q)$(call lang_write,$(LANG_LACKING),#include <kb_std.h>\n#ifndef KB_OMIT_HEADERS\n$\
	    #error KB_UNSUPPORTED: the header <$$h>\n#endif)
	$(Q)touch $@

LANG_LIBRARY := $(wildcard $(LANG_SOURCE)/opencl/*) $(LANG_FROM_IR) $(LLVM_STAMP)
LANG_COMPILE = $(CLANG) -x cl -cl-std=CL1.2 -target spir64 -cl-no-stdinc -fwrapv -Werror \
    -I$(LANG_BUILD) -emit-llvm -c $(LANG_SOURCE)/opencl/library.cl -o $@

$(LANG_BUILD)/opencl.bc: $(LANG_LIBRARY)
	$(call say,CLANG,$@)
	$(Q)$(LANG_COMPILE) -DWIDTH=1 -O1

# These only hand elements to the scalar functions, so optimising them would gain nothing.
$(LANG_BUILD)/opencl%.bc: $(LANG_LIBRARY)
	$(call say,CLANG,$@)
	$(Q)$(LANG_COMPILE) -DWIDTH=$* -O0 -Xclang -disable-O0-optnone

endif
