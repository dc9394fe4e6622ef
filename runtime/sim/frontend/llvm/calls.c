/* The calls left after inlining: primitives, work-item functions, printf and unset.c's marks. */
#include "sim/frontend/llvm/lowering.h"
#include "sim/frontend/llvm/stages.h"

static vreg argument(lowering *l, unsigned index)
{
    return lower_operand(l, index, 0);
}

static uint8_t constant_argument(lowering *l, unsigned index)
{
    vreg reg = argument(l, index);
    if (!l->vregs[reg].is_constant)
        lower_unsupported(l, "%s with a variable operation", ir_callee(l->instruction));
    return (uint8_t)l->vregs[reg].value;
}

static void give(lowering *l, vreg result)
{
    if (LLVMGetTypeKind(LLVMTypeOf(l->instruction)) != LLVMVoidTypeKind)
        lower_define(l, l->instruction, 0, result);
}

static vreg id(lowering *l, uint8_t what, vreg dimension)
{
    return lower_compute(
        l, (sim_instruction){.op = SIM_ID, .bits = 32, .mode = what, .a = dimension}, 32);
}

static vreg wide_id(lowering *l, uint8_t what)
{
    return lower_resize(l, id(l, what, argument(l, 0)), 32, 64, false);
}

static vreg barrier(lowering *l, vreg fences, vreg predicate)
{
    return lower_compute(l, (sim_instruction){.op = SIM_BARRIER, .a = fences, .b = predicate}, 32);
}

static vreg global_product(lowering *l, uint8_t factor)
{
    vreg groups = wide_id(l, factor);
    return lower_binary(l, SIM_MUL, 64, groups, wide_id(l, KB_ID_THREADS));
}

static bool work_item_function(lowering *l, const char *name)
{
    static const char *const simple[] = {
        [KB_ID_THREAD] = "_Z12get_local_idj",
        [KB_ID_GROUP] = "_Z12get_group_idj",
        [KB_ID_THREADS] = "_Z14get_local_sizej",
        [KB_ID_GROUPS] = "_Z14get_num_groupsj",
    };
    for (size_t what = 0; what < KB_COUNT(simple); what++)
        if (strcmp(name, simple[what]) == 0) {
            give(l, wide_id(l, (uint8_t)what));
            return true;
        }

    if (strcmp(name, "_Z13get_global_idj") == 0) {
        vreg first = global_product(l, KB_ID_GROUP);
        give(l, lower_binary(l, SIM_ADD, 64, first, wide_id(l, KB_ID_OFFSET_THREAD)));
    } else if (strcmp(name, "_Z15get_global_sizej") == 0) {
        give(l, global_product(l, KB_ID_GROUPS));
    } else if (strcmp(name, "_Z17get_global_offsetj") == 0) {
        give(l, wide_id(l, KB_ID_OFFSET));
    } else if (strcmp(name, "_Z12get_work_dimv") == 0) {
        give(l, id(l, KB_ID_DIMENSIONS, 0));
    } else if (strcmp(name, "_Z7barrierj") == 0) {
        barrier(l, argument(l, 0), 0);
    } else {
        return false;
    }
    return true;
}

static bool nvidia_intrinsic(lowering *l, const char *name)
{
    static const char *const registers[] = {
        [KB_ID_THREAD] = "llvm.nvvm.read.ptx.sreg.tid.",
        [KB_ID_GROUP] = "llvm.nvvm.read.ptx.sreg.ctaid.",
        [KB_ID_THREADS] = "llvm.nvvm.read.ptx.sreg.ntid.",
        [KB_ID_GROUPS] = "llvm.nvvm.read.ptx.sreg.nctaid.",
    };
    for (size_t what = 0; what < KB_COUNT(registers); what++)
        if (kb_starts_with(name, registers[what])) {
            uint64_t dimension = (uint64_t)(name[strlen(name) - 1] - 'x');
            give(l, id(l, (uint8_t)what, lower_constant(l, dimension, 32)));
            return true;
        }
    if (strcmp(name, "llvm.nvvm.barrier0") != 0 &&
        strcmp(name, "llvm.nvvm.barrier.cta.sync.aligned.all") != 0)
        return false;
    barrier(l, lower_constant(l, KB_FENCE_LOCAL | KB_FENCE_GLOBAL, 32), 0);
    return true;
}

