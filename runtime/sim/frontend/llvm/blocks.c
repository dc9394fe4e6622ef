/* Lays the blocks out so that every edge leads forward, except a loop's back edges, and each
 * loop is in one piece. Lanes that leave a branch or a loop early then wait at a higher pc. */
#include <stdlib.h>

#include "sim/frontend/llvm/lowering.h"

uint32_t lower_block_index(const lowering *l, LLVMBasicBlockRef block)
{
    return (uint32_t)kb_map_get(&l->block_index, (uintptr_t)block) - 1;
}

static void find_reverse_post_order(lowering *l)
{
    struct {
        LLVMBasicBlockRef block;
        unsigned unvisited;
    } *stack = kb_alloc(LLVMCountBasicBlocks(l->function), sizeof *stack);
    size_t depth = 0;

    /* The last successor is visited first, which keeps the source's order. */
    for (LLVMBasicBlockRef next = LLVMGetEntryBasicBlock(l->function); next || depth > 0;) {
        if (next && !kb_map_get(&l->block_index, (uintptr_t)next)) {
            kb_map_put(&l->block_index, (uintptr_t)next, 1);
            stack[depth].block = next;
            stack[depth++].unvisited = LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(next));
        }
        LLVMBasicBlockRef top = stack[depth - 1].block;
        next = NULL;
        if (stack[depth - 1].unvisited > 0) {
            next = LLVMGetSuccessor(LLVMGetBasicBlockTerminator(top), --stack[depth - 1].unvisited);
        } else {
            *KB_PUSH(l->blocks, l->block_count) =
                (lower_block){.block = top, .loop = -1, .outer_loop = -1};
            depth--;
        }
    }
    free(stack);

    for (size_t i = 0; i < l->block_count / 2; i++) {
        lower_block swapped = l->blocks[i];
        l->blocks[i] = l->blocks[l->block_count - 1 - i];
        l->blocks[l->block_count - 1 - i] = swapped;
    }
    for (size_t i = 0; i < l->block_count; i++)
        kb_map_put(&l->block_index, (uintptr_t)l->blocks[i].block, i + 1);
}

static void find_predecessors(lowering *l)
{
    for (uint32_t i = 0; i < l->block_count; i++) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(l->blocks[i].block);
        for (unsigned k = 0; k < LLVMGetNumSuccessors(end); k++) {
            lower_block *next = &l->blocks[lower_block_index(l, LLVMGetSuccessor(end, k))];
            *KB_PUSH(next->predecessors, next->predecessor_count) = i;
        }
    }
}

/* Claims every later block that leads back to `header`. Inner loops are already claimed, and
 * join as a whole. */
static void find_loop(lowering *l, int header)
{
    uint32_t *pending = kb_alloc(l->block_count, sizeof *pending);
    size_t count = 0;

    pending[count++] = (uint32_t)header;
    while (count > 0) {
        const lower_block *block = &l->blocks[pending[--count]];
        for (size_t i = 0; i < block->predecessor_count; i++) {
            int found = (int)block->predecessors[i];
            if (found < header)
                continue;
            l->blocks[header].loop = header;
            if (l->blocks[found].loop < 0) {
                l->blocks[found].loop = header;
                pending[count++] = (uint32_t)found;
                continue;
            }
            for (found = l->blocks[found].loop; l->blocks[found].outer_loop >= 0;)
                found = l->blocks[found].outer_loop;
            if (found != header) {
                l->blocks[found].outer_loop = header;
                pending[count++] = (uint32_t)found;
            }
        }
    }
    free(pending);
}

static size_t place_loop(lowering *l, int header, size_t placed)
{
    if (header >= 0)
        l->order[placed++] = (uint32_t)header;
    for (int i = header + 1; i < (int)l->block_count; i++) {
        if (l->blocks[i].loop == header)
            l->order[placed++] = (uint32_t)i;
        else if (l->blocks[i].loop == i && l->blocks[i].outer_loop == header)
            placed = place_loop(l, i, placed);
    }
    if (header >= 0)
        l->blocks[header].last = (int)l->order[placed - 1];
    return placed;
}

void lower_order_blocks(lowering *l)
{
    find_reverse_post_order(l);
    find_predecessors(l);
    for (int header = (int)l->block_count - 1; header >= 0; header--)
        find_loop(l, header);
    l->order = kb_alloc(l->block_count, sizeof *l->order);
    place_loop(l, -1, 0);
}
