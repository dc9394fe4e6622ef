/* Bytecode has no calls, so functions that call one another in a cycle become one loop with a
 * stack in private arrays:
 *
 *     for (;;) switch (state) { a function's start; the rest of a function, after a call; done }
 *
 * A call saves the values that it will need again and picks the next state. Each of the functions
 * is then only a way into that loop, and is inlined like any other. */
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <stdlib.h>

#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

// NOLINTBEGIN(bugprone-sizeof-expression): these arrays hold LLVM's handles, which are pointers

/* A GPU's frames are multiples of 16 bytes, with 8 for the way back. Ours hold unoptimised
 * temporaries too, so they have a limit of their own. */
enum { FRAME_STEP = 16, RETURN_ADDRESS = 8, MAX_FRAMES_SIZE = 16 << 10, DONE = 0 };

typedef struct {
    LLVMValueRef function;
    LLVMValueRef *arguments; /* the loop's variables that a call passes them in */
    LLVMValueRef result;     /* likewise; NULL if there is none */
    uint64_t array_bytes;
} member;

typedef struct {
    LLVMValueRef call;
    const member *callee;
    LLVMBasicBlockRef rest;
    LLVMValueRef *live; /* the slots that `rest` needs */
    size_t live_count;
    uint64_t frame_size; /* on a GPU, roughly */
} call_site;

typedef struct {
    member *members;
    size_t member_count;
    call_site *sites;
    size_t site_count;
    LLVMTargetDataRef layout;
    unsigned max_depth;

    LLVMValueRef loop, choice;
    LLVMValueRef state, depth, stack_used, return_states; /* variables */
    LLVMBasicBlockRef top;
} cycle;

#define EACH_INSTRUCTION(i, function)                                                              \
    for (LLVMValueRef i = ir_first_instruction(function), next_##i = NULL;                         \
         (i) && (next_##i = ir_next_instruction(i), true); (i) = next_##i)

static LLVMValueRef number(uint64_t value)
{
    return LLVMConstInt(ir_integer_type(32), value, false);
}

static bool is_void(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVoidTypeKind;
}

static LLVMTypeRef result_type(LLVMValueRef function)
{
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

/* ---- Finding cycles ---- */

static bool reaches(LLVMValueRef from, LLVMValueRef to, kb_map *seen)
{
    if (kb_map_get(seen, (uintptr_t)from))
        return false;
    kb_map_put(seen, (uintptr_t)from, 1);
    for (LLVMUseRef use = LLVMGetFirstUse(from); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
        if (call && LLVMGetCalledValue(call) == from &&
            (ir_function_of(call) == to || reaches(ir_function_of(call), to, seen)))
            return true;
    }
    return false;
}

/* Directly or not. */
static bool calls(LLVMValueRef caller, LLVMValueRef callee)
{
    kb_map seen = {0};
    bool found = !LLVMIsDeclaration(callee) && reaches(callee, caller, &seen);
    kb_map_free(&seen);
    return found;
}

bool lower_is_recursive(LLVMValueRef function)
{
    return calls(function, function);
}

static const member *callee_of(const cycle *c, LLVMValueRef instruction)
{
    for (size_t i = 0; LLVMIsACallInst(instruction) && i < c->member_count; i++)
        if (LLVMGetCalledValue(instruction) == c->members[i].function)
            return &c->members[i];
    return NULL;
}

/* ---- Putting every value that outlives a call in a slot ---- */

/* Gives each parameter one user, which reg2mem can put in a slot, and copies a struct that is
 * passed by value. */
static void take_parameters(const cycle *c, LLVMValueRef function)
{
    LLVMValueRef start = ir_first_instruction(function);
    while (LLVMIsAAllocaInst(start))
        start = LLVMGetNextInstruction(start);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMValueRef parameter = LLVMGetParam(function, i), copy = NULL;
        LLVMAttributeRef by_value =
            LLVMGetEnumAttributeAtIndex(function, i + 1, ir_attribute_kind("byval"));
        LLVMTypeRef type = by_value ? LLVMGetTypeAttributeValue(by_value) : NULL;
        if (type)
            copy = LLVMBuildAlloca(ir_builder_before(ir_first_instruction(function)), type,
                                   ir_name(parameter));
        LLVMValueRef taken = LLVMBuildFreeze(ir_builder_before(start), parameter, "");
        LLVMReplaceAllUsesWith(parameter, copy ? copy : taken);
        LLVMSetOperand(taken, 0, parameter);
        if (type)
            LLVMBuildMemCpy(ir_builder(), copy, 1, taken, 1,
                            number(LLVMABISizeOfType(c->layout, type)));
    }
}

/* A variable whose address goes nowhere. */
static bool is_slot(LLVMValueRef variable)
{
    for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsALoadInst(user) &&
            !(LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != variable))
            return false;
    }
    return true;
}