static vreg warp_operation(lowering *l)
{
    sim_instruction warp = {.op = SIM_WARP, .bits = 32, .mode = constant_argument(l, 0)};
    vreg selector = argument(l, 3), width = argument(l, 4);
    warp.a = argument(l, 1);
    warp.b = argument(l, 2);

    size_t first = l->code->instructions_count;
    selector = lower_binary(l, SIM_AND, 32, selector, lower_constant(l, 0xFF, 32));
    width = lower_binary(l, SIM_SHL, 32, width, lower_constant(l, 8, 32));
    warp.c = lower_binary(l, SIM_OR, 32, selector, width);
    for (size_t i = first; i < l->code->instructions_count; i++)
        l->code->instructions[i].flags |= SIM_FREE;
    return lower_compute(l, warp, 32);
}

static vreg directed_arithmetic(lowering *l)
{
    unsigned bits = lower_bits(l, LLVMTypeOf(l->instruction));
    sim_instruction in = {.op = SIM_DIRECTED, .bits = (uint8_t)bits};
    in.imm = constant_argument(l, 0);
    in.mode = constant_argument(l, 1);
    in.a = argument(l, 2);
    in.b = argument(l, 3);
    in.c = argument(l, 4);
    return lower_compute(l, in, bits);
}

static bool primitive(lowering *l, const char *name)
{
    if (kb_starts_with(name, "__kb_id")) {
        give(l, id(l, constant_argument(l, 0), argument(l, 1)));
    } else if (kb_starts_with(name, "__kb_barrier")) {
        give(l, barrier(l, argument(l, 0), argument(l, 1)));
    } else if (kb_starts_with(name, "__kb_fence")) {
        lower_emit(l, (sim_instruction){.op = SIM_FENCE, .mode = constant_argument(l, 0)});
    } else if (kb_starts_with(name, "__kb_atomic")) {
        unsigned bits = lower_bits(l, LLVMTypeOf(l->instruction));
        give(l, lower_atomic(l, constant_argument(l, 1), bits, LLVMGetOperand(l->instruction, 0),
                             argument(l, 2), argument(l, 3)));
    } else if (kb_starts_with(name, "__kb_warp")) {
        give(l, warp_operation(l));
    } else if (kb_starts_with(name, "__kb_math")) {
        unsigned bits = lower_bits(l, LLVMTypeOf(l->instruction));
        give(l, lower_math(l, constant_argument(l, 0), bits, argument(l, 1), argument(l, 2)));
    } else if (kb_starts_with(name, "__kb_directed")) {
        give(l, directed_arithmetic(l));
    } else if (kb_starts_with(name, "__kb_clock")) {
        give(l, lower_compute(l, (sim_instruction){.op = SIM_CLOCK, .bits = 64}, 64));
    } else if (kb_starts_with(name, "__kb_trap")) {
        lower_emit(l, (sim_instruction){.op = SIM_TRAP, .mode = constant_argument(l, 0)});
    } else if (kb_starts_with(name, "__kb_assert_fail")) {
        lower_emit(l,
                   (sim_instruction){.op = SIM_TRAP, .mode = SIM_TRAP_ASSERT, .a = argument(l, 0)});
    } else {
        return false;
    }
    return true;
}

static sim_print_kind print_kind(lowering *l, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        type = LLVMGetElementType(type);
    if (LLVMGetTypeKind(type) == LLVMFloatTypeKind)
        return SIM_PRINT_FLOAT;
    if (LLVMGetTypeKind(type) == LLVMDoubleTypeKind)
        return SIM_PRINT_DOUBLE;
    return lower_bits(l, type) > 32 ? SIM_PRINT_64 : SIM_PRINT_32;
}

static void add_print_argument(lowering *l, sim_instruction *call, sim_print_kind kind, vreg value)
{
    if (call->count++ == UINT8_MAX)
        lower_unsupported(l, "a printf of over %d values", UINT8_MAX);
    lower_list(l, kind);
    lower_list(l, value);
}

