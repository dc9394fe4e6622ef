/* Optimises the costed code. The passes are few and listed one by one, rather than asked for as
 * -O2, so that the counts change little from one LLVM to the next. What else a GPU's compiler does
 * is applied later, as discounts: see cost/savings.c. */
#include <llvm-c/Support.h>
#include <stdio.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

enum { LOCAL_ADDRESS_SPACE = 3, WIDEST_LOAD = 16 };

#if LLVM_VERSION_MAJOR < 18
#define COMBINE "instcombine"
#else
#define COMBINE "instcombine<no-verify-fixpoint>"
#endif

/* Loops of a known, small length are unrolled whole, so that private arrays become registers. */
static const char *const stages[] = {
    "function(sroa,early-cse,simplifycfg)",
    "function(" COMBINE ",simplifycfg,loop-mssa(loop-rotate,licm),simplifycfg,"
    "loop-unroll<O2;no-peeling;no-upperbound;full-unroll-max=32>,sroa,early-cse)",
    "function(correlated-propagation," COMBINE ",simplifycfg,gvn,dse,loop-mssa(licm)," COMBINE
    ",simplifycfg,adce,alignment-from-assumptions)",
};

static const char opaque_prefix[] = "__kb_opaque";
static const char *const options[] = {"kb-lower", "-unroll-threshold=2000"};

static bool is_pure(const char *name)
{
    bool is_work_item_function = kb_starts_with(name, "_Z") && strstr(name, "get_");
    return strcmp(name, "__kb_id") == 0 || kb_starts_with(name, "__kb_math") ||
           is_work_item_function;
}

/* clang marks every call as convergent, so LLVM may not move or merge even a pure one. */
static void let_pure_call_move(LLVMValueRef instruction)
{
    if (!is_pure(ir_callee(instruction)))
        return;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    unsigned convergent = ir_attribute_kind("convergent");
    LLVMRemoveCallSiteEnumAttribute(instruction, LLVMAttributeFunctionIndex, convergent);
    LLVMRemoveEnumAttributeAtIndex(callee, LLVMAttributeFunctionIndex, convergent);
    ir_add_attribute(callee, "nounwind");
    ir_add_attribute(callee, "willreturn");
    if (!kb_starts_with(ir_name(callee), "__kb_math"))
        ir_add_attribute(callee, "speculatable");
}

static void replace(LLVMValueRef instruction, LLVMValueRef value)
{
    LLVMReplaceAllUsesWith(instruction, value);
    LLVMInstructionEraseFromParent(instruction);
}

static void drop_async_check(LLVMValueRef instruction)
{
    if (kb_starts_with(ir_callee(instruction), "__kb_async_start"))
        replace(instruction, LLVMGetOperand(instruction, 0));
    else if (kb_starts_with(ir_callee(instruction), "__kb_async_wait"))
        LLVMInstructionEraseFromParent(instruction);
}

/* Newer LLVMs prove that a doubling stride is a power of two, and drop the division in
 * `t % (2 * stride)`. NVIDIA's compiler keeps it, so a variable divisor goes behind a call. */
static void hide_divisor(LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode != LLVMUDiv && opcode != LLVMSDiv && opcode != LLVMURem && opcode != LLVMSRem)
        return;
    LLVMValueRef divisor = LLVMGetOperand(instruction, 1);
    LLVMTypeRef type = LLVMTypeOf(divisor);
    if (LLVMIsConstant(divisor) || LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return;
    char name[32];
    snprintf(name, sizeof name, "%s%u", opaque_prefix, LLVMGetIntTypeWidth(type));
    LLVMModuleRef module = ir_module_of(instruction);
    LLVMTypeRef signature = LLVMFunctionType(type, &type, 1, false);
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function) {
        function = LLVMAddFunction(module, name, signature);
        ir_add_attribute(function,
                         LLVM_VERSION_MAJOR < 16 ? "readnone" : "memory"); /* memory(none) */
        ir_add_attribute(function, "nounwind");
        ir_add_attribute(function, "willreturn");
    }
    LLVMSetOperand(
        instruction, 1,
        LLVMBuildCall2(ir_builder_before(instruction), signature, function, &divisor, 1, ""));
}

/* Shows the divisors again. It also writes an `or` that cannot carry as the sum that it was. */
static void restore(LLVMValueRef instruction)
{
    if (kb_starts_with(ir_callee(instruction), opaque_prefix))
        replace(instruction, LLVMGetOperand(instruction, 0));
#if LLVM_VERSION_MAJOR >= 18
    else if (LLVMGetInstructionOpcode(instruction) == LLVMOr && LLVMGetIsDisjoint(instruction))
        replace(instruction,
                LLVMBuildNSWAdd(ir_builder_before(instruction), LLVMGetOperand(instruction, 0),
                                LLVMGetOperand(instruction, 1), ""));
#endif
}

static void prepare_local_variable(LLVMValueRef variable)
{
    /* LLVM 14 moves loads of an internal variable across a barrier, which cannot see it. */
    LLVMSetLinkage(variable, LLVMExternalLinkage);
    /* NVIDIA's CUDA compiler aligns them for wide loads by itself; its OpenCL compiler does not. */
    if (ir_is_cuda(LLVMGetGlobalParent(variable)) && LLVMGetAlignment(variable) < WIDEST_LOAD)
        LLVMSetAlignment(variable, WIDEST_LOAD);
}

bool lower_for_costing(LLVMModuleRef module)
{
    LLVMParseCommandLineOptions(KB_COUNT(options), options, NULL);
    lower_drop_unset_marks(module);

    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(g)) == LOCAL_ADDRESS_SPACE)
            prepare_local_variable(g);
    if (!lower_inline_everything(module, "sroa"))
        return false;
    lower_place_copy_queues(module, false);
    ir_each_instruction(module, drop_async_check);
    ir_each_instruction(module, let_pure_call_move);
    for (size_t i = 0; i < KB_COUNT(stages); i++) {
        ir_each_instruction(module, hide_divisor);
        if (!ir_run_passes(module, stages[i]))
            return false;
        ir_each_instruction(module, restore);
    }
    return true;
}
