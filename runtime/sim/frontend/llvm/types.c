/* LLVM's types as lists of scalars. */
#include "sim/frontend/llvm/lowering.h"

unsigned lower_bits(lowering *l, LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMVectorTypeKind:
        return lower_bits(l, LLVMGetElementType(type));
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
    case LLVMPointerTypeKind:
#if LLVM_VERSION_MAJOR >= 17
    case LLVMTargetExtTypeKind: /* OpenCL's event_t */
#endif
        return 64;
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > 64)
            lower_unsupported(l, "%u-bit integers", LLVMGetIntTypeWidth(type));
        return LLVMGetIntTypeWidth(type);
    case LLVMHalfTypeKind:
        lower_unsupported(l, "arithmetic in half precision");
    default:
        lower_unsupported(l, "the type %s", LLVMPrintTypeToString(type));
    }
}

static bool is_scalar(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMVectorTypeKind;
}

size_t lower_member_count(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind:
        return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind:
        return LLVMGetArrayLength(type);
    case LLVMVectorTypeKind:
        return LLVMGetVectorSize(type);
    default:
        return 0;
    }
}

LLVMTypeRef lower_member(lowering *l, LLVMTypeRef type, size_t index, size_t *offset)
{
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
        *offset = LLVMOffsetOfElement(l->layout, type, (unsigned)index);
        return LLVMStructGetTypeAtIndex(type, (unsigned)index);
    }
    LLVMTypeRef element = LLVMGetElementType(type);
    *offset = index * LLVMABISizeOfType(l->layout, element);
    return element;
}

static size_t add_leaves(lowering *l, LLVMTypeRef type, size_t base, lower_leaf *leaves,
                         size_t count)
{
    if (is_scalar(type)) {
        if (count == LOWER_MAX_PARTS)
            lower_unsupported(l, "a value with over %d members", LOWER_MAX_PARTS);
        leaves[count] = (lower_leaf){lower_bits(l, type), base};
        return count + 1;
    }
    for (size_t i = 0, offset = 0; i < lower_member_count(type); i++) {
        LLVMTypeRef member = lower_member(l, type, i, &offset);
        count = add_leaves(l, member, base + offset, leaves, count);
    }
    return count;
}

size_t lower_leaves(lowering *l, LLVMTypeRef type, lower_leaf leaves[LOWER_MAX_PARTS])
{
    return add_leaves(l, type, 0, leaves, 0);
}

size_t lower_count(lowering *l, LLVMTypeRef type)
{
    lower_leaf leaves[LOWER_MAX_PARTS];
    return lower_leaves(l, type, leaves);
}

bool lower_has_padding(lowering *l, LLVMTypeRef type)
{
    if (is_scalar(type))
        return false;
    size_t offset = 0, used = 0, count = lower_member_count(type);
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return lower_has_padding(l, LLVMGetElementType(type)) ||
               (LLVMGetTypeKind(type) == LLVMVectorTypeKind && count == 3);
    for (size_t i = 0; i < count; i++) {
        LLVMTypeRef member = lower_member(l, type, i, &offset);
        /* clang spells out some padding as an array of bytes. */
        bool is_filler = LLVMGetTypeKind(member) == LLVMArrayTypeKind &&
                         LLVMGetElementType(member) == ir_integer_type(8);
        if (is_filler || lower_has_padding(l, member))
            return true;
        used += LLVMABISizeOfType(l->layout, member);
    }
    return used != LLVMABISizeOfType(l->layout, type);
}
