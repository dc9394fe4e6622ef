/* Turns each inline PTX statement into a function, to be inlined like any other. Its registers are
 * variables of 64 bits, and each instruction is a call of the function of that name in
 * lang/cuda/ptx.cu, where a pointer parameter is a result. A statement with anything else in it
 * stays, and its kernel is not checked. */
#include <ctype.h>
#include <stdlib.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/ptx_text.h"
#include "sim/frontend/llvm/stages.h"

#define LACK_ATTRIBUTE "kb-lacks"

enum { MAX_NAMES = 1024 };

typedef struct {
    kb_phrase name;
    LLVMValueRef variable;
    LLVMBasicBlockRef label;
} symbol;

typedef struct {
    LLVMModuleRef module;
    LLVMValueRef function;
    symbol *symbols; /* the statement's operands first, as $0, $1 and so on */
    size_t symbol_count;
} translation;

static LLVMModuleRef library;

static LLVMValueRef number(uint64_t value)
{
    return LLVMConstInt(ir_integer_type(64), value, false);
}

static LLVMBasicBlockRef add_block(const translation *t)
{
    return LLVMAppendBasicBlockInContext(ir_context(), t->function, "");
}

static LLVMTypeRef integer_like(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMIntegerTypeKind ? type
                                       : ir_integer_type(kind == LLVMFloatTypeKind ? 32 : 64);
}

static bool fits_register(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind || kind == LLVMPointerTypeKind ||
           (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64);
}

static LLVMValueRef bits_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return LLVMBuildPtrToInt(ir_builder(), value, ir_integer_type(64), "");
    value = LLVMBuildBitCast(ir_builder(), value, integer_like(type), "");
    return LLVMBuildZExtOrBitCast(ir_builder(), value, ir_integer_type(64), "");
}

static LLVMValueRef from_bits(LLVMValueRef bits, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return LLVMBuildIntToPtr(ir_builder(), bits, type, "");
    bits = LLVMBuildTruncOrBitCast(ir_builder(), bits, integer_like(type), "");
    return LLVMBuildBitCast(ir_builder(), bits, type, "");
}

static LLVMValueRef load(LLVMValueRef variable)
{
    return LLVMBuildLoad2(ir_builder(), ir_integer_type(64), variable, "");
}

/* unset.c takes a store with this annotation for the declaration of an unset variable. */
static LLVMValueRef add_variable(const translation *t)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(ir_builder());
    LLVMBuilderRef start =
        ir_builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(t->function)));
    LLVMValueRef variable = LLVMBuildAlloca(start, ir_integer_type(64), "a PTX register.");
    LLVMMetadataRef word = LLVMMDStringInContext2(ir_context(), "auto-init", strlen("auto-init"));
    LLVMSetMetadata(
        LLVMBuildStore(start, number(0), variable), ir_metadata_kind("annotation"),
        LLVMMetadataAsValue(ir_context(), LLVMMDNodeInContext2(ir_context(), &word, 1)));
    LLVMPositionBuilderAtEnd(ir_builder(), here);
    return variable;
}

static symbol *declare(translation *t, const char *name)
{
    symbol *s = KB_PUSH(t->symbols, t->symbol_count);
    s->name = kb_say("%s", name);
    return s;
}

static symbol *find(const translation *t, const char *name)
{
    for (size_t i = 0; i < t->symbol_count; i++)
        if (strcmp(t->symbols[i].name.text, name) == 0)
            return &t->symbols[i];
    return NULL;
}

static LLVMBasicBlockRef label_named(translation *t, const char *name)
{
    symbol *s = find(t, name) ? find(t, name) : declare(t, name);
    if (!s->label)
        s->label = add_block(t);
    return s->label;
}

/* Declared in the kernels' module; NULL if the library has none. */
static LLVMValueRef library_function(const translation *t, const char *name)
{
    kb_phrase full = kb_say("ptx.%s", name);
    LLVMValueRef defined = LLVMGetNamedFunction(library, full.text);
    LLVMValueRef declared = LLVMGetNamedFunction(t->module, full.text);
    if (defined && !declared)
        declared = LLVMAddFunction(t->module, full.text, LLVMGlobalGetValueType(defined));
    return declared;
}

static void call(LLVMValueRef function, LLVMValueRef *arguments)
{
    LLVMBuildCall2(ir_builder(), LLVMGlobalGetValueType(function), function, arguments,
                   LLVMCountParams(function), "");
}

/* NULL for an unknown name. */
static LLVMValueRef read_register(const translation *t, const char *name)
{
    const symbol *s = find(t, name);
    if (s)
        return s->variable ? load(s->variable) : NULL;
    LLVMValueRef special = name[0] == '%' ? library_function(t, name) : NULL;
    if (!special)
        return NULL;
    LLVMValueRef variable = add_variable(t);
    call(special, &variable);
    return load(variable);
}

