/* The kernel's variables in memory, and its parameters. */
#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"
#include "sim/frontend/llvm/lowering.h"

enum { MAX_VARIABLES = 1 << 16, MAX_INITIAL_MIB = 16 };

/* nvcc declares every extern __shared__ array so, whatever its type. */
enum { DYNAMIC_SHARED_ALIGNMENT = 16 };

/* OpenCL's and CUDA's address spaces agree, except that constants are 2 in one and 4 in the other.
 */
static sim_space space_of(LLVMTypeRef pointer)
{
    switch (LLVMGetPointerAddressSpace(pointer)) {
    case 3:
        return SIM_LOCAL;
    case 2:
    case 4:
        return SIM_CONSTANT;
    default:
        return SIM_GLOBAL;
    }
}

uint32_t lower_register_variable(lowering *l, const char *name)
{
    if (l->code->variables_count == MAX_VARIABLES)
        lower_unsupported(l, "a kernel with over %d variables", MAX_VARIABLES);
    sim_variable *variable = KB_PUSH(l->code->variables, l->code->variables_count);
    snprintf(variable->name, sizeof variable->name, "%.*s", (int)strcspn(name, "."), name);
    variable->element_size = 1;
    return (uint32_t)l->code->variables_count - 1;
}

static uint32_t add_variable(lowering *l, LLVMValueRef value, LLVMTypeRef type, sim_space space)
{
    char name[SIM_NAME_SIZE];
    ir_source_name(value, name, sizeof name);
    uint32_t index = lower_register_variable(l, name);
    kb_map_put(&l->variable_index, (uintptr_t)value, index + 1);

    sim_variable *variable = &l->code->variables[index];
    variable->space = space;
    /* A GPU's compiler keeps a private array in registers, or aligns it for its accesses. */
    variable->align = LLVMIsAGlobalVariable(value) ? LLVMGetAlignment(value) : 0;
    variable->size = LLVMABISizeOfType(l->layout, type);
    while (LLVMGetTypeKind(type) == LLVMArrayTypeKind &&
           variable->rank < KB_COUNT(variable->extents)) {
        variable->extents[variable->rank++] = (uint32_t)lower_member_count(type);
        type = LLVMGetElementType(type);
    }
    variable->element_size = (uint32_t)KB_MAX(LLVMABISizeOfType(l->layout, type), 1);
    return index;
}

static void add_initial_value(lowering *l, uint32_t index, LLVMValueRef initializer)
{
    size_t size = l->code->variables[index].size;
    if (LLVMIsUndef(initializer) || LLVMIsNull(initializer))
        return;
    if (size > (size_t)MAX_INITIAL_MIB << 20)
        lower_unsupported(l, "an initialised array of over %d MiB", MAX_INITIAL_MIB);
    char *bytes = kb_alloc(size + 1, 1);
    lower_constant_bytes(l, initializer, bytes);
    uint32_t offset = lower_data(l, bytes, size);
    free(bytes);
    l->code->variables[index].has_initial = true;
    l->code->variables[index].initial = offset;
}

static uint32_t add_global(lowering *l, LLVMValueRef global)
{
    sim_space space = LLVMIsGlobalConstant(global) ? SIM_CONSTANT : space_of(LLVMTypeOf(global));
    uint32_t index = add_variable(l, global, LLVMGlobalGetValueType(global), space);
    LLVMValueRef initializer = LLVMGetInitializer(global);

    l->code->variables[index].line = LLVMGetDebugLocLine(global);
    l->code->variables[index].symbol = kb_hash(ir_name(global), strlen(ir_name(global)));
    if (space == SIM_LOCAL) {
        l->code->variables[index].is_dynamic = initializer == NULL;
        if (!initializer)
            l->code->variables[index].align = DYNAMIC_SHARED_ALIGNMENT;
    } else if (initializer)
        add_initial_value(l, index, initializer);
    else if (l->code->variables[index].size > 1) /* threadIdx and its kin are empty structs */
        lower_unsupported(l, "the external variable %s", l->code->variables[index].name);
    return index;
}

