/* Questions about LLVM IR that its C API makes long-winded. */
#ifndef KB_SIM_FRONTEND_LLVM_IR_H
#define KB_SIM_FRONTEND_LLVM_IR_H

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>
#include <string.h>

#include "base/base.h"

enum { LOWER_MAX_INSTRUCTIONS = 1 << 20 };

/* The operand of a debug-info type that is its base: since 21, after the size and the offset. */
enum { IR_BASE_TYPE = LLVM_VERSION_MAJOR < 21 ? 3 : 5 };

/* The one context that everything of kb-lower's lives in, and its one builder. */
LLVMContextRef ir_context(void);
LLVMBuilderRef ir_builder(void);
LLVMBuilderRef ir_builder_before(LLVMValueRef instruction);

LLVMTypeRef ir_integer_type(unsigned bits);

const char *ir_name(LLVMValueRef value);

/* The name of the function that an instruction calls directly; "" for anything else. */
const char *ir_callee(LLVMValueRef instruction);

LLVMValueRef ir_function_of(LLVMValueRef instruction);
LLVMModuleRef ir_module_of(LLVMValueRef instruction);
bool ir_is_cuda(LLVMModuleRef module);

/* A table of virtual functions: one kernel may leave its address in memory for another. */
bool ir_is_shared_by_kernels(LLVMValueRef variable);

/* Whether it is in the learner's code, and not in a built-in. */
bool ir_has_source(LLVMValueRef instruction);

/* Declares a function for this call alone. */
LLVMValueRef ir_call_before(LLVMValueRef position, const char *name, LLVMTypeRef result,
                            LLVMValueRef *arguments, unsigned count);

LLVMValueRef ir_first_instruction(LLVMValueRef function);
LLVMValueRef ir_next_instruction(LLVMValueRef instruction); /* in its function; or NULL */
LLVMBasicBlockRef ir_block_before(LLVMBasicBlockRef block); /* a new one */

/* The instruction must be in no block. It keeps its name and its line. */
void ir_insert_before(LLVMValueRef position, LLVMValueRef instruction);

/* Moves what comes before it to a new block, which it returns. That ends in a jump to the old. */
LLVMBasicBlockRef ir_split_before(LLVMValueRef instruction);

/* Ends the builder's block with that sim_trap. */
void ir_build_trap(unsigned reason);

unsigned ir_argument_alignment(LLVMValueRef call, unsigned index);

/* Of an instruction or a constant expression; anything else has the opcode 0. */
LLVMOpcode ir_opcode(LLVMValueRef value);
bool ir_is_gep(LLVMValueRef value);

LLVMValueRef ir_strip_casts(LLVMValueRef pointer);
unsigned ir_attribute_kind(const char *name);
unsigned ir_metadata_kind(const char *name);
void ir_add_attribute(LLVMValueRef function, const char *name);

/* For `p[i].y = v`, clang loads the whole vector, changes it and stores it back. Given such a
 * store, this finds its load; else NULL. */
LLVMValueRef ir_load_of_part_store(LLVMValueRef store);
bool ir_is_load_of_part_store(LLVMValueRef load);

/* NULL unless `value` has exactly one use. It takes NULL. */
LLVMValueRef ir_only_user(LLVMValueRef value);

/* Calls `visit`, which may erase the instruction or add ones just before or after it. */
void ir_each_instruction(LLVMModuleRef module, void (*visit)(LLVMValueRef instruction));

/* Runs a pipeline in opt's syntax. Prints why it fails. */
bool ir_run_passes(LLVMModuleRef module, const char *pipeline);

/* Operand `index` of a metadata node, or NULL. Both take NULL. */
LLVMValueRef ir_metadata_operand(LLVMValueRef node, unsigned index);
void ir_metadata_string(LLVMValueRef string, char *out, size_t size);

/* The metadata of that kind on a function or global variable, or NULL. */
LLVMValueRef ir_global_metadata(LLVMValueRef global, const char *kind);

/* The source's name for a function, parameter, global or private variable. */
void ir_source_name(LLVMValueRef value, char *out, size_t size);

/* The size of what a pointer parameter points to; 1 if that is unknown. */
unsigned ir_pointee_size(LLVMValueRef function, unsigned index);

#endif