static LLVMValueRef read_operand(const translation *t, const ptx_operand *operand, LLVMTypeRef type)
{
    bool is_real = integer_like(type) != type;
    if (!operand->name[0] && operand->is_real)
        return is_real ? LLVMConstReal(type, operand->real) : NULL;
    if (!operand->name[0])
        return is_real && !operand->is_bits ? NULL : from_bits(number(operand->number), type);
    LLVMValueRef bits = read_register(t, operand->name);
    if (bits && operand->is_negated)
        bits = LLVMBuildXor(ir_builder(), bits, number(1), "");
    if (bits && operand->offset_name[0]) {
        /* It is a constant of 32 bits, as by "n". */
        LLVMValueRef offset = read_register(t, operand->offset_name);
        if (!offset)
            return NULL;
        offset = from_bits(offset, ir_integer_type(32));
        offset = LLVMBuildSExt(ir_builder(), offset, ir_integer_type(64), "");
        bits = LLVMBuildAdd(ir_builder(), bits, offset, "");
    }
    if (bits && operand->number)
        bits = LLVMBuildAdd(ir_builder(), bits, number(operand->number), "");
    return bits ? from_bits(bits, type) : NULL;
}

static LLVMValueRef result_operand(const translation *t, const ptx_operand *operand)
{
    if (strcmp(operand->name, "_") == 0)
        return add_variable(t);
    const symbol *s = find(t, operand->name);
    return s ? s->variable : NULL;
}

static bool add_operation(translation *t, const ptx_statement *s)
{
    if (strcmp(s->name, "bra") == 0 && s->operand_count == 1) {
        LLVMBuildBr(ir_builder(), label_named(t, s->operands[0].name));
        LLVMPositionBuilderAtEnd(ir_builder(), add_block(t));
        return true;
    }
    LLVMValueRef function = library_function(t, s->name), arguments[PTX_MAX_OPERANDS];
    if (!function || LLVMCountParams(function) != s->operand_count)
        return false;
    for (unsigned i = 0; i < s->operand_count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, i));
        arguments[i] = LLVMGetTypeKind(type) == LLVMPointerTypeKind
                           ? result_operand(t, &s->operands[i])
                           : read_operand(t, &s->operands[i], type);
        if (!arguments[i])
            return false;
    }
    call(function, arguments);
    return true;
}

static void continue_at(LLVMBasicBlockRef block)
{
    LLVMBuildBr(ir_builder(), block);
    LLVMPositionBuilderAtEnd(ir_builder(), block);
}

static bool add_instruction(translation *t, const ptx_statement *s)
{
    if (!s->guard.name[0])
        return add_operation(t, s);
    LLVMValueRef holds = read_operand(t, &s->guard, ir_integer_type(1));
    if (!holds)
        return false;
    LLVMBasicBlockRef taken = add_block(t), after = add_block(t);
    LLVMBuildCondBr(ir_builder(), holds, taken, after);
    LLVMPositionBuilderAtEnd(ir_builder(), taken);
    bool is_known = add_operation(t, s);
    continue_at(after);
    return is_known;
}

/* A name may be declared only once, since scopes are not kept apart. `r<2>` declares r0 and r1. */
static bool add_registers(translation *t, const ptx_statement *s)
{
    for (const ptx_operand *o = s->operands; o < s->operands + s->operand_count; o++)
        for (uint64_t i = 0; i < KB_MAX(o->number, 1); i++) {
            kb_phrase name = o->number ? kb_say("%s%d", o->name, (int)i) : kb_say("%s", o->name);
            if (find(t, name.text) || t->symbol_count > MAX_NAMES)
                return false;
            declare(t, name.text)->variable = add_variable(t);
        }
    return true;
}

static bool add_statement(translation *t, const ptx_statement *s)
{
    if (s->kind == PTX_REGISTERS)
        return add_registers(t, s);
    if (s->kind != PTX_LABEL)
        return s->kind == PTX_INSTRUCTION && add_instruction(t, s);
    LLVMBasicBlockRef label = label_named(t, s->name);
    if (LLVMGetFirstInstruction(label) || label == LLVMGetInsertBlock(ir_builder()))
        return false;
    continue_at(label);
    return true;
}

static unsigned count_results(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMStructTypeKind ? LLVMCountStructElementTypes(type)
                                      : kind != LLVMVoidTypeKind;
}

static LLVMTypeRef result_type(LLVMTypeRef all, unsigned index)
{
    return count_results(all) > 1 ? LLVMStructGetTypeAtIndex(all, index) : all;
}

/* There is a constraint for each result, and then for each input: "=r,=f,l,0,~{memory}". A number
 * makes that input the first value of a result. */