/* printf's block of values is used at once, and must keep its type. The stack of another cycle,
 * inlined here, is empty at each of this one's calls. */
static bool needs_a_copy_for_each_call(LLVMValueRef variable)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    const char *name = LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMGetStructName(type) : NULL;
    return !is_slot(variable) && !LLVMGetMetadata(variable, ir_metadata_kind("kb.stack")) &&
           !(name && kb_starts_with(name, "printf_args"));
}

/* `first_access` gives a block's first load or store of the slot. */
static bool is_live(LLVMBasicBlockRef block, const kb_map *first_access, kb_map *seen)
{
    if (kb_map_get(seen, (uintptr_t)block))
        return false;
    kb_map_put(seen, (uintptr_t)block, 1);
    uint64_t opcode = kb_map_get(first_access, (uintptr_t)block);
    if (opcode)
        return opcode == LLVMLoad;
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        if (is_live(LLVMGetSuccessor(end, i), first_access, seen))
            return true;
    return false;
}

static LLVMOpcode first_access_in(LLVMBasicBlockRef block, LLVMValueRef slot)
{
    LLVMValueRef i = LLVMGetFirstInstruction(block);
    while (!(LLVMIsALoadInst(i) && LLVMGetOperand(i, 0) == slot) &&
           !(LLVMIsAStoreInst(i) && LLVMGetOperand(i, 1) == slot))
        i = LLVMGetNextInstruction(i);
    return LLVMGetInstructionOpcode(i);
}

static void add_where_live(cycle *c, LLVMValueRef slot)
{
    kb_map first_access = {0};
    for (LLVMUseRef use = LLVMGetFirstUse(slot); use; use = LLVMGetNextUse(use)) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(LLVMGetUser(use));
        kb_map_put(&first_access, (uintptr_t)block, first_access_in(block, slot));
    }
    for (call_site *s = c->sites; s < c->sites + c->site_count; s++) {
        kb_map seen = {0};
        if (ir_function_of(s->call) == ir_function_of(slot) &&
            is_live(s->rest, &first_access, &seen)) {
            *KB_PUSH(s->live, s->live_count) = slot;
            s->frame_size += LLVMABISizeOfType(c->layout, LLVMGetAllocatedType(slot));
        }
        kb_map_free(&seen);
    }
    kb_map_free(&first_access);
}

/* Ends a block at each call. */
static void find_sites(cycle *c)
{
    c->site_count = 0;
    for (const member *m = c->members; m < c->members + c->member_count; m++)
        EACH_INSTRUCTION (i, m->function) {
            if (!callee_of(c, i))
                continue;
            *KB_PUSH(c->sites, c->site_count) = (call_site){.call = i,
                                                            .callee = callee_of(c, i),
                                                            .rest = LLVMGetInstructionParent(i),
                                                            .frame_size = RETURN_ADDRESS};
            ir_split_before(LLVMGetNextInstruction(i));
        }
}

static void measure_frames(cycle *c)
{
    uint64_t own_bytes = 1, least = UINT64_MAX;
    for (member *m = c->members; m < c->members + c->member_count; m++)
        EACH_INSTRUCTION (i, m->function) {
            if (!LLVMIsAAllocaInst(i))
                continue;
            LLVMTypeRef type = LLVMGetAllocatedType(i);
            if (is_slot(i))
                add_where_live(c, i);
            if (!needs_a_copy_for_each_call(i))
                continue;
            own_bytes += LLVMABISizeOfType(c->layout, type);
            if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
                m->array_bytes += LLVMABISizeOfType(c->layout, type);
        }
    for (call_site *s = c->sites; s < c->sites + c->site_count; s++) {
        s->frame_size += s->callee->array_bytes + FRAME_STEP - 1;
        s->frame_size -= s->frame_size % FRAME_STEP;
        least = KB_MIN(least, s->frame_size);
    }
    c->max_depth = (unsigned)KB_MIN(SIM_STACK_SIZE / least, MAX_FRAMES_SIZE / own_bytes);
}

/* ---- Building the loop ---- */

