/* Emits the checks that only checked code has, from rule_marks.c's marks and from primitives. */
#include "sim/frontend/llvm/lowering.h"

enum { LOCAL_ADDRESS_SPACE = 3, WIDEST_ACCESS = 16, MAX_MERGES = 32 };

static bool is_mark(LLVMValueRef value, const char *name)
{
    return kb_starts_with(ir_callee(value), name);
}

/* Through casts, and the marks that give back their argument. */
static LLVMValueRef strip_marks(LLVMValueRef pointer)
{
    for (;; pointer = LLVMGetOperand(pointer, 0)) {
        pointer = ir_strip_casts(pointer);
        if (!is_mark(pointer, "kb.read") && !is_mark(pointer, "kb.parameter"))
            return pointer;
    }
}

/* The phis and selects that a search has passed. */
typedef struct {
    LLVMValueRef values[MAX_MERGES];
    size_t count;
} merges;

/* The variable, parameter, mark or loaded value that a pointer was computed from. It is `pointer`
 * itself where paths disagree, and NULL for one that only leads round a loop. */
static LLVMValueRef search_base(LLVMValueRef pointer, merges *seen)
{
    for (pointer = ir_strip_casts(pointer); ir_is_gep(pointer) || is_mark(pointer, "kb.read");)
        pointer = ir_strip_casts(LLVMGetOperand(pointer, 0));
    if ((!LLVMIsAPHINode(pointer) && !LLVMIsASelectInst(pointer)) || seen->count == MAX_MERGES)
        return pointer;
    for (size_t i = 0; i < seen->count; i++)
        if (seen->values[i] == pointer)
            return NULL;
    seen->values[seen->count++] = pointer;

    LLVMValueRef base = NULL;
    for (unsigned i = LLVMIsASelectInst(pointer) != NULL; i < (unsigned)LLVMGetNumOperands(pointer);
         i++) {
        LLVMValueRef found = search_base(LLVMGetOperand(pointer, i), seen);
        if (base && found && found != base)
            return pointer;
        base = found ? found : base;
    }
    return base;
}

static LLVMValueRef base_of(LLVMValueRef pointer)
{
    LLVMValueRef base = search_base(pointer, &(merges){0});
    return base ? base : pointer;
}

static LLVMValueRef object_of(LLVMValueRef pointer)
{
    for (pointer = base_of(pointer); is_mark(pointer, "kb.parameter");)
        pointer = base_of(LLVMGetOperand(pointer, 0));
    return pointer;
}

static bool is_whole_variable(LLVMValueRef pointer, LLVMTypeRef type)
{
    return (LLVMIsAAllocaInst(pointer) && LLVMGetAllocatedType(pointer) == type) ||
           (LLVMIsAGlobalVariable(pointer) && LLVMGlobalGetValueType(pointer) == type);
}

static void check_subscript(lowering *l, LLVMValueRef gep, vreg pointer, bool may_be_at_end)
{
    LLVMTypeRef array = LLVMGetGEPSourceElementType(gep);
    LLVMValueRef operand = LLVMGetOperand(gep, 2);
    if (is_whole_variable(strip_marks(LLVMGetOperand(gep, 0)), array)) /* the access checks that */
        return;
    sim_instruction check = {.op = SIM_SUBSCRIPT, .flags = SIM_FREE, .bits = 64, .a = pointer};
    check.mode = may_be_at_end;
    check.imm = LLVMGetArrayLength(array);
    check.b =
        lower_resize(l, lower_part(l, operand, 0), lower_bits(l, LLVMTypeOf(operand)), 64, true);
    const sim_instruction *made = lower_definition(l, check.b);
    if (made && made->op == SIM_RESIZE && made->mode == 32) {
        check.bits = 32;
        check.flags |= made->flags & SIM_SIGNED;
        check.b = made->a;
    }
    lower_emit(l, check);
}

/* A subscript is checked where its element is accessed, so `&row[n]` alone is no fault; nor is
 * stepping back from there. */
static void check_subscripts(lowering *l, LLVMValueRef pointer)
{
    vreg whole = lower_part(l, pointer, 0);
    bool has_moved = false;
    for (pointer = strip_marks(pointer); LLVMIsAGetElementPtrInst(pointer);
         pointer = strip_marks(LLVMGetOperand(pointer, 0))) {
        if (LLVMGetNumOperands(pointer) == 3 && is_mark(LLVMGetOperand(pointer, 2), "kb.subscript"))
            check_subscript(l, pointer, whole, has_moved);
        has_moved |= LLVMGetNumOperands(pointer) > 1 && !LLVMIsNull(LLVMGetOperand(pointer, 1));
    }
}

static void check_restrict(lowering *l, LLVMValueRef pointer, vreg size, bool writes)
{
    for (LLVMValueRef mark = base_of(pointer); is_mark(mark, "kb.parameter");
         mark = base_of(LLVMGetOperand(mark, 0))) {
        uint64_t known = kb_map_get(&l->variable_index, (uintptr_t)mark);
        if (!known) {
            known = 1 + lower_register_variable(l, kb_after(ir_callee(mark), "kb.parameter."));
            kb_map_put(&l->variable_index, (uintptr_t)mark, known);
        }
        uint64_t id = LLVMConstIntGetZExtValue(LLVMGetOperand(mark, 2));
        lower_emit(l, (sim_instruction){.op = SIM_REACH,
                                        .flags = SIM_FREE,
                                        .mode = (uint8_t)(2 * id + writes),
                                        .a = lower_part(l, pointer, 0),
                                        .b = lower_part(l, LLVMGetOperand(mark, 1), 0),
                                        .c = size,
                                        .imm = (int64_t)known - 1});
    }
}

