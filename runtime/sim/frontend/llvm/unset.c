/* Keeps unset variables visible. Promotion to registers would turn `float f; if (c) f = 1;` into
 * 1, so each variable first gets a value that LLVM knows nothing about:
 *
 *   kb.unset.NAME()   a scalar or vector variable's garbage
 *   kb.read(value)    a read of such a variable, whose line a finding will name
 *   kb.forget(array)  an array or struct becomes garbage */
#include <llvm-c/DebugInfo.h>
#include <stdio.h>

#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

/* The variable, if this is clang's own store of a pattern into a fresh one. */
static LLVMValueRef freshly_declared(LLVMValueRef instruction)
{
    if (!LLVMGetMetadata(instruction, ir_metadata_kind("annotation")))
        return NULL;
    bool is_store = LLVMIsAStoreInst(instruction) != NULL;
    if (!is_store && !kb_starts_with(ir_callee(instruction), "llvm.mem"))
        return NULL;
    return LLVMIsAAllocaInst(ir_strip_casts(LLVMGetOperand(instruction, is_store ? 1 : 0)));
}

static LLVMValueRef call_before(LLVMValueRef position, const char *name, LLVMTypeRef result,
                                LLVMValueRef argument)
{
    return ir_call_before(position, name, result, &argument, argument != NULL);
}

static bool set_before_any_use(LLVMValueRef variable, LLVMValueRef declaration)
{
    for (LLVMValueRef i = LLVMGetNextInstruction(declaration); i; i = LLVMGetNextInstruction(i))
        for (int k = 0; k < LLVMGetNumOperands(i); k++)
            if (LLVMGetOperand(i, (unsigned)k) == variable)
                return LLVMIsAStoreInst(i) && k == 1;
    return false;
}

static void mark_reads(LLVMValueRef variable)
{
    for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef load = LLVMIsALoadInst(LLVMGetUser(use));
        if (!load || ir_is_load_of_part_store(load))
            continue;
        LLVMValueRef read =
            call_before(LLVMGetNextInstruction(load), "kb.read", LLVMTypeOf(load), load);
        LLVMInstructionSetDebugLoc(read, LLVMInstructionGetDebugLoc(load));
        LLVMReplaceAllUsesWith(load, read);
        LLVMSetOperand(read, 0, load);
    }
}

static void mark_unset(LLVMValueRef variable, LLVMValueRef position)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind || LLVMGetTypeKind(type) == LLVMStructTypeKind) {
        call_before(position, "kb.forget", LLVMVoidTypeInContext(ir_context()), variable);
        return;
    }
    char name[2 * SIM_NAME_SIZE];
    snprintf(name, sizeof name, "kb.unset.%s.", ir_name(variable));
    LLVMValueRef garbage = call_before(position, name, type, NULL);
    LLVMBuildStore(ir_builder_before(position), garbage, variable);
    mark_reads(variable);
}

static void mark_instruction(LLVMValueRef instruction)
{
    /* clang's slot for a function's result stays unset on a path that has no `return`. */
    if (LLVMIsAAllocaInst(instruction) && strcmp(ir_name(instruction), "retval") == 0 &&
        ir_has_source(instruction)) {
        LLVMValueRef position = instruction;
        while (LLVMIsAAllocaInst(position))
            position = LLVMGetNextInstruction(position);
        mark_unset(instruction, position);
    }
    LLVMValueRef variable = freshly_declared(instruction);
    if (variable && !set_before_any_use(variable, instruction))
        mark_unset(variable, instruction);
}

static void drop_mark(LLVMValueRef instruction)
{
    if (freshly_declared(instruction))
        LLVMInstructionEraseFromParent(instruction);
}

void lower_drop_unset_marks(LLVMModuleRef module)
{
    ir_each_instruction(module, drop_mark);
}

bool lower_for_checking(LLVMModuleRef module)
{
    ir_each_instruction(module, mark_instruction);
    lower_drop_unset_marks(module);
    lower_mark_rules(module);
    if (!lower_inline_everything(module, "mem2reg"))
        return false;
    lower_place_copy_queues(module, true);
    return true;
}
