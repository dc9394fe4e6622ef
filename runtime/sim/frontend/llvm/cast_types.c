#include "sim/frontend/llvm/cast_types.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

#include "sim/frontend/llvm/ir.h"

/* Where debug-info nodes keep these among their operands. */
enum { TYPE_NAME = 2, MEMBERS = IR_BASE_TYPE + 1, RETAINED_TYPES = 5 };

static LLVMMetadataKind kind_of(LLVMValueRef node)
{
    return LLVMGetMetadataKind(LLVMValueAsMetadata(node));
}

static uint64_t size_of(LLVMValueRef type)
{
    return LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type)) / 8;
}

static bool has_flag(LLVMValueRef type, LLVMDIFlags flag)
{
    return LLVMDITypeGetFlags(LLVMValueAsMetadata(type)) & flag;
}

static unsigned operand_count(LLVMValueRef node)
{
    return node ? LLVMGetMDNodeNumOperands(node) : 0;
}

static void note_stated_alignment(LLVMValueRef node, cast_type *out)
{
    unsigned stated = LLVMDITypeGetAlignInBits(LLVMValueAsMetadata(node)) / 8;
    out->stated_align = KB_MAX(out->stated_align, stated);
    out->align = KB_MAX(out->align, stated);
}

/* Raises the alignments to this type's, and gives the number of its members. */
static unsigned add_alignments(LLVMValueRef type, cast_type *out)
{
    if (!type)
        return 0;
    note_stated_alignment(type, out);
    LLVMValueRef base = ir_metadata_operand(type, IR_BASE_TYPE);
    bool is_composite = kind_of(type) == LLVMDICompositeTypeMetadataKind;
    uint64_t size = size_of(type);
    if (is_composite ? has_flag(type, LLVMDIFlagVector) : size > 0) { /* a scalar or a vector */
        out->align = KB_MAX(out->align, (unsigned)(size & -size));
        return 0;
    }
    if (base || !is_composite) /* an array, an enum, a typedef or a qualifier */
        return add_alignments(base, out);

    LLVMValueRef members = ir_metadata_operand(type, MEMBERS);
    unsigned count = 0;
    for (unsigned i = 0; i < operand_count(members); i++) {
        LLVMValueRef member = ir_metadata_operand(members, i);
        if (kind_of(member) != LLVMDIDerivedTypeMetadataKind ||
            has_flag(member, LLVMDIFlagStaticMember))
            continue;
        note_stated_alignment(member, out);
        add_alignments(ir_metadata_operand(member, IR_BASE_TYPE), out);
        count++;
    }
    return count;
}

/* Looks through pointers, references, arrays, typedefs and qualifiers. */
static bool describe(LLVMValueRef type, cast_type *out)
{
    LLVMValueRef outer = NULL;
    while (type && (kind_of(type) == LLVMDIDerivedTypeMetadataKind ||
                    (kind_of(type) == LLVMDICompositeTypeMetadataKind &&
                     ir_metadata_operand(type, IR_BASE_TYPE)))) {
        outer = type;
        type = ir_metadata_operand(type, IR_BASE_TYPE);
    }
    if (!type || kind_of(type) != LLVMDICompositeTypeMetadataKind)
        return false;
    *out = (cast_type){.size = size_of(type), .align = 1, .stated_align = 1};
    LLVMValueRef name = ir_metadata_operand(type, TYPE_NAME);
    ir_metadata_string(name ? name : ir_metadata_operand(outer, TYPE_NAME), out->name,
                       sizeof out->name);
    out->name[strcspn(out->name, "<")] = '\0';
    out->member_count = add_alignments(type, out);

    bool is_packed = out->size % out->align != 0;
    if (is_packed)
        out->align = out->stated_align = 1;
    return true;
}

cast_type *cast_types_read(LLVMModuleRef module, size_t *count)
{
    unsigned unit_count = LLVMGetNamedMetadataNumOperands(module, "llvm.dbg.cu");
    LLVMValueRef *units = kb_alloc(unit_count + 1, sizeof(LLVMValueRef));
    LLVMGetNamedMetadataOperands(module, "llvm.dbg.cu", units);
    cast_type *types = NULL, type;
    *count = 0;
    for (unsigned u = 0; u < unit_count; u++) {
        LLVMValueRef retained = ir_metadata_operand(units[u], RETAINED_TYPES);
        for (unsigned i = 0; i < operand_count(retained); i++)
            if (describe(ir_metadata_operand(retained, i), &type))
                *KB_PUSH(types, *count) = type;
    }
    free((void *)units);
    return types;
}

/* clang's names are like "struct.space::Name.3". */
bool cast_type_matches(const cast_type *type, LLVMTypeRef candidate)
{
    const char *name = LLVMGetStructName(candidate);
    if (!name || !strchr(name, '.'))
        return false;
    name = strrchr(name, ':') ? strrchr(name, ':') + 1 : strchr(name, '.') + 1;
    return kb_is_word(name, strcspn(name, "."), type->name);
}