void lower_check_access(lowering *l, LLVMValueRef pointer, vreg size, unsigned align, bool writes)
{
    if (l->is_costed)
        return;
    check_subscripts(l, pointer);
    check_restrict(l, pointer, size, writes);

    uint64_t width = KB_MIN(KB_MIN(align, WIDEST_ACCESS), l->vregs[size].value);
    if (width > l->info->widest_local_access &&
        LLVMGetPointerAddressSpace(LLVMTypeOf(object_of(pointer))) == LOCAL_ADDRESS_SPACE)
        l->info->widest_local_access = (uint32_t)width;
}

/* Code that tests or rounds an address finds out how its variable really lies. A difference of
 * two pointers tells it nothing. */
void lower_note_address_use(lowering *l, LLVMValueRef address)
{
    LLVMValueRef object = object_of(LLVMGetOperand(address, 0));
    LLVMValueRef user = ir_only_user(address);
    if (l->is_costed || !LLVMIsAGlobalVariable(object) || (user && ir_opcode(user) == LLVMSub))
        return;
    uint32_t index = lower_variable(l, object);
    l->code->variables[index].align = KB_MAX(l->code->variables[index].align, WIDEST_ACCESS);
}

static void require(lowering *l, sim_requirement why, vreg condition)
{
    if (!l->is_costed)
        lower_emit(
            l, (sim_instruction){.op = SIM_ASSUME, .flags = SIM_FREE, .mode = why, .a = condition});
}

void lower_check_atomic(lowering *l, LLVMValueRef pointer)
{
    if (LLVMIsAAllocaInst(object_of(pointer)))
        require(l, SIM_ATOMIC_IS_SHARED, 0);
}

/* __builtin_assume_aligned() gives the call more operands: a pointer, its alignment, and perhaps
 * an offset. */
static void assume(lowering *l)
{
    unsigned operands = (unsigned)LLVMGetNumOperands(l->instruction) - 1;
    require(l, SIM_ASSUMED, lower_operand(l, 0, 0));
    if (operands < 3)
        return;
    vreg address = lower_operand(l, 1, 0), alignment = lower_operand(l, 2, 0);
    if (operands > 3)
        address = lower_binary(l, SIM_SUB, 64, address, lower_operand(l, 3, 0));
    vreg rest = lower_binary(l, SIM_UREM, 64, address, alignment);
    require(l, SIM_ASSUMED_ALIGNED, lower_compare(l, SIM_EQUAL, false, 64, rest, 0));
}

/* Its arguments from `first` on are the instruction's sources, each 64 bits wide. */
static void emit_with_sources(lowering *l, sim_instruction in, unsigned first)
{
    in.flags = SIM_FREE;
    in.bits = 64;
    in.list = (uint32_t)l->code->lists_count;
    for (unsigned i = first; i < LLVMGetNumArgOperands(l->instruction); i++, in.count++)
        lower_list(l, lower_operand(l, i, 0));
    vreg result = l->is_costed ? 0 : lower_compute(l, in, 64);
    if (LLVMGetTypeKind(LLVMTypeOf(l->instruction)) != LLVMVoidTypeKind)
        lower_define(l, l->instruction, 0, result);
}

bool lower_rule_call(lowering *l, const char *name)
{
    if (kb_starts_with(name, "kb.subscript") || kb_starts_with(name, "kb.distance") ||
        kb_starts_with(name, "kb.parameter")) {
        lower_define(l, l->instruction, 0, lower_operand(l, 0, 0));
    } else if (kb_starts_with(name, "kb.scope")) {
        bool is_kernel = !LLVMIsNull(LLVMGetOperand(l->instruction, 0));
        emit_with_sources(l, (sim_instruction){.op = SIM_RESTRICT, .mode = is_kernel}, 1);
    } else if (kb_starts_with(name, "__kb_async_start")) {
        emit_with_sources(l, (sim_instruction){.op = SIM_ASYNC, .mode = SIM_ASYNC_START}, 0);
    } else if (kb_starts_with(name, "__kb_async_wait")) {
        emit_with_sources(l, (sim_instruction){.op = SIM_ASYNC, .mode = SIM_ASYNC_WAIT}, 0);
    } else if (strcmp(name, "llvm.assume") == 0 && !l->is_costed) {
        assume(l);
    } else if (kb_starts_with(name, "kb.broken")) {
        require(l, (sim_requirement)l->vregs[lower_operand(l, 0, 0)].value, 0);
    } else {
        return false;
    }
    return true;
}

void lower_check_return(lowering *l)
{
    for (LLVMValueRef f = LLVMGetFirstFunction(LLVMGetGlobalParent(l->function));
         f && !l->is_costed; f = LLVMGetNextFunction(f))
        if (kb_starts_with(ir_name(f), "__kb_async_start")) {
            lower_compute(
                l, (sim_instruction){.op = SIM_ASYNC, .flags = SIM_FREE, .mode = SIM_ASYNC_END},
                64);
            return;
        }
}
