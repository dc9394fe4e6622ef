/* What the checked and the costed code both need done first. */
#include <stdio.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

/* LLVM makes names unique by appending digits and suffixes. A dot marks where the source's ends. */
static void name_variable(LLVMValueRef variable, LLVMValueRef description)
{
    char name[SIM_NAME_SIZE], dotted[SIM_NAME_SIZE + 1];
    ir_metadata_string(ir_metadata_operand(description, 1), name, sizeof name);
    if (variable && LLVMIsAAllocaInst(variable))
        LLVMSetValueName2(variable, dotted, (size_t)snprintf(dotted, sizeof dotted, "%s.", name));
}

static void prepare_instruction(LLVMValueRef instruction)
{
    const char *callee = ir_callee(instruction);
    if (strcmp(callee, "llvm.dbg.declare") == 0)
        name_variable(ir_metadata_operand(LLVMGetOperand(instruction, 0), 0),
                      LLVMGetOperand(instruction, 1));
#if LLVM_VERSION_MAJOR >= 22 /* which has records in place of those calls */
    for (LLVMDbgRecordRef r = LLVMGetFirstDbgRecord(instruction); r; r = LLVMGetNextDbgRecord(r))
        if (LLVMDbgRecordGetKind(r) == LLVMDbgRecordDeclare)
            name_variable(LLVMDbgVariableRecordGetValue(r, 0),
                          LLVMMetadataAsValue(ir_context(), LLVMDbgVariableRecordGetVariable(r)));
#endif
    if (kb_starts_with(callee, "llvm.dbg."))
        LLVMInstructionEraseFromParent(instruction);
    else if (LLVMIsACallInst(instruction))
        LLVMRemoveCallSiteEnumAttribute(instruction, LLVMAttributeFunctionIndex,
                                        ir_attribute_kind("noinline"));
}

static void ask_to_inline(LLVMValueRef function)
{
    static const char *const obstacles[] = {"noinline", "optnone", "sanitize_thread"};
    for (size_t i = 0; i < KB_COUNT(obstacles); i++)
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                       ir_attribute_kind(obstacles[i]));
    ir_add_attribute(function, "alwaysinline");
    LLVMSetLinkage(function, lower_is_kernel(function) ? LLVMExternalLinkage : LLVMInternalLinkage);
}

static uint64_t inlined_size(LLVMValueRef function, kb_map *sizes)
{
    uint64_t size = kb_map_get(sizes, (uintptr_t)function);
    if (size)
        return size;
    kb_map_put(sizes, (uintptr_t)function, ++size); /* which ends a recursion */
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i && size <= LOWER_MAX_INSTRUCTIONS;
             i = LLVMGetNextInstruction(i))
            size += *ir_callee(i) ? inlined_size(ir_strip_casts(LLVMGetCalledValue(i)), sizes) : 1;
    kb_map_put(sizes, (uintptr_t)function, size);
    return size;
}

bool lower_fits_inlined(LLVMModuleRef module)
{
    kb_map sizes = {0};
    bool fits = true;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f && fits; f = LLVMGetNextFunction(f))
        fits = inlined_size(f, &sizes) <= LOWER_MAX_INSTRUCTIONS;
    kb_map_free(&sizes);
    return fits;
}

static size_t count_definitions(LLVMModuleRef module)
{
    size_t count = 0;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        count += !LLVMIsDeclaration(f);
    return count;
}

/* Gives one of the recursive functions, which must not be inlined; or NULL. */
static LLVMValueRef choose_what_to_inline(LLVMModuleRef module)
{
    LLVMValueRef recursive = NULL;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f))
            continue;
        ask_to_inline(f);
        if (!lower_is_recursive(f))
            continue;
        LLVMRemoveEnumAttributeAtIndex(f, LLVMAttributeFunctionIndex,
                                       ir_attribute_kind("alwaysinline"));
        recursive = f;
    }
    return recursive;
}

/* A function that is passed as an argument is only called directly once its caller is inlined. */
static bool inline_direct_calls(LLVMModuleRef module)
{
    for (size_t before = 0; before != count_definitions(module);) {
        before = count_definitions(module);
        choose_what_to_inline(module);
        if (!ir_run_passes(module, "function(mem2reg),always-inline,function(mem2reg),globaldce"))
            return false;
    }
    return true;
}

/* OpenCL has neither recursion nor pointers to functions. What is left is refused at its call. */
bool lower_inline_everything(LLVMModuleRef module, const char *tidy)
{
    while (inline_direct_calls(module)) {
        if (!ir_is_cuda(module))
            return true;
        if (!lower_make_calls_direct(module)) {
            LLVMValueRef recursive = choose_what_to_inline(module);
            if (!recursive)
                return true;
            if (!ir_run_passes(module, tidy) || !lower_flatten_recursion(recursive))
                return false;
        }
        if (!lower_fits_inlined(module))
            return true;
    }
    return false;
}

void lower_prepare(LLVMModuleRef module)
{
#if LLVM_VERSION_MAJOR >= 19 && LLVM_VERSION_MAJOR < 21
    LLVMSetIsNewDbgInfoFormat(module, false); /* the C API cannot read the new one */
#endif
    ir_each_instruction(module, prepare_instruction);
    lower_align_as_written(module);
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        if (ir_is_shared_by_kernels(g)) /* so that both copies of the module keep it */
            LLVMSetLinkage(g, LLVMExternalLinkage);
}

void lower_keep_variables(LLVMModuleRef module)
{
    enum { GLOBAL_SPACE = 1, CONSTANT_SPACE = 4 };
    LLVMValueRef kernel =
        LLVMAddFunction(module, "kb_variables",
                        LLVMFunctionType(LLVMVoidTypeInContext(ir_context()), NULL, 0, false));
    LLVMBuilderRef builder = ir_builder();
    LLVMSetFunctionCallConv(kernel, LLVMPTXKernelCallConv);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(ir_context(), kernel, ""));
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g)) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(g));
        if ((space != GLOBAL_SPACE && space != CONSTANT_SPACE) || !LLVMIsExternallyInitialized(g) ||
            !LLVMGetInitializer(g) || LLVMIsNull(LLVMGetInitializer(g)))
            continue;
        LLVMValueRef start = LLVMConstPointerCast(g, LLVMPointerType(ir_integer_type(8), space));
        LLVMSetVolatile(LLVMBuildLoad2(builder, ir_integer_type(8), start, ""), true);
    }
    LLVMBuildRetVoid(builder);
}