uint32_t lower_variable(lowering *l, LLVMValueRef variable)
{
    uint32_t known = (uint32_t)kb_map_get(&l->variable_index, (uintptr_t)variable);
    if (known)
        return known - 1;
    if (LLVMIsAGlobalVariable(variable))
        return add_global(l, variable);

    LLVMValueRef count = LLVMGetOperand(variable, 0);
    if (!LLVMIsAConstantInt(count) || LLVMConstIntGetZExtValue(count) != 1)
        lower_unsupported(l, "an array whose size is only known at run time");
    return add_variable(l, variable, LLVMGetAllocatedType(variable), SIM_PRIVATE);
}

static kb_arg_kind kind_of(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMPointerTypeKind:
        return space_of(type) == SIM_LOCAL ? KB_ARG_LOCAL : KB_ARG_BUFFER;
    case LLVMIntegerTypeKind:
        return KB_ARG_INTEGER;
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
        return KB_ARG_FLOAT;
    default:
        return KB_ARG_BYTES;
    }
}

static sim_param struct_parameter(lowering *l, LLVMValueRef value, LLVMTypeRef type)
{
    uint32_t variable = add_variable(l, value, type, SIM_PRIVATE);
    lower_define(l, value, 0, lower_constant(l, sim_pointer(variable + 1, 0), 64));
    return (sim_param){.kind = KB_ARG_BYTES,
                       .size = (uint32_t)l->code->variables[variable].size,
                       .variable = variable};
}

static sim_param register_parameter(lowering *l, LLVMValueRef value, unsigned index)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned bits = lower_bits(l, type);
    sim_param param = {
        .kind = kind_of(type),
        .size = (uint32_t)LLVMABISizeOfType(l->layout, type),
        .element_size = (bits + 7) / 8,
        .first = (uint32_t)l->code->lists_count,
        .count = (uint32_t)lower_count(l, type),
        .variable = SIM_SKIP,
    };
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) {
        param.space = space_of(type);
        param.is_restrict = LLVMGetEnumAttributeAtIndex(l->function, index + 1,
                                                        ir_attribute_kind("noalias")) != NULL;
        param.element_size = KB_MAX(ir_pointee_size(l->function, index), 1);
    }
    for (size_t i = 0; i < param.count; i++) {
        vreg reg = lower_new(l, bits);
        lower_list(l, reg);
        lower_define(l, value, i, reg);
    }
    return param;
}

static void add_declaration(LLVMValueRef function, unsigned index, sim_param *param)
{
    char qualifiers[32];
    ir_metadata_string(ir_metadata_operand(ir_global_metadata(function, "kernel_arg_type"), index),
                       param->type, sizeof param->type);
    ir_metadata_string(
        ir_metadata_operand(ir_global_metadata(function, "kernel_arg_type_qual"), index),
        qualifiers, sizeof qualifiers);
    param->is_const = strstr(qualifiers, "const") != NULL;
    param->is_volatile = strstr(qualifiers, "volatile") != NULL;
}

/* A pointer holds its variable's number, so these come first in every kernel. */
void lower_common_variables(lowering *l)
{
    LLVMModuleRef module = LLVMGetGlobalParent(l->function);
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        if (ir_is_shared_by_kernels(g))
            lower_variable(l, g);
}

void lower_parameters(lowering *l)
{
    if (LLVMCountParams(l->function) > KB_MAX_ARGS)
        lower_unsupported(l, "a kernel with over %d parameters", KB_MAX_ARGS);
    for (unsigned i = 0; i < LLVMCountParams(l->function); i++) {
        LLVMValueRef value = LLVMGetParam(l->function, i);
        LLVMAttributeRef by_value =
            LLVMGetEnumAttributeAtIndex(l->function, i + 1, ir_attribute_kind("byval"));
        sim_param param = by_value ? struct_parameter(l, value, LLVMGetTypeAttributeValue(by_value))
                                   : register_parameter(l, value, i);
        ir_source_name(value, param.name, sizeof param.name);
        add_declaration(l->function, i, &param);
        *KB_PUSH(l->code->params, l->code->params_count) = param;
    }
}