/* The types in CUDA's block of arguments, for the format to be checked against. */
static void add_packed_kinds(lowering *l, sim_instruction *call)
{
    LLVMValueRef block = ir_strip_casts(LLVMGetOperand(l->instruction, 1));
    LLVMTypeRef type = LLVMIsAAllocaInst(block) ? LLVMGetAllocatedType(block) : NULL;
    for (size_t i = 0, offset = 0; type && i < lower_member_count(type); i++)
        add_print_argument(l, call, print_kind(l, lower_member(l, type, i, &offset)), 0);
}

static void print(lowering *l, bool is_packed)
{
    sim_instruction call = {.op = SIM_PRINTF, .a = argument(l, 0)};
    call.list = (uint32_t)l->code->lists_count;
    for (unsigned i = 1; i < LLVMGetNumArgOperands(l->instruction); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(l->instruction, i));
        for (size_t k = 0; k < lower_count(l, type); k++)
            add_print_argument(l, &call, is_packed ? SIM_PRINT_PACKED : print_kind(l, type),
                               lower_operand(l, i, k));
    }
    if (is_packed && !l->is_costed)
        add_packed_kinds(l, &call);
    lower_emit(l, call);
    give(l, 0);
}

static void unset_mark(lowering *l, const char *name)
{
    static const char unset[] = "kb.unset.";
    LLVMValueRef call = l->instruction;
    if (kb_starts_with(name, "kb.forget")) {
        uint32_t object = sim_pointer_object(l->vregs[argument(l, 0)].value);
        if (object != 0)
            lower_emit(l,
                       (sim_instruction){.op = SIM_FORGET, .flags = SIM_FREE, .imm = object - 1});
        return;
    }

    unsigned bits = lower_bits(l, LLVMTypeOf(call));
    sim_instruction mark = {.op = SIM_READ, .flags = SIM_FREE, .bits = bits > 32 ? 64 : 32};
    if (kb_starts_with(name, unset)) {
        mark.op = SIM_UNSET;
        mark.mode = (uint8_t)bits;
        mark.imm = lower_register_variable(l, name + strlen(unset));
    }
    for (size_t i = 0; i < lower_count(l, LLVMTypeOf(call)); i++) {
        mark.a = mark.op == SIM_READ ? lower_operand(l, 0, i) : 0;
        bool needed = mark.op == SIM_UNSET || l->vregs[mark.a].may_be_unset;
        vreg result = needed ? lower_compute(l, mark, bits) : mark.a;
        l->vregs[result].may_be_unset = mark.op == SIM_UNSET;
        lower_define(l, call, i, result);
    }
}

static _Noreturn void refuse_call(lowering *l)
{
    LLVMValueRef callee = ir_strip_casts(LLVMGetCalledValue(l->instruction));
    char name[100];
    if (LLVMIsAInlineAsm(callee))
        lower_unsupported(l, "%s", lower_assembly_lack(l->instruction).text);
    if (!LLVMIsAFunction(callee))
        lower_unsupported(l, "this call through a pointer");
    if (LLVMGetIntrinsicID(callee) != 0)
        lower_unsupported(l, "the intrinsic %s", ir_name(callee));
    if (kb_starts_with(ir_name(callee), "_Zn") || kb_starts_with(ir_name(callee), "_Zd"))
        lower_unsupported(l, "new and delete in a kernel");
    ir_source_name(callee, name, sizeof name);
    if (LLVMIsDeclaration(callee))
        lower_unsupported(l, "the function %s, which has no definition here", name);
    if (!ir_is_cuda(LLVMGetGlobalParent(callee)))
        lower_unsupported(l, "recursion, which OpenCL forbids, here through %s", name);
    lower_unsupported(l, "kernels this large once their calls are inlined");
}

void lower_call(lowering *l)
{
    const char *name = ir_callee(l->instruction);
    if (lower_rule_call(l, name))
        return;
    if (kb_starts_with(name, "kb."))
        unset_mark(l, name);
    else if (strcmp(name, "printf") == 0 || strcmp(name, "vprintf") == 0)
        print(l, name[0] == 'v');
    else if (!primitive(l, name) && !work_item_function(l, name) && !nvidia_intrinsic(l, name) &&
             !lower_intrinsic(l, name))
        refuse_call(l);
}