static bool add_operands(translation *t, const char *constraints, LLVMTypeRef results)
{
    unsigned result_count = count_results(results);
    for (unsigned i = 0; i < result_count + LLVMCountParams(t->function); i++) {
        LLVMValueRef input = i < result_count ? NULL : LLVMGetParam(t->function, i - result_count);
        size_t length = strcspn(constraints, ",");
        unsigned long target = isdigit(*constraints) ? strtoul(constraints, NULL, 10) : i;
        if (memchr(constraints, '*', length) || target > i ||
            !fits_register(input ? LLVMTypeOf(input) : result_type(results, i)))
            return false;
        LLVMValueRef variable = target < i ? t->symbols[target].variable : add_variable(t);
        declare(t, kb_say("$%u", i).text)->variable = variable;
        if (input)
            LLVMBuildStore(ir_builder(), bits_of(input), variable);
        constraints += length + (constraints[length] == ',');
    }
    return true;
}

/* False if a label was used and never placed. */
static bool add_return(const translation *t, LLVMTypeRef results)
{
    unsigned count = count_results(results);
    LLVMValueRef all = count > 1 ? LLVMGetUndef(results) : NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef value = from_bits(load(t->symbols[i].variable), result_type(results, i));
        all = count > 1 ? LLVMBuildInsertValue(ir_builder(), all, value, i, "") : value;
    }
    if (all)
        LLVMBuildRet(ir_builder(), all);
    else
        LLVMBuildRetVoid(ir_builder());
    for (size_t i = 0; i < t->symbol_count; i++)
        if (t->symbols[i].label && !LLVMGetBasicBlockTerminator(t->symbols[i].label))
            return false;
    return true;
}

/* The next string in printed IR, which is how LLVM 14 shows an assembly's text; malloc'd. */
static char *next_string(const char **printed)
{
    kb_text text = {0};
    const char *c = strchr(*printed, '"') + 1;
    for (; *c != '"'; c++) {
        char byte = *c;
        if (byte == '\\' && *++c != '\\') {
            byte = (char)strtol((char[]){c[0], c[1], '\0'}, NULL, 16);
            c++;
        }
        kb_text_append(&text, &byte, 1);
    }
    *printed = c + 1;
    return kb_text_take(&text);
}

/* `last` is the statement at which it failed. */
static bool translate(translation *t, LLVMValueRef assembly, ptx_statement *last)
{
    LLVMTypeRef results = LLVMGetReturnType(LLVMGlobalGetValueType(t->function));
    char *printed = LLVMPrintValueToString(assembly);
    const char *rest = printed;
    char *text = next_string(&rest), *constraints = next_string(&rest);

    LLVMPositionBuilderAtEnd(ir_builder(), add_block(t));
    LLVMSetCurrentDebugLocation2(ir_builder(), NULL);
    continue_at(add_block(t));
    bool is_known = add_operands(t, constraints, results);
    for (rest = text; is_known && ptx_read_statement(&rest, last);)
        is_known = add_statement(t, last);
    is_known = is_known && add_return(t, results);

    free(constraints);
    free(text);
    LLVMDisposeMessage(printed);
    return is_known;
}

static void replace_assembly(LLVMValueRef instruction)
{
    if (!LLVMIsACallInst(instruction) || !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
        return;
    translation t = {.module = ir_module_of(instruction)};
    library = library ? library : lower_load_library("ptx");
    if (!library)
        return;
    t.function = LLVMAddFunction(t.module, "kb_assembly", LLVMGetCalledFunctionType(instruction));
    ptx_statement last = {0};
    if (translate(&t, LLVMGetCalledValue(instruction), &last)) {
        LLVMSetOperand(instruction, LLVMGetNumArgOperands(instruction), t.function);
    } else {
        LLVMDeleteFunction(t.function);
        LLVMAddCallSiteAttribute(instruction, LLVMAttributeFunctionIndex,
                                 LLVMCreateStringAttribute(ir_context(), LACK_ATTRIBUTE,
                                                           strlen(LACK_ATTRIBUTE), last.shown,
                                                           (unsigned)strlen(last.shown)));
    }
    free(t.symbols);
}

bool lower_replace_assembly(LLVMModuleRef module)
{
    ir_each_instruction(module, replace_assembly);
    return !library || lower_link_library(module, library);
}

kb_phrase lower_assembly_lack(LLVMValueRef instruction)
{
    LLVMAttributeRef lack = LLVMGetCallSiteStringAttribute(instruction, LLVMAttributeFunctionIndex,
                                                           LACK_ATTRIBUTE, strlen(LACK_ATTRIBUTE));
    unsigned length = 0;
    const char *text = lack ? LLVMGetStringAttributeValue(lack, &length) : "";
    return length ? kb_say("the inline assembly `%.*s`", (int)length, text)
                  : kb_say("this inline assembly");
}