static LLVMValueRef add_variable(const cycle *c, LLVMTypeRef type, const char *name)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context());
    LLVMPositionBuilderBefore(builder, ir_first_instruction(c->loop));
    LLVMValueRef variable = LLVMBuildAlloca(builder, type, name);
    LLVMDisposeBuilder(builder);
    return variable;
}

static LLVMValueRef add_stack(const cycle *c, LLVMTypeRef type, const char *name)
{
    LLVMValueRef stack = add_variable(c, LLVMArrayType(type, c->max_depth + 1), name);
    LLVMMetadataRef empty = LLVMMDNodeInContext2(ir_context(), NULL, 0);
    LLVMSetMetadata(stack, ir_metadata_kind("kb.stack"), LLVMMetadataAsValue(ir_context(), empty));
    return stack;
}

static LLVMValueRef load(LLVMValueRef variable)
{
    return LLVMBuildLoad2(ir_builder(), LLVMGetAllocatedType(variable), variable, "");
}

static LLVMValueRef top_of(const cycle *c, LLVMValueRef stack)
{
    LLVMValueRef indices[] = {number(0), load(c->depth)};
    return LLVMBuildInBoundsGEP2(ir_builder(), LLVMGetAllocatedType(stack), stack, indices, 2, "");
}

static LLVMValueRef load_top(const cycle *c, LLVMValueRef stack)
{
    LLVMTypeRef type = LLVMGetElementType(LLVMGetAllocatedType(stack));
    return LLVMBuildLoad2(ir_builder(), type, top_of(c, stack), "");
}

static LLVMValueRef add_to(LLVMValueRef variable, uint64_t amount)
{
    LLVMValueRef sum = LLVMBuildAdd(ir_builder(), load(variable), number(amount), "");
    LLVMBuildStore(ir_builder(), sum, variable);
    return sum;
}

static void go_to(const cycle *c, LLVMValueRef state)
{
    LLVMBuildStore(ir_builder(), state, c->state);
    LLVMBuildBr(ir_builder(), c->top);
}

static LLVMValueRef start_state(const cycle *c, const member *m)
{
    return number(DONE + 1 + (size_t)(m - c->members));
}

/* Takes a state and every member's parameters, and gives a struct of every member's result. */
static void declare_loop(cycle *c)
{
    LLVMTypeRef *parameters = NULL, *results = NULL;
    size_t count = 0, result_count = 0;
    *KB_PUSH(parameters, count) = ir_integer_type(32);
    for (const member *m = c->members; m < c->members + c->member_count; m++) {
        for (unsigned i = 0; i < LLVMCountParams(m->function); i++)
            *KB_PUSH(parameters, count) = LLVMTypeOf(LLVMGetParam(m->function, i));
        LLVMTypeRef result = result_type(m->function);
        *KB_PUSH(results, result_count) = is_void(result) ? ir_integer_type(32) : result;
    }
    LLVMTypeRef all = LLVMStructTypeInContext(ir_context(), results, (unsigned)result_count, false);
    c->loop = LLVMAddFunction(LLVMGetGlobalParent(c->members->function), "kb_recursion",
                              LLVMFunctionType(all, parameters, (unsigned)count, false));
    free((void *)parameters);
    free((void *)results);
}

static LLVMValueRef variable_holding(const cycle *c, LLVMValueRef value)
{
    LLVMValueRef variable = add_variable(c, LLVMTypeOf(value), "");
    LLVMBuildStore(ir_builder(), value, variable);
    return variable;
}

static void start_loop(cycle *c)
{
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(ir_context(), c->loop, "");
    c->top = LLVMAppendBasicBlockInContext(ir_context(), c->loop, "");
    LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(ir_context(), c->loop, "");
    LLVMBuilderRef builder = ir_builder();
    LLVMPositionBuilderAtEnd(builder, entry);
    ir_builder_before(LLVMBuildBr(builder, c->top));
    LLVMSetCurrentDebugLocation2(builder, NULL);

    c->state = variable_holding(c, LLVMGetParam(c->loop, 0));
    c->depth = variable_holding(c, number(0));
    c->stack_used = variable_holding(c, number(0));
    c->return_states = add_stack(c, ir_integer_type(32), "stack");
    LLVMBuildStore(builder, number(DONE), top_of(c, c->return_states));
    unsigned parameter = 1;
    for (member *m = c->members; m < c->members + c->member_count; m++) {
        m->arguments = kb_alloc(LLVMCountParams(m->function) + 1, sizeof(LLVMValueRef));
        for (unsigned i = 0; i < LLVMCountParams(m->function); i++)
            m->arguments[i] = variable_holding(c, LLVMGetParam(c->loop, parameter++));
        if (!is_void(result_type(m->function)))
            m->result = add_variable(c, result_type(m->function), "");
    }

    LLVMPositionBuilderAtEnd(builder, c->top);
    c->choice = LLVMBuildSwitch(builder, load(c->state), done, 0);
    LLVMPositionBuilderAtEnd(builder, done);
    LLVMValueRef all = LLVMConstNull(result_type(c->loop));
    for (unsigned i = 0; i < c->member_count; i++)
        if (c->members[i].result)
            all = LLVMBuildInsertValue(builder, all, load(c->members[i].result), i, "");
    LLVMBuildRet(builder, all);
}

