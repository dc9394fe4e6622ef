/* kb-lower's stages: source, LLVM module, prepared module, bytecode. */
#ifndef KB_SIM_FRONTEND_LLVM_STAGES_H
#define KB_SIM_FRONTEND_LLVM_STAGES_H

#include <llvm-c/Core.h>

#include "sim/frontend/clang/clang.h"
#include "sim/frontend/llvm/protocol.h"
#include "sim/ir/bytecode.h"

/* Runs clang, whose messages go to standard error, and links the built-ins in. */
lower_exit lower_compile(const clang_request *request, LLVMModuleRef *out);

/* Gives lang/NAME.bc, or says why not and gives NULL. Linking uses it up, and fails for NULL. */
LLVMModuleRef lower_load_library(const char *name);
bool lower_link_library(LLVMModuleRef module, LLVMModuleRef library);

/* Gives __kb_copy_queue() its value, once everything is inlined. */
void lower_place_copy_queues(LLVMModuleRef module, bool is_checked);

/* Turns inline PTX into calls. The other function names what a statement that stayed has in it. */
bool lower_replace_assembly(LLVMModuleRef module);
kb_phrase lower_assembly_lack(LLVMValueRef instruction);

/* Adds a kernel that reads every initialised device variable, so that the bytecode has the first
 * value even of one that only the host uses. */
void lower_keep_variables(LLVMModuleRef module);

/* Names each variable and aligns each access as the source does, and asks for every call to be
 * inlined. */
void lower_prepare(LLVMModuleRef module);

/* The parts of lower_prepare() and lower_for_checking() that have files of their own. */
void lower_align_as_written(LLVMModuleRef module);
void lower_mark_rules(LLVMModuleRef module);

/* Whether every function stays within LOWER_MAX_INSTRUCTIONS once its calls are inlined. */
bool lower_fits_inlined(LLVMModuleRef module);

/* Leaves no call of a function that is defined. `tidy` is the passes to run before
 * recursive functions get their frames. */
bool lower_inline_everything(LLVMModuleRef module, const char *tidy);

/* Its parts. The first says whether there was any call through a pointer. */
bool lower_make_calls_direct(LLVMModuleRef module);
bool lower_is_recursive(LLVMValueRef function);
bool lower_flatten_recursion(LLVMValueRef function);

/* Marks where variables are unset, then only inlines and promotes to registers. */
bool lower_for_checking(LLVMModuleRef module);

/* Optimises as a GPU's compiler would. */
bool lower_for_costing(LLVMModuleRef module);

/* Removes what clang added to show where variables come into being. */
void lower_drop_unset_marks(LLVMModuleRef module);

bool lower_is_kernel(LLVMValueRef function);
void lower_describe_kernel(LLVMValueRef function, sim_kernel_info *info);

/* False if something cannot be simulated; `info` then says what. */
bool lower_function(LLVMValueRef function, bool is_costed, sim_code *code, sim_kernel_info *info);

#endif
