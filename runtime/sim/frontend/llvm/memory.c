/* Addresses, loads, stores and atomics. */
#include "sim/frontend/llvm/lowering.h"

/* A pointer with its constant part set aside, for an access to add for free. */
typedef struct {
    vreg base;
    int64_t offset;
} address;

static address split_address(const lowering *l, vreg pointer)
{
    const sim_instruction *made = lower_definition(l, pointer);
    if (made && made->op == SIM_ADD && l->vregs[made->b].is_constant)
        return (address){made->a, (int64_t)l->vregs[made->b].value};
    return (address){pointer, 0};
}

static void add_index(lowering *l, address *at, LLVMValueRef operand, uint64_t scale)
{
    unsigned bits = lower_bits(l, LLVMTypeOf(operand));
    vreg index = lower_resize(l, lower_part(l, operand, 0), bits, 64, true);
    if (l->vregs[index].is_constant) {
        at->offset = (int64_t)((uint64_t)at->offset + l->vregs[index].value * scale);
        return;
    }
    sim_instruction step = {.op = SIM_INDEX, .bits = 64, .mode = 64, .a = at->base, .b = index};
    const sim_instruction *made = lower_definition(l, index);
    if (made && made->op == SIM_RESIZE && made->mode == 32 && (made->flags & SIM_SIGNED)) {
        step.b = made->a;
        step.mode = 32;
    }
    step.imm = (int64_t)scale;
    at->base = lower_compute(l, step, 64);
}

static void element_pointer(lowering *l)
{
    LLVMValueRef gep = l->instruction;
    if (lower_member_count(LLVMTypeOf(gep)) > 0)
        lower_unsupported(l, "a vector of pointers");
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    address at = split_address(l, lower_operand(l, 0, 0));

    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(gep); i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            size_t offset = 0;
            type = lower_member(l, type, LLVMConstIntGetZExtValue(index), &offset);
            at.offset = (int64_t)((uint64_t)at.offset + offset);
            continue;
        }
        if (i > 1)
            type = LLVMGetElementType(type);
        add_index(l, &at, index, LLVMABISizeOfType(l->layout, type));
    }
    if (at.offset != 0)
        at.base = lower_binary(l, SIM_ADD, 64, at.base, lower_constant(l, (uint64_t)at.offset, 64));
    lower_define(l, gep, 0, at.base);
}

static sim_instruction access_at(lowering *l, sim_op op, vreg pointer, unsigned bits,
                                 unsigned align)
{
    if (bits != 1 && bits != 8 && bits != 16 && bits != 32 && bits != 64)
        lower_unsupported(l, "a %u-bit access to memory", bits);
    address at = split_address(l, pointer);
    return (sim_instruction){.op = op,
                             .bits = (uint8_t)KB_MAX(bits, 8),
                             .count = 1,
                             .align = (uint8_t)KB_MIN(KB_MAX(align, 1), 16),
                             .a = at.base,
                             .imm = at.offset};
}

/* The part to store, or SIM_SKIP if the source never asked for it to be stored. */
static vreg stored_part(lowering *l, size_t i)
{
    LLVMValueRef value = LLVMGetOperand(l->instruction, 0);
    LLVMValueRef load = l->is_costed ? NULL : ir_load_of_part_store(l->instruction);
    vreg part = lower_part(l, value, i);
    bool is_filler = LLVMIsAShuffleVectorInst(value) && LLVMGetMaskValue(value, (unsigned)i) < 0;
    return is_filler || (load && lower_part(l, load, i) == part) ? SIM_SKIP : part;
}

