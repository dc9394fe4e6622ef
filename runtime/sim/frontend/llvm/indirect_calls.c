/* A call through a pointer, virtual or not, becomes a choice among direct calls: one for each
 * function of that shape whose address is taken. */
#include <stdlib.h>

#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

// NOLINTBEGIN(bugprone-sizeof-expression): these arrays hold LLVM's handles, which are pointers

static bool is_address_taken(LLVMValueRef function)
{
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
        if (!call || LLVMGetOperandUse(call, (unsigned)LLVMGetNumOperands(call) - 1) != use)
            return true;
    }
    return false;
}

/* An override's `this` is a pointer to another class than its caller's. */
static bool is_alike(LLVMTypeRef a, LLVMTypeRef b)
{
    return a == b ||
           (LLVMGetTypeKind(a) == LLVMPointerTypeKind && LLVMGetTypeKind(b) == LLVMPointerTypeKind);
}

static bool may_be_called_by(LLVMValueRef function, LLVMValueRef call)
{
    unsigned count = LLVMGetNumArgOperands(call);
    if (LLVMIsDeclaration(function) || LLVMCountParams(function) != count ||
        !is_alike(LLVMGetReturnType(LLVMGlobalGetValueType(function)), LLVMTypeOf(call)))
        return false;
    for (unsigned i = 0; i < count; i++)
        if (!is_alike(LLVMTypeOf(LLVMGetParam(function, i)), LLVMTypeOf(LLVMGetOperand(call, i))))
            return false;
    return is_address_taken(function) && !lower_is_kernel(function);
}

static LLVMValueRef call_directly(LLVMValueRef function, LLVMValueRef call)
{
    LLVMBuilderRef builder = ir_builder();
    unsigned count = LLVMCountParams(function);
    LLVMValueRef *arguments = kb_alloc(count + 1, sizeof(LLVMValueRef));
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMBuildBitCast(builder, LLVMGetOperand(call, i),
                                        LLVMTypeOf(LLVMGetParam(function, i)), "");
    LLVMValueRef result =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
    free((void *)arguments);
    return LLVMBuildBitCast(builder, result, LLVMTypeOf(call), "");
}

static void make_direct(LLVMValueRef call)
{
    LLVMBasicBlockRef after = LLVMGetInstructionParent(call), test = ir_split_before(call);
    LLVMValueRef pointer = LLVMGetCalledValue(call), result = NULL;
    LLVMBuilderRef builder = ir_builder_before(call);
    if (LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind)
        result = LLVMBuildPhi(builder, LLVMTypeOf(call), "");
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(test));

    for (LLVMValueRef f = LLVMGetFirstFunction(ir_module_of(call)); f; f = LLVMGetNextFunction(f)) {
        if (!may_be_called_by(f, call))
            continue;
        LLVMBasicBlockRef chosen = ir_block_before(after), next = ir_block_before(after);
        LLVMPositionBuilderAtEnd(builder, test);
        LLVMValueRef address = LLVMConstPointerCast(f, LLVMTypeOf(pointer));
        LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, pointer, address, ""), chosen,
                        next);
        LLVMPositionBuilderAtEnd(builder, chosen);
        LLVMValueRef value = call_directly(f, call);
        LLVMBuildBr(builder, after);
        if (result)
            LLVMAddIncoming(result, &value, &chosen, 1);
        test = next;
    }
    LLVMPositionBuilderAtEnd(builder, test);
    ir_build_trap(SIM_TRAP_WILD_CALL);
    if (result)
        LLVMReplaceAllUsesWith(call, result);
    LLVMInstructionEraseFromParent(call);
}

static LLVMValueRef *found;
static size_t found_count;

static void note_indirect_call(LLVMValueRef instruction)
{
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    if (!callee || LLVMIsAFunction(callee) || LLVMIsAInlineAsm(callee))
        return;
    callee = ir_strip_casts(callee);
    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee))
        *KB_PUSH(found, found_count) = instruction;
}

bool lower_make_calls_direct(LLVMModuleRef module)
{
    found = NULL;
    found_count = 0;
    ir_each_instruction(module, note_indirect_call);
    for (size_t i = 0; i < found_count; i++)
        make_direct(found[i]);
    free((void *)found);
    return found_count > 0;
}

// NOLINTEND(bugprone-sizeof-expression)
