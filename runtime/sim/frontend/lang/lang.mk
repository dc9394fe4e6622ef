# What kb-lower reads from $(BUILD)/lang: the preludes, CUDA's headers and OpenCL's built-ins.
ifneq ($(CLANG),)

LANG_SOURCE := runtime/sim/frontend/lang
LANG_BUILD := $(BUILD)/lang

# Stand-ins for the C and C++ libraries, which spare a file of kernels the time to read those. A file
# that uses more of them than the prelude and kb_std.h have is compiled again with the real ones.
LANG_IN_PRELUDE := math.h stdlib.h string.h memory.h time.h sys/types.h new ctype.h unistd.h
LANG_IN_STD := algorithm cfloat climits cmath cstddef cstdint cstdio cstdlib cstring ctime limits \
    type_traits utility array chrono fstream functional iomanip iostream memory numeric random \
    sstream string vector bits/stdc++.h

# The headers of a toolkit's names, which cudart.mk makes. An editor finds copies in lang/include.
LANG_TOOLKIT := $(BUILD)/cudart/kb_c_calls.h

LANG_FROM_IR := $(addprefix $(LANG_BUILD)/,primitives.h math_functions.h rounding.h)
LANG_COPIES := $(patsubst $(LANG_SOURCE)/%,$(LANG_BUILD)/%,$(wildcard $(LANG_SOURCE)/cuda/*.h) \
    $(LANG_SOURCE)/cuda/unsupported_names.txt)
LANG_FILES := $(LANG_FROM_IR) $(LANG_COPIES) $(LANG_BUILD)/include.stamp \
    $(LANG_BUILD)/cuda_prelude.h $(LANG_BUILD)/opencl_prelude.h \
    $(patsubst %,$(LANG_BUILD)/opencl%.bc,2 3 4 8 16) $(LANG_BUILD)/opencl.bc $(LANG_BUILD)/ptx.bc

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

$(LANG_BUILD)/include.stamp: $(LANG_SOURCE)/lang.mk $(LANG_TOOLKIT) \
        $(shell find $(LANG_SOURCE)/cuda/include -type f)
	$(call say,GEN,$(LANG_BUILD)/include)
	$(Q)rm -rf $(LANG_BUILD)/include && cp -R $(dir $(LANG_TOOLKIT)) $(LANG_BUILD)/include
	$(Q)cp -R $(LANG_SOURCE)/cuda/include $(LANG_BUILD)
	$(Q)$(call lang_write,$(LANG_IN_PRELUDE),)
	$(Q)$(call lang_write,$(LANG_IN_STD),#include <kb_std.h>)
	$(Q)$(call lang_write,cassert,#include <assert.h>)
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

$(LANG_BUILD)/ptx.bc: $(LANG_SOURCE)/cuda/ptx.cu $(LANG_FROM_IR) $(LANG_COPIES) \
        $(LANG_BUILD)/cuda_prelude.h $(LANG_BUILD)/include.stamp $(LLVM_STAMP)
	$(call say,CLANG,$@)
	$(Q)$(CLANG) -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -nocudainc -nocudalib -w \
	    --cuda-path=/nonexistent -Xclang -target-feature -Xclang +ptx70 -std=c++17 -fwrapv \
	    -nostdlibinc -isystem $(LANG_BUILD)/include -include $(LANG_BUILD)/cuda_prelude.h \
	    -O0 -Xclang -disable-O0-optnone -Xclang -disable-llvm-passes -emit-llvm -c $< -o $@

endif
