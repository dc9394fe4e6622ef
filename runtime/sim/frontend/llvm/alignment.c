/* Gives each access the alignment of the type that the source wrote. Where a cast starts from a
 * variable or a member, as in `*(float4 *)&tile[y][x]`, clang keeps the array's alignment and so
 * would move four floats. NVIDIA's compiler believes the cast, and moves 16 aligned bytes.
 *
 * Opaque pointers leave no cast in the IR. It shows as an access, or a step, of another type than
 * the one that its pointer leads to. */
#include <llvm-c/Target.h>
#include <stdlib.h>

#include "sim/frontend/llvm/cast_types.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"

static LLVMTargetDataRef layout;
static bool is_cuda;
static cast_type *targets;
static size_t target_count;

/* What a pointer leads to: that many bytes into an object of that type, if it is known. */
typedef struct {
    LLVMTypeRef type;
    uint64_t offset;
} pointee;

static uint64_t size_of(LLVMTypeRef type)
{
    return LLVMTypeIsSized(type) ? LLVMABISizeOfType(layout, type) : 0;
}

static bool is_struct(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

/* Where a GEP leads. `steps` gets the bits of every distance that it may add. */
static pointee follow(LLVMValueRef gep, uint64_t *steps)
{
    pointee at = {LLVMGetGEPSourceElementType(gep), 0};
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(gep); i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i);
        uint64_t count = LLVMIsAConstantInt(index) ? (uint64_t)LLVMConstIntGetSExtValue(index) : 1;
        uint64_t step = 0;
        if (i > 1 && is_struct(at.type)) {
            step = LLVMOffsetOfElement(layout, at.type, (unsigned)count);
            at.type = LLVMStructGetTypeAtIndex(at.type, (unsigned)count);
        } else {
            at.type = i > 1 ? LLVMGetElementType(at.type) : at.type;
            step = count * size_of(at.type);
        }
        at.offset += step;
        *steps |= step;
    }
    return at;
}

/* A constant address has been folded, so only its variable and its offset can be trusted. */
static pointee pointee_of(LLVMValueRef pointer)
{
    uint64_t steps = 0;
    pointer = ir_strip_casts(pointer);
    if (LLVMIsAAllocaInst(pointer))
        return (pointee){LLVMGetAllocatedType(pointer), 0};
    if (LLVMIsAGlobalVariable(pointer))
        return (pointee){LLVMGlobalGetValueType(pointer), 0};
    if (!ir_is_gep(pointer))
        return (pointee){0};
    pointee end = follow(pointer, &steps);
    if (!LLVMIsConstant(pointer))
        return (pointee){end.type, 0};
    pointee start = pointee_of(LLVMGetOperand(pointer, 0));
    return (pointee){start.type, start.offset + end.offset};
}

/* The member or element that holds that byte; its type is NULL after a scalar. */
static pointee descend(pointee at)
{
    if (LLVMGetTypeKind(at.type) == LLVMArrayTypeKind) {
        LLVMTypeRef element = LLVMGetElementType(at.type);
        return (pointee){element, at.offset % KB_MAX(size_of(element), 1)};
    }
    if (!is_struct(at.type) || at.offset >= size_of(at.type) ||
        !LLVMCountStructElementTypes(at.type))
        return (pointee){0};
    unsigned member = LLVMElementAtOffset(layout, at.type, at.offset);
    return (pointee){LLVMStructGetTypeAtIndex(at.type, member),
                     at.offset - LLVMOffsetOfElement(layout, at.type, member)};
}

static bool leads_to(LLVMValueRef pointer, LLVMTypeRef type)
{
    for (pointee at = pointee_of(pointer); at.type; at = descend(at))
        if (at.offset == 0 && at.type == type)
            return true;
    return false;
}

static LLVMTypeRef struct_at(LLVMValueRef pointer, uint64_t size)
{
    for (pointee at = pointee_of(pointer); at.type; at = descend(at))
        if (at.offset == 0 && is_struct(at.type) && size_of(at.type) == size)
            return at.type;
    return NULL;
}

/* Whether clang took the pointer's alignment from a variable or a member. Otherwise it took the
 * cast's, unless that is to a reference. */
static bool starts_at_declaration(LLVMValueRef pointer)
{
    for (pointer = ir_strip_casts(pointer); ir_is_gep(pointer);
         pointer = ir_strip_casts(LLVMGetOperand(pointer, 0)))
        if (LLVMGetNumOperands(pointer) > 2 && is_struct(LLVMGetGEPSourceElementType(pointer)))
            return true;
    return LLVMIsAAllocaInst(pointer) || LLVMIsAGlobalVariable(pointer);
}

/* A struct that the source may have cast to. */
typedef struct {
    uint64_t size;
    LLVMTypeRef either[2]; /* it is one of these, if any is known */
    bool is_one_field;
} clues;

