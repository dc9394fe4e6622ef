/* Walks a kernel's blocks, and keeps track of the place in the source. */
#include <llvm-c/DebugInfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/frontend/llvm/lowering.h"
#include "sim/frontend/llvm/stages.h"

void lower_unsupported(lowering *l, const char *format, ...)
{
    const sim_site *site = &l->code->sites[l->site];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(l->info->unsupported, sizeof l->info->unsupported, format, arguments);
    va_end(arguments);
    snprintf(l->info->unsupported_file, sizeof l->info->unsupported_file, "%s",
             l->code->data + site->file);
    l->info->unsupported_line = site->line;
    longjmp(l->give_up, 1);
}

static uint32_t file_of(lowering *l, LLVMValueRef value)
{
    unsigned length = 0;
    const char *name = LLVMGetDebugLocFilename(value, &length);
    uint64_t known = kb_map_get(&l->file_offset, (uintptr_t)name);
    if (known)
        return (uint32_t)known - 1;
    uint32_t offset = lower_data(l, name, length);
    lower_data(l, "", 1);
    kb_map_put(&l->file_offset, (uintptr_t)name, offset + 1);
    return offset;
}

static uint32_t loop_line(const lowering *l)
{
    int loop = l->blocks ? l->blocks[l->block].loop : -1;
    if (loop < 0)
        return 0;
    /* The jump into a loop carries the line of its `for`, `while` or `do`. */
    const lower_block *before = &l->blocks[l->blocks[loop].predecessors[0]];
    return KB_MAX(LLVMGetDebugLocLine(LLVMGetBasicBlockTerminator(before->block)), 1);
}

/* An instruction without a line of its own stays at the last site. */
static void move_to_site(lowering *l, LLVMValueRef value)
{
    sim_site site = {.line = LLVMGetDebugLocLine(value)};
    if (site.line == 0 && l->code->sites_count > 0)
        return;
    site.file = file_of(l, value);
    site.column = LLVMIsAInstruction(value) ? LLVMGetDebugLocColumn(value) : 0;

    /* Checked code tells apart the copies of an inlined helper, as races are between copies. */
    uint64_t key = (uint64_t)site.file << 40 ^ (uint64_t)site.line << 16 ^ site.column;
    if (!l->is_costed && LLVMIsAInstruction(value))
        key = (uintptr_t)LLVMInstructionGetDebugLoc(value);
    if (!kb_map_get(&l->site_index, key)) {
        if (l->code->sites_count > UINT16_MAX)
            lower_unsupported(l, "a kernel of over %d expressions", UINT16_MAX);
        *KB_PUSH(l->code->sites, l->code->sites_count) = site;
        kb_map_put(&l->site_index, key, l->code->sites_count);
    }
    l->site = (uint16_t)(kb_map_get(&l->site_index, key) - 1);

    /* The jump into a loop may share its site with the loop's test. */
    if (l->code->sites[l->site].loop_line == 0)
        l->code->sites[l->site].loop_line = loop_line(l);
}

static void lower_instruction(lowering *l)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(l->instruction);
    if (opcode == LLVMPtrToInt)
        lower_note_address_use(l, l->instruction);
    if (opcode == LLVMRet)
        lower_check_return(l);
    if (opcode == LLVMCall)
        lower_call(l);
    else if (!lower_aggregate(l, opcode) && !lower_arithmetic(l, opcode) &&
             !lower_memory(l, opcode) && !lower_control(l, opcode))
        lower_unsupported(l, "the instruction%s", LLVMPrintValueToString(l->instruction));
}

/* A jump to the next block, which nothing else leads to, need not be there. */
static bool falls_through(const lowering *l, size_t position)
{
    if (position + 1 == l->block_count || !LLVMIsABranchInst(l->instruction) ||
        LLVMIsConditional(l->instruction))
        return false;
    const lower_block *next = &l->blocks[l->order[position + 1]];
    return next->block == LLVMGetSuccessor(l->instruction, 0) && next->predecessor_count == 1 &&
           next->loop == l->blocks[l->block].loop &&
           !LLVMIsAPHINode(LLVMGetFirstInstruction(next->block));
}

static void lower_blocks(lowering *l)
{
    lower_order_blocks(l);
    while (l->label_count < 2 * l->block_count)
        *KB_PUSH(l->labels, l->label_count) = 0;

    for (size_t position = 0; position < l->block_count; position++) {
        l->block = l->order[position];
        l->labels[2 * (size_t)l->block] = (uint32_t)l->code->instructions_count;
        for (l->instruction = LLVMGetFirstInstruction(l->blocks[l->block].block); l->instruction;
             l->instruction = LLVMGetNextInstruction(l->instruction)) {
            move_to_site(l, l->instruction);
            if (!falls_through(l, position))
                lower_instruction(l);
        }
        lower_close_loops(l);
    }
}

static void release(lowering *l)
{
    for (size_t i = 0; i < l->block_count; i++)
        free(l->blocks[i].predecessors);
    free(l->blocks);
    free(l->order);
    free(l->labels);
    free(l->vregs);
    free(l->parts);
    kb_map *maps[] = {&l->first_part,  &l->block_index,  &l->variable_index, &l->site_index,
                      &l->file_offset, &l->constants[0], &l->constants[1]};
    for (size_t i = 0; i < KB_COUNT(maps); i++)
        kb_map_free(maps[i]);
    free(l);
}

static bool try_to_lower(lowering *l)
{
    if (setjmp(l->give_up))
        return false;
    vreg zero = lower_new(l, 64);
    l->vregs[zero].is_constant = true;
    move_to_site(l, l->function);
    lower_common_variables(l);
    lower_parameters(l);
    lower_blocks(l);
    lower_assign_registers(l);
    return true;
}

bool lower_function(LLVMValueRef function, bool is_costed, sim_code *code, sim_kernel_info *info)
{
    lowering *l = kb_alloc(1, sizeof *l);
    l->function = function;
    l->layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    l->is_costed = is_costed;
    l->code = code;
    l->info = info;

    bool lowered = try_to_lower(l);
    if (!lowered)
        code->instructions_count = 0;
    release(l);
    return lowered;
}
