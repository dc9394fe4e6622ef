/* The inline PTX that right answers use: reading a special register, and the block's barrier. Each
 * becomes a call of a primitive. Any other assembly stays, and its kernel is not checked. */
#include <ctype.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"
#include "sim/ir/primitives.h"

static LLVMValueRef number(unsigned value)
{
    return LLVMConstInt(ir_integer_type(32), value, false);
}

static LLVMValueRef call_primitive(LLVMValueRef before, const char *name, unsigned a, unsigned b)
{
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(before)));
    LLVMTypeRef word = ir_integer_type(32);
    LLVMTypeRef type = LLVMFunctionType(word, (LLVMTypeRef[]){word, word}, 2, false);
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function) {
        function = LLVMAddFunction(module, name, type);
        ir_add_attribute(function, "convergent");
    }
    return LLVMBuildCall2(ir_builder_before(before), type, function,
                          (LLVMValueRef[]){number(a), number(b)}, 2, "");
}

static LLVMValueRef id(LLVMValueRef before, unsigned what, unsigned dimension)
{
    return call_primitive(before, "__kb_id", what, dimension);
}

/* On a GPU %warpid is the warp's slot on its multiprocessor, which is this only for the first
 * block there. So neither it nor %smid is answered: a kernel that passed could fail there. */
static LLVMValueRef read_register(LLVMValueRef before, const char *name)
{
    static const char *const triples[] = {[KB_ID_THREAD] = "tid.",
                                          [KB_ID_GROUP] = "ctaid.",
                                          [KB_ID_THREADS] = "ntid.",
                                          [KB_ID_GROUPS] = "nctaid."};
    for (unsigned what = 0; what < KB_COUNT(triples); what++) {
        const char *axis = kb_after(name, triples[what]);
        if (axis && *axis >= 'x' && *axis <= 'z' && !axis[1])
            return id(before, what, (unsigned)(*axis - 'x'));
    }
    if (strcmp(name, "laneid") == 0)
        return id(before, KB_ID_LANE, 0);

    /* Each is (start << lane) - less, perhaps inverted. */
    static const struct {
        const char *name;
        unsigned start, less, inversion;
    } masks[] = {{"lanemask_eq", 1, 0, 0},
                 {"lanemask_lt", 1, 1, 0},
                 {"lanemask_le", 2, 1, 0},
                 {"lanemask_ge", 1, 1, ~0U},
                 {"lanemask_gt", 2, 1, ~0U}};
    for (size_t i = 0; i < KB_COUNT(masks); i++) {
        if (strcmp(name, masks[i].name) != 0)
            continue;
        LLVMValueRef lane = id(before, KB_ID_LANE, 0);
        LLVMValueRef bit = LLVMBuildShl(ir_builder(), number(masks[i].start), lane, "");
        LLVMValueRef below = LLVMBuildSub(ir_builder(), bit, number(masks[i].less), "");
        return LLVMBuildXor(ir_builder(), below, number(masks[i].inversion), "");
    }
    return NULL;
}

/* Without its spaces and its last semicolon. LLVM 14 shows the text only by printing the value. */
static char *text_of(LLVMValueRef assembly)
{
    char *printed = LLVMPrintValueToString(assembly);
    kb_text text = {0};
    for (const char *c = strchr(printed, '"') + 1; *c && *c != '"'; c++) {
        if (kb_starts_with(c, "\\0A") || kb_starts_with(c, "\\09"))
            c += 2;
        else if (!isspace((unsigned char)*c))
            kb_text_append(&text, c, 1);
    }
    LLVMDisposeMessage(printed);
    if (text.length > 0 && text.data[text.length - 1] == ';')
        text.data[text.length - 1] = '\0';
    return kb_text_take(&text);
}

static void replace_assembly(LLVMValueRef call)
{
    if (!LLVMIsACallInst(call) || !LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return;
    char *text = text_of(LLVMGetCalledValue(call));
    bool has_result = LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind;
    bool is_move = kb_starts_with(text, "mov.") && text[4] && strchr("usb", text[4]);
    const char *name = is_move ? kb_after(text + 5, "32$0,%") : NULL;
    LLVMValueRef value = NULL;
    if (name && LLVMTypeOf(call) == ir_integer_type(32) && (value = read_register(call, name)))
        LLVMReplaceAllUsesWith(call, value);
    else if (!has_result && (strcmp(text, "bar.sync0") == 0 || strcmp(text, "barrier.sync0") == 0))
        value = call_primitive(call, "__kb_barrier", KB_FENCE_LOCAL | KB_FENCE_GLOBAL, 0);
    if (value || (!has_result && !*text))
        LLVMInstructionEraseFromParent(call);
    free(text);
}

void lower_replace_assembly(LLVMModuleRef module)
{
    ir_each_instruction(module, replace_assembly);
}