/* The least of the types that fit, so that a doubt blames nobody; 0 if none does. */
static unsigned struct_alignment(clues wanted, LLVMValueRef pointer)
{
    bool is_declared = starts_at_declaration(pointer);
    unsigned least = 0;
    for (const cast_type *t = targets; t < targets + target_count; t++) {
        bool is_named = !wanted.either[0] && !wanted.either[1];
        for (size_t i = 0; i < KB_COUNT(wanted.either); i++)
            is_named |= wanted.either[i] && cast_type_matches(t, wanted.either[i]);
        unsigned align = is_declared ? t->align : t->stated_align;
        if (is_named && t->size == wanted.size && !(wanted.is_one_field && t->member_count > 1))
            least = least ? KB_MIN(least, align) : align;
    }
    return least;
}

/* What a cast on the way to this pointer promises for it, used as that type; 0 without one. */
static unsigned promised_alignment(LLVMValueRef pointer, LLVMTypeRef type)
{
    pointer = ir_strip_casts(pointer);
    if (!leads_to(pointer, type)) {
        while (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
            type = LLVMGetElementType(type);
        if (is_struct(type))
            return struct_alignment((clues){size_of(type), {type}}, pointer);
        /* OpenCL's compilers let a typedef lower the alignment, as vload does; nvcc does not. */
        return is_cuda || starts_at_declaration(pointer) ? LLVMABIAlignmentOfType(layout, type) : 0;
    }
    if (!LLVMIsAGetElementPtrInst(pointer))
        return 0;
    uint64_t bits =
        promised_alignment(LLVMGetOperand(pointer, 0), LLVMGetGEPSourceElementType(pointer));
    if (bits)
        follow(pointer, &bits);
    return (unsigned)(bits & -bits);
}

static void align_access(LLVMValueRef access)
{
    bool is_load = LLVMIsALoadInst(access) != NULL;
    LLVMValueRef value = is_load ? access : LLVMGetOperand(access, 0);
    if (kb_starts_with(ir_name(value), "bf.")) /* a bit-field's word has no type in the source */
        return;
    unsigned align = promised_alignment(LLVMGetOperand(access, !is_load), LLVMTypeOf(value));
    if (align > LLVMGetAlignment(access))
        LLVMSetAlignment(access, align);
}

/* clang lists the fields on a struct's copy, and on no call of memcpy(). */
static void align_copy(LLVMValueRef copy)
{
    LLVMValueRef fields = LLVMGetMetadata(copy, ir_metadata_kind("tbaa.struct"));
    if (!fields || !LLVMIsAConstantInt(LLVMGetOperand(copy, 2)))
        return;
    clues wanted = {.size = LLVMConstIntGetZExtValue(LLVMGetOperand(copy, 2))};
    bool is_any_known = false;
    for (unsigned side = 0; side < 2; side++) {
        wanted.either[side] = struct_at(LLVMGetOperand(copy, side), wanted.size);
        is_any_known |= pointee_of(LLVMGetOperand(copy, side)).type != NULL;
    }
    wanted.is_one_field =
        LLVMGetMDNodeNumOperands(fields) == 3 && !wanted.either[0] && !wanted.either[1];
    LLVMSetMetadata(copy, ir_metadata_kind("tbaa.struct"), NULL);

    for (unsigned side = 0; side < 2 && is_any_known; side++) {
        LLVMValueRef pointer = LLVMGetOperand(copy, side);
        LLVMTypeRef own = wanted.either[side], other = wanted.either[!side];
        unsigned align = own && (!other || own == other) ? promised_alignment(pointer, own)
                                                         : struct_alignment(wanted, pointer);
        if (align <= ir_argument_alignment(copy, side))
            continue;
        unsigned kind = ir_attribute_kind("align");
        LLVMRemoveCallSiteEnumAttribute(copy, side + 1, kind);
        LLVMAddCallSiteAttribute(copy, side + 1,
                                 LLVMCreateEnumAttribute(ir_context(), kind, align));
    }
}

static void align_instruction(LLVMValueRef instruction)
{
    bool is_library = !is_cuda && !ir_has_source(instruction); /* which was optimised */
    if (is_library || LLVMGetMetadata(instruction, ir_metadata_kind("annotation")))
        return;
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction))
        align_access(instruction);
    else if (kb_starts_with(ir_callee(instruction), "llvm.memcpy."))
        align_copy(instruction);
}

void lower_align_as_written(LLVMModuleRef module)
{
    layout = LLVMGetModuleDataLayout(module);
    is_cuda = ir_is_cuda(module);
    targets = cast_types_read(module, &target_count);
    ir_each_instruction(module, align_instruction);
    free(targets);
}
