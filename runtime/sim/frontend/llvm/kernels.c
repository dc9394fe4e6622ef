/* Which functions are kernels, and the launch limits that they declare. */
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

/* Older clangs list a CUDA kernel's properties in the module; newer ones use attributes. */
static uint32_t cuda_property(LLVMValueRef function, const char *annotation, const char *attribute)
{
    LLVMAttributeRef found = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                           attribute, (unsigned)strlen(attribute));
    unsigned length = 0;
    if (found)
        return (uint32_t)strtoul(LLVMGetStringAttributeValue(found, &length), NULL, 10);

    LLVMModuleRef module = LLVMGetGlobalParent(function);
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "nvvm.annotations");
    LLVMValueRef *nodes = kb_alloc(count + 1, sizeof(LLVMValueRef));
    uint32_t value = 0;
    LLVMGetNamedMetadataOperands(module, "nvvm.annotations", nodes);
    for (unsigned i = 0; i < count; i++) {
        char key[32];
        ir_metadata_string(ir_metadata_operand(nodes[i], 1), key, sizeof key);
        if (ir_metadata_operand(nodes[i], 0) == function && strcmp(key, annotation) == 0)
            value = (uint32_t)LLVMConstIntGetZExtValue(ir_metadata_operand(nodes[i], 2));
    }
    free((void *)nodes);
    return value;
}

bool lower_is_kernel(LLVMValueRef function)
{
    unsigned convention = LLVMGetFunctionCallConv(function);
    return !LLVMIsDeclaration(function) &&
           (convention == LLVMSPIRKERNELCallConv || convention == LLVMPTXKernelCallConv ||
            cuda_property(function, "kernel", "nvvm.kernel"));
}

void lower_describe_kernel(LLVMValueRef function, sim_kernel_info *info)
{
    ir_source_name(function, info->name, sizeof info->name);
    snprintf(info->symbol, sizeof info->symbol, "%s", ir_name(function));
    info->max_group_threads = cuda_property(function, "maxntidx", "nvvm.maxntid");
    info->min_groups = cuda_property(function, "minctasm", "nvvm.minctasm");

    LLVMValueRef required = ir_global_metadata(function, "reqd_work_group_size");
    for (unsigned i = 0; required && i < 3; i++)
        info->required_threads[i] =
            (uint32_t)LLVMConstIntGetZExtValue(ir_metadata_operand(required, i));
}