/* unset.c's mark is for a whole variable, so one frame of it is filled with an unset byte. */
static void forget_frame(const cycle *c, LLVMValueRef mark, LLVMValueRef stack)
{
    LLVMTypeRef type = LLVMGetElementType(LLVMGetAllocatedType(stack));
    char *name = kb_format("kb.unset.%s.", ir_name(stack));
    LLVMValueRef garbage = ir_call_before(mark, name, ir_integer_type(8), NULL, 0);
    LLVMBuildMemSet(ir_builder(), top_of(c, stack), garbage,
                    number(LLVMABISizeOfType(c->layout, type)),
                    LLVMABIAlignmentOfType(c->layout, type));
    LLVMInstructionEraseFromParent(mark);
    free(name);
}

static void move_variable(const cycle *c, LLVMValueRef variable)
{
    if (!needs_a_copy_for_each_call(variable)) {
        LLVMInstructionRemoveFromParent(variable);
        ir_insert_before(ir_first_instruction(c->loop), variable);
        return;
    }
    LLVMValueRef stack = add_stack(c, LLVMGetAllocatedType(variable), ir_name(variable));
    while (LLVMGetFirstUse(variable)) {
        LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(variable));
        if (kb_starts_with(ir_callee(user), "kb.forget")) {
            forget_frame(c, user, stack);
            continue;
        }
        ir_builder_before(user);
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++)
            if (LLVMGetOperand(user, i) == variable)
                LLVMSetOperand(user, i, top_of(c, stack));
    }
    LLVMInstructionEraseFromParent(variable);
}

static void replace_return(const cycle *c, const member *m, LLVMValueRef instruction)
{
    LLVMBuilderRef builder = ir_builder_before(instruction);
    if (m->result)
        LLVMBuildStore(builder, LLVMGetOperand(instruction, 0), m->result);
    go_to(c, load_top(c, c->return_states));
    LLVMInstructionEraseFromParent(instruction);
}

static void move_into_loop(const cycle *c, const member *m)
{
    for (unsigned i = 0; i < LLVMCountParams(m->function); i++) {
        LLVMValueRef taken = LLVMGetUser(LLVMGetFirstUse(LLVMGetParam(m->function, i)));
        ir_builder_before(taken);
        LLVMSetOperand(taken, 0, load(m->arguments[i]));
    }
    EACH_INSTRUCTION (i, m->function)
        if (LLVMIsAReturnInst(i))
            replace_return(c, m, i);
    LLVMAddCase(c->choice, start_state(c, m), LLVMGetEntryBasicBlock(m->function));
    LLVMValueRef *variables = NULL;
    size_t count = 0;
    EACH_INSTRUCTION (i, m->function)
        if (LLVMIsAAllocaInst(i))
            *KB_PUSH(variables, count) = i;
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(m->function));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(c->loop, block);
    }
    for (size_t i = 0; i < count; i++)
        move_variable(c, variables[i]);
    free((void *)variables);
}

/* Ends the builder's block, and goes on in a new one if the frame fits. */
static void check_room(const cycle *c, const call_site *s)
{
    LLVMBuilderRef builder = ir_builder();
    LLVMBasicBlockRef full = ir_block_before(s->rest), fits = ir_block_before(s->rest);
    LLVMValueRef used = add_to(c->stack_used, s->frame_size);
    LLVMValueRef too_large = LLVMBuildICmp(builder, LLVMIntUGT, used, number(SIM_STACK_SIZE), "");
    LLVMValueRef too_deep =
        LLVMBuildICmp(builder, LLVMIntUGE, load(c->depth), number(c->max_depth), "");
    LLVMBuildCondBr(builder, LLVMBuildOr(builder, too_large, too_deep, ""), full, fits);
    LLVMPositionBuilderAtEnd(builder, full);
    ir_build_trap(SIM_TRAP_TOO_DEEP);
    LLVMPositionBuilderAtEnd(builder, fits);
}

