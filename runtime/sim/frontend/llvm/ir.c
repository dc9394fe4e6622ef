#include "sim/frontend/llvm/ir.h"

#include <ctype.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"

/* Where debug-info nodes keep these among their operands. */
enum {
    VARIABLE_NAME = 1,
    FUNCTION_NAME = 2,
    FUNCTION_TYPE = 4,
    PARAMETER_TYPES = IR_BASE_TYPE,
};

LLVMContextRef ir_context(void)
{
    static LLVMContextRef context;
    return context ? context : (context = LLVMContextCreate());
}

LLVMBuilderRef ir_builder(void)
{
    static LLVMBuilderRef builder;
    return builder ? builder : (builder = LLVMCreateBuilderInContext(ir_context()));
}

LLVMBuilderRef ir_builder_before(LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(ir_builder(), instruction);
    return ir_builder();
}

LLVMTypeRef ir_integer_type(unsigned bits)
{
    return LLVMIntTypeInContext(ir_context(), bits);
}

const char *ir_name(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

const char *ir_callee(LLVMValueRef instruction)
{
    if (!LLVMIsACallInst(instruction))
        return "";
    LLVMValueRef callee = ir_strip_casts(LLVMGetCalledValue(instruction));
    return LLVMIsAFunction(callee) ? ir_name(callee) : "";
}

LLVMValueRef ir_function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

LLVMModuleRef ir_module_of(LLVMValueRef instruction)
{
    return LLVMGetGlobalParent(ir_function_of(instruction));
}

bool ir_is_cuda(LLVMModuleRef module)
{
    return kb_starts_with(LLVMGetTarget(module), "nvptx");
}

bool ir_is_shared_by_kernels(LLVMValueRef variable)
{
    return kb_starts_with(ir_name(variable), "_ZT") && LLVMGetInitializer(variable);
}

bool ir_has_source(LLVMValueRef instruction)
{
    return LLVMGetSubprogram(ir_function_of(instruction)) != NULL;
}

LLVMValueRef ir_call_before(LLVMValueRef position, const char *name, LLVMTypeRef result,
                            LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef *parameters = kb_alloc(count + 1, sizeof(LLVMTypeRef));
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, parameters, count, false);
    free((void *)parameters);
    LLVMValueRef function = LLVMAddFunction(ir_module_of(position), name, type);
    return LLVMBuildCall2(ir_builder_before(position), type, function, arguments, count, "");
}

LLVMValueRef ir_first_instruction(LLVMValueRef function)
{
    return LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
}

LLVMValueRef ir_next_instruction(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return next || !block ? next : LLVMGetFirstInstruction(block);
}

LLVMBasicBlockRef ir_block_before(LLVMBasicBlockRef block)
{
    return LLVMInsertBasicBlockInContext(ir_context(), block, "");
}

void ir_insert_before(LLVMValueRef position, LLVMValueRef instruction)
{
    char *name = kb_strdup(ir_name(instruction));
    LLVMBuilderRef builder = ir_builder_before(position);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMInsertIntoBuilderWithName(builder, instruction, name);
    free(name);
}

/* The head is what moves, since the C API cannot change the blocks that later phis name. */
LLVMBasicBlockRef ir_split_before(LLVMValueRef instruction)
{
    LLVMBasicBlockRef tail = LLVMGetInstructionParent(instruction), head = ir_block_before(tail);
    for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(tail)));) {
        LLVMValueRef jump = LLVMGetUser(use);
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(jump); i++)
            if (LLVMGetOperand(jump, i) == LLVMBasicBlockAsValue(tail))
                LLVMSetOperand(jump, i, LLVMBasicBlockAsValue(head));
    }
    LLVMPositionBuilderAtEnd(ir_builder_before(instruction), head);
    LLVMValueRef jump = LLVMBuildBr(ir_builder(), tail);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(tail)) != instruction;) {
        LLVMInstructionRemoveFromParent(first);
        ir_insert_before(jump, first);
    }
    return head;
}

void ir_build_trap(unsigned reason)
{
    LLVMValueRef argument = LLVMConstInt(ir_integer_type(32), reason, false);
    ir_call_before(LLVMBuildUnreachable(ir_builder()), "__kb_trap",
                   LLVMVoidTypeInContext(ir_context()), &argument, 1);
}

unsigned ir_argument_alignment(LLVMValueRef call, unsigned index)
{
    LLVMAttributeRef align =
        LLVMGetCallSiteEnumAttribute(call, index + 1, ir_attribute_kind("align"));
    return align ? (unsigned)LLVMGetEnumAttributeValue(align) : 1;
}

LLVMOpcode ir_opcode(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

bool ir_is_gep(LLVMValueRef value)
{
    return ir_opcode(value) == LLVMGetElementPtr;
}

LLVMValueRef ir_strip_casts(LLVMValueRef pointer)
{
    for (;;) {
        LLVMOpcode opcode = LLVMIsAConstantExpr(pointer) ? LLVMGetConstOpcode(pointer)
                                                         : LLVMGetInstructionOpcode(pointer);
        if (opcode != LLVMBitCast && opcode != LLVMAddrSpaceCast)
            return pointer;
        pointer = LLVMGetOperand(pointer, 0);
    }
}

unsigned ir_attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

unsigned ir_metadata_kind(const char *name)
{
    return LLVMGetMDKindIDInContext(ir_context(), name, (unsigned)strlen(name));
}

void ir_add_attribute(LLVMValueRef function, const char *name)
{
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(ir_context(), ir_attribute_kind(name), 0));
}