/* A vector moves in one access, and a struct member by member. */
static void load_or_store(lowering *l, sim_op op)
{
    LLVMValueRef instruction = l->instruction;
    LLVMTypeRef type = LLVMTypeOf(op == SIM_LOAD ? instruction : LLVMGetOperand(instruction, 0));
    vreg pointer = lower_operand(l, op == SIM_LOAD ? 0 : 1, 0);
    lower_leaf leaves[LOWER_MAX_PARTS];
    size_t count = lower_leaves(l, type, leaves);
    size_t step = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? SIM_MAX_ELEMENTS : 1;
    if (!l->is_costed)
        lower_check_access(l, LLVMGetOperand(instruction, op == SIM_STORE),
                           lower_constant(l, LLVMStoreSizeOfType(l->layout, type), 64),
                           LLVMGetAlignment(instruction), op == SIM_STORE);

    for (size_t first = 0; first < count; first += step) {
        size_t aligned = LLVMGetAlignment(instruction) | leaves[first].offset;
        sim_instruction access =
            access_at(l, op, pointer, leaves[first].bits, (unsigned)(aligned & -aligned));
        access.imm = (int64_t)((uint64_t)access.imm + leaves[first].offset);
        access.count = (uint8_t)KB_MIN(step, count - first);
        access.list = (uint32_t)l->code->lists_count;
        access.flags = LLVMGetVolatile(instruction) ? SIM_VOLATILE : 0;
        if (op == SIM_LOAD && !l->is_costed && ir_is_load_of_part_store(instruction))
            access.flags |= SIM_FREE;
        for (size_t i = first; i < first + access.count; i++) {
            vreg part = op == SIM_LOAD ? lower_new(l, leaves[i].bits) : stored_part(l, i);
            lower_list(l, part);
            if (op == SIM_LOAD)
                lower_define(l, instruction, i, part);
        }
        lower_emit(l, access);
    }
}

static bool may_hold_padding(lowering *l, LLVMValueRef pointer)
{
    pointer = ir_strip_casts(pointer);
    if (LLVMIsAGetElementPtrInst(pointer))
        return lower_has_padding(l, LLVMGetGEPSourceElementType(pointer));
    return !LLVMIsAAllocaInst(pointer) || lower_has_padding(l, LLVMGetAllocatedType(pointer));
}

void lower_block_access(lowering *l, sim_op op)
{
    LLVMValueRef call = l->instruction;
    unsigned align = ir_argument_alignment(call, 0);
    if (op == SIM_COPY)
        align = KB_MIN(align, ir_argument_alignment(call, 1));

    sim_instruction access = access_at(l, op, lower_operand(l, 0, 0), 8, align);
    unsigned size_bits = lower_bits(l, LLVMTypeOf(LLVMGetOperand(call, 2)));
    access.b = lower_operand(l, 1, 0);
    access.c = lower_resize(l, lower_operand(l, 2, 0), size_bits, 64, false);
    if (op == SIM_COPY && may_hold_padding(l, LLVMGetOperand(call, 1)))
        access.flags = SIM_PADDED;
    if (op == SIM_COPY)
        lower_check_access(l, LLVMGetOperand(call, 1), access.c, align, false);
    lower_check_access(l, LLVMGetOperand(call, 0), access.c, align, true);
    lower_emit(l, access);
}

vreg lower_atomic(lowering *l, unsigned operation, unsigned bits, LLVMValueRef pointer, vreg b,
                  vreg c)
{
    if (bits != 16 && bits != 32 && bits != 64)
        lower_unsupported(l, "%u-bit atomics", bits);
    unsigned mode = operation & ~(unsigned)(KB_ATOMIC_IN_GROUP | KB_ATOMIC_IN_SYSTEM);
    lower_check_access(l, pointer, lower_constant(l, bits / 8, 64), bits / 8,
                       mode != KB_ATOMIC_LOAD);
    if (!LLVMIsALoadInst(l->instruction) && !LLVMIsAStoreInst(l->instruction))
        lower_check_atomic(l, pointer);
    sim_instruction atomic = access_at(l, SIM_ATOMIC, lower_part(l, pointer, 0), bits, bits / 8);
    atomic.mode = (uint8_t)mode;
    atomic.flags |= operation & KB_ATOMIC_IN_SYSTEM ? SIM_IN_SYSTEM : 0;
    atomic.flags |= operation & KB_ATOMIC_IN_GROUP ? SIM_IN_GROUP : 0;
    atomic.b = b;
    atomic.c = c;
    return lower_compute(l, atomic, bits);
}

