/* The memory in which a thread keeps its asynchronous copies: see cuda_pipeline_primitives.h. No
 * language has a variable that is a thread's own and outlives a call, so each kernel gets one here,
 * once its calls are inlined. */
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

enum { COUNTER_BYTES = 16, ALIGNMENT = 16 };

static LLVMValueRef add_queue(LLVMValueRef function, LLVMTypeRef pointer_type)
{
    LLVMBuilderRef start =
        ir_builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef queue = LLVMBuildAlloca(
        start, LLVMArrayType(ir_integer_type(32), KB_COPY_QUEUE_BYTES / 4), "copies.");
    LLVMSetAlignment(queue, ALIGNMENT);
    LLVMBuildMemSet(start, queue, LLVMConstNull(ir_integer_type(8)),
                    LLVMConstInt(ir_integer_type(64), COUNTER_BYTES, false), ALIGNMENT);
    return LLVMBuildPointerCast(start, queue, pointer_type, "");
}

void lower_place_copy_queues(LLVMModuleRef module, bool is_checked)
{
    LLVMValueRef primitive = LLVMGetNamedFunction(module, "__kb_copy_queue");
    kb_map queues = {0};
    for (LLVMUseRef use; primitive && (use = LLVMGetFirstUse(primitive));) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!LLVMIsACallInst(call))
            break;
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
        LLVMValueRef queue = (LLVMValueRef)(uintptr_t)kb_map_get(&queues, (uintptr_t)function);
        if (!queue)
            queue = is_checked ? add_queue(function, LLVMTypeOf(call))
                               : LLVMConstNull(LLVMTypeOf(call));
        kb_map_put(&queues, (uintptr_t)function, (uintptr_t)queue);
        LLVMReplaceAllUsesWith(call, queue);
        LLVMInstructionEraseFromParent(call);
    }
    kb_map_free(&queues);
}