LLVMValueRef ir_load_of_part_store(LLVMValueRef store)
{
    LLVMValueRef change = LLVMGetOperand(store, 0);
    if (!LLVMIsAInsertElementInst(change) && !LLVMIsAShuffleVectorInst(change))
        return NULL;
    LLVMValueRef load = LLVMGetOperand(change, 0);
    bool is_part = LLVMIsALoadInst(load) && LLVMGetOperand(load, 0) == LLVMGetOperand(store, 1) &&
                   LLVMInstructionGetDebugLoc(load) == LLVMInstructionGetDebugLoc(store);
    return is_part ? load : NULL;
}

LLVMValueRef ir_only_user(LLVMValueRef value)
{
    LLVMUseRef use = value ? LLVMGetFirstUse(value) : NULL;
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

bool ir_is_load_of_part_store(LLVMValueRef load)
{
    LLVMValueRef store = ir_only_user(ir_only_user(load));
    return store && LLVMIsAStoreInst(store) && ir_load_of_part_store(store) == load;
}

void ir_each_instruction(LLVMModuleRef module, void (*visit)(LLVMValueRef instruction))
{
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
            for (LLVMValueRef i = LLVMGetFirstInstruction(b), next = NULL; i; i = next) {
                next = LLVMGetNextInstruction(i);
                visit(i);
            }
}

bool ir_run_passes(LLVMModuleRef module, const char *pipeline)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, pipeline, NULL, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error)
        return true;
    char *message = LLVMGetErrorMessage(error);
    fprintf(stderr, "LLVM refused our passes: %s\n", message);
    LLVMDisposeErrorMessage(message);
    return false;
}

LLVMValueRef ir_metadata_operand(LLVMValueRef node, unsigned index)
{
    if (!node || !LLVMIsAMDNode(node) || index >= LLVMGetMDNodeNumOperands(node))
        return NULL;
    LLVMValueRef *operands = kb_alloc(LLVMGetMDNodeNumOperands(node), sizeof(LLVMValueRef));
    LLVMGetMDNodeOperands(node, operands);
    LLVMValueRef operand = operands[index];
    free((void *)operands);
    return operand;
}

void ir_metadata_string(LLVMValueRef string, char *out, size_t size)
{
    unsigned length = 0;
    const char *text = string ? LLVMGetMDString(string, &length) : NULL;
    snprintf(out, size, "%.*s", (int)length, text ? text : "");
}

LLVMValueRef ir_global_metadata(LLVMValueRef global, const char *kind)
{
    size_t count = 0;
    LLVMValueRef found = NULL;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == ir_metadata_kind(kind))
            found =
                LLVMMetadataAsValue(ir_context(), LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

/* The last name in "_Z3addPf" or "_ZN2ns3addEPf", or else the symbol up to LLVM's suffixes. */
static void name_from_symbol(const char *symbol, char *out, size_t size)
{
    snprintf(out, size, "%.*s", (int)strcspn(symbol, "."), symbol);
    const char *next = kb_after(symbol, "_Z");
    if (!next)
        return;
    next += strspn(next, "NKL");
    while (isdigit((unsigned char)*next)) {
        char *name = NULL;
        size_t length = strtoul(next, &name, 10);
        length = strnlen(name, length);
        snprintf(out, size, "%.*s", (int)length, name);
        next = symbol[2] == 'N' ? name + length : "";
    }
}

void ir_source_name(LLVMValueRef value, char *out, size_t size)
{
    LLVMValueRef name = NULL;
    if (LLVMIsAFunction(value))
        name = ir_metadata_operand(ir_global_metadata(value, "dbg"), FUNCTION_NAME);
    else if (LLVMIsAGlobalVariable(value))
        name = ir_metadata_operand(ir_metadata_operand(ir_global_metadata(value, "dbg"), 0),
                                   VARIABLE_NAME);
    ir_metadata_string(name, out, size);
    if (out[0] == '\0')
        name_from_symbol(ir_name(value), out, size);
}

/* Typedefs and qualifiers have no size of their own. */
static LLVMValueRef sized_type(LLVMValueRef type)
{
    while (type && LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type)) == 0)
        type = ir_metadata_operand(type, IR_BASE_TYPE);
    return type;
}

unsigned ir_pointee_size(LLVMValueRef function, unsigned index)
{
    LLVMValueRef signature =
        ir_metadata_operand(ir_global_metadata(function, "dbg"), FUNCTION_TYPE);
    LLVMValueRef types = ir_metadata_operand(signature, PARAMETER_TYPES);
    LLVMValueRef pointer = sized_type(ir_metadata_operand(types, index + 1));
    LLVMValueRef pointee = sized_type(ir_metadata_operand(pointer, IR_BASE_TYPE));
    return pointee ? (unsigned)(LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(pointee)) / 8) : 1;
}