static unsigned atomic_operation(lowering *l)
{
    switch (LLVMGetAtomicRMWBinOp(l->instruction)) {
#define OPERATION(theirs, ours)                                                                    \
    case LLVMAtomicRMWBinOp##theirs:                                                               \
        return KB_ATOMIC_##ours;
        OPERATION(Xchg, EXCHANGE)
        OPERATION(Add, ADD)
        OPERATION(Sub, SUB)
        OPERATION(And, AND)
        OPERATION(Or, OR)
        OPERATION(Xor, XOR)
        OPERATION(Max, SMAX)
        OPERATION(Min, SMIN)
        OPERATION(UMax, UMAX)
        OPERATION(UMin, UMIN)
        OPERATION(FAdd, FADD)
#undef OPERATION
    default:
        lower_unsupported(l, "this atomic operation");
    }
}

static void fence_if(lowering *l, bool needed)
{
    if (needed)
        lower_emit(l, (sim_instruction){.op = SIM_FENCE, .mode = KB_SCOPE_DEVICE});
}

/* An atomic with an ordering of its own is a relaxed one between fences. */
static void ordered_atomic(lowering *l, LLVMOpcode opcode)
{
    LLVMValueRef atomic = l->instruction;
    bool is_cas = opcode == LLVMAtomicCmpXchg, is_store = opcode == LLVMStore;
    LLVMAtomicOrdering order =
        is_cas ? LLVMGetCmpXchgSuccessOrdering(atomic) : LLVMGetOrdering(atomic);
    bool is_ordered = order > LLVMAtomicOrderingMonotonic;
    LLVMValueRef value = opcode == LLVMLoad ? atomic : LLVMGetOperand(atomic, is_store ? 0 : 1);
    unsigned bits = lower_bits(l, LLVMTypeOf(value));
    unsigned operation = is_cas               ? KB_ATOMIC_CAS
                         : is_store           ? KB_ATOMIC_EXCHANGE
                         : opcode == LLVMLoad ? KB_ATOMIC_LOAD
                                              : atomic_operation(l);
    vreg b = opcode == LLVMLoad ? 0 : lower_part(l, value, 0);
    vreg c = is_cas ? lower_operand(l, 2, 0) : 0;

    fence_if(l, is_ordered && order != LLVMAtomicOrderingAcquire);
    vreg old = lower_atomic(l, operation, bits, LLVMGetOperand(atomic, is_store), b, c);
    fence_if(l, is_ordered && order != LLVMAtomicOrderingRelease);
    if (!is_store)
        lower_define(l, atomic, 0, old);
    if (is_cas)
        lower_define(l, atomic, 1, lower_compare(l, SIM_EQUAL, false, bits, old, b));
}

bool lower_memory(lowering *l, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAlloca: {
        uint64_t pointer = sim_pointer(lower_variable(l, l->instruction) + 1, 0);
        lower_define(l, l->instruction, 0, lower_constant(l, pointer, 64));
        return true;
    }
    case LLVMGetElementPtr:
        element_pointer(l);
        return true;
    case LLVMLoad:
    case LLVMStore:
        if (LLVMGetOrdering(l->instruction) != LLVMAtomicOrderingNotAtomic)
            ordered_atomic(l, opcode);
        else
            load_or_store(l, opcode == LLVMLoad ? SIM_LOAD : SIM_STORE);
        return true;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        ordered_atomic(l, opcode);
        return true;
    case LLVMFence:
        fence_if(l, true);
        return true;
    default:
        return false;
    }
}