static void replace_call(const cycle *c, const call_site *s)
{
    LLVMValueRef state = number(DONE + 1 + c->member_count + (size_t)(s - c->sites));
    LLVMValueRef *stacks = kb_alloc(s->live_count + 1, sizeof(LLVMValueRef));
    LLVMInstructionEraseFromParent(LLVMGetNextInstruction(s->call));
    LLVMBuilderRef builder = ir_builder_before(s->call);
    LLVMPositionBuilderAtEnd(builder, LLVMGetInstructionParent(s->call));

    check_room(c, s);
    for (size_t i = 0; i < s->live_count; i++) {
        stacks[i] = add_stack(c, LLVMGetAllocatedType(s->live[i]), "stack");
        LLVMBuildStore(builder, load(s->live[i]), top_of(c, stacks[i]));
    }
    for (unsigned i = 0; i < LLVMGetNumArgOperands(s->call); i++)
        LLVMBuildStore(builder, LLVMGetOperand(s->call, i), s->callee->arguments[i]);
    add_to(c->depth, 1);
    LLVMBuildStore(builder, state, top_of(c, c->return_states));
    go_to(c, start_state(c, s->callee));

    LLVMBasicBlockRef back = ir_block_before(s->rest);
    LLVMAddCase(c->choice, state, back);
    LLVMPositionBuilderAtEnd(builder, back);
    add_to(c->depth, (uint32_t)-1);
    add_to(c->stack_used, (uint32_t)-s->frame_size);
    for (size_t i = 0; i < s->live_count; i++)
        LLVMBuildStore(builder, load_top(c, stacks[i]), s->live[i]);
    if (s->callee->result)
        LLVMReplaceAllUsesWith(s->call, load(s->callee->result));
    LLVMBuildBr(builder, s->rest);
    LLVMInstructionEraseFromParent(s->call);
    free((void *)stacks);
}

static void enter_loop(const cycle *c, const member *m)
{
    LLVMValueRef *arguments = NULL;
    size_t count = 0;
    *KB_PUSH(arguments, count) = start_state(c, m);
    for (const member *other = c->members; other < c->members + c->member_count; other++)
        for (unsigned i = 0; i < LLVMCountParams(other->function); i++) {
            LLVMValueRef parameter = LLVMGetParam(other->function, i);
            *KB_PUSH(arguments, count) =
                other == m ? parameter : LLVMConstNull(LLVMTypeOf(parameter));
        }

    LLVMBuilderRef builder = ir_builder();
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(ir_context(), m->function, ""));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMValueRef all = LLVMBuildCall2(builder, LLVMGlobalGetValueType(c->loop), c->loop, arguments,
                                      (unsigned)count, "");
    if (m->result)
        LLVMBuildRet(builder, LLVMBuildExtractValue(builder, all, (unsigned)(m - c->members), ""));
    else
        LLVMBuildRetVoid(builder);
    free((void *)arguments);
}

static bool flatten(cycle *c, LLVMModuleRef module)
{
    for (size_t i = 0; i < c->member_count; i++)
        take_parameters(c, c->members[i].function);
    find_sites(c);
    if (!ir_run_passes(module, "function(reg2mem)"))
        return false;
    find_sites(c); /* again, so that the result is stored in the rest */
    measure_frames(c);

    declare_loop(c);
    start_loop(c);
    for (size_t i = 0; i < c->member_count; i++)
        move_into_loop(c, &c->members[i]);
    for (size_t i = 0; i < c->site_count; i++) {
        replace_call(c, &c->sites[i]);
        free((void *)c->sites[i].live);
    }
    for (size_t i = 0; i < c->member_count; i++) {
        enter_loop(c, &c->members[i]);
        free((void *)c->members[i].arguments);
    }
    return true;
}

bool lower_flatten_recursion(LLVMValueRef function)
{
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    cycle c = {.layout = LLVMGetModuleDataLayout(module)};
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (calls(f, function) && calls(function, f))
            *KB_PUSH(c.members, c.member_count) = (member){.function = f};
    bool is_done = flatten(&c, module);
    free(c.members);
    free(c.sites);
    return is_done;
}

// NOLINTEND(bugprone-sizeof-expression)
