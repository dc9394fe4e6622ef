/* The translation of one LLVM function into bytecode.
 *
 * An LLVM value becomes one virtual register for each scalar in it: its "parts". Virtual
 * registers and labels become rows and pcs at the end, in registers.c. */
#ifndef KB_SIM_FRONTEND_LLVM_LOWERING_H
#define KB_SIM_FRONTEND_LLVM_LOWERING_H

#include <llvm-c/Target.h>
#include <setjmp.h>

#include "base/base.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/ir/bytecode.h"

enum { LOWER_MAX_PARTS = 256 };

typedef uint32_t vreg;

typedef struct {
    bool is_wide, is_constant;
    bool may_be_unset;
    uint64_t value;      /* of a constant */
    uint32_t definition; /* 1 + the instruction that makes it; 0 if there is none */
} vreg_info;

typedef struct {
    LLVMBasicBlockRef block;
    uint32_t *predecessors;
    size_t predecessor_count;
    int loop;         /* the header of the innermost loop around it (itself, if it is one), or -1 */
    int outer_loop;   /* of a header: the loop around its own */
    int last;         /* of a header: its loop's last block */
    bool needs_latch; /* of a header: some back edge does not start at the last block */
} lower_block;

typedef struct {
    LLVMValueRef function;
    LLVMTargetDataRef layout;
    bool is_costed;
    sim_code *code;
    sim_kernel_info *info;
    jmp_buf give_up;

    LLVMValueRef instruction; /* the one being translated */
    uint16_t site;
    uint32_t block;

    lower_block *blocks; /* in reverse post-order */
    uint32_t *order;     /* as they are laid out */
    size_t block_count;
    uint32_t *labels; /* instruction indices: block b is label 2b, and its loop's latch 2b + 1 */
    size_t label_count;

    vreg_info *vregs;
    size_t vreg_count;
    vreg *parts;
    size_t part_count;
    kb_map first_part, block_index, variable_index, site_index, file_offset, constants[2];
} lowering;

/* One scalar inside a type. */
typedef struct {
    unsigned bits;
    size_t offset;
} lower_leaf;

/* function.c */
_Noreturn void lower_unsupported(lowering *l, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* types.c */
unsigned lower_bits(lowering *l, LLVMTypeRef type); /* of a scalar, or of a vector's element */
size_t lower_leaves(lowering *l, LLVMTypeRef type, lower_leaf leaves[LOWER_MAX_PARTS]);
size_t lower_count(lowering *l, LLVMTypeRef type);
size_t lower_member_count(LLVMTypeRef type);
LLVMTypeRef lower_member(lowering *l, LLVMTypeRef type, size_t index, size_t *offset);
bool lower_has_padding(lowering *l, LLVMTypeRef type);

static inline uint64_t lower_mask(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : ((uint64_t)1 << bits) - 1;
}

/* values.c */
vreg lower_new(lowering *l, unsigned bits);
vreg lower_constant(lowering *l, uint64_t value, unsigned bits);
vreg lower_part(lowering *l, LLVMValueRef value, size_t index);
vreg lower_operand(lowering *l, unsigned operand, size_t index); /* of the current instruction */
void lower_define(lowering *l, LLVMValueRef value, size_t index, vreg reg);
void lower_emit(lowering *l, sim_instruction instruction);
vreg lower_compute(lowering *l, sim_instruction instruction, unsigned result_bits);
const sim_instruction *lower_definition(const lowering *l, vreg reg); /* or NULL */
uint32_t lower_list(lowering *l, uint32_t item);                      /* gives its index */
uint32_t lower_data(lowering *l, const void *bytes, size_t size);     /* gives its offset */

/* constants.c */
uint64_t lower_constant_bits(lowering *l, LLVMValueRef constant);
LLVMValueRef lower_constant_member(lowering *l, LLVMValueRef constant, size_t index);
void lower_constant_bytes(lowering *l, LLVMValueRef constant, char *out);

/* variables.c */
uint32_t lower_variable(lowering *l, LLVMValueRef variable);
uint32_t lower_register_variable(lowering *l, const char *name);
void lower_common_variables(lowering *l);
void lower_parameters(lowering *l);

/* arithmetic.c; integers of any width up to 64 bits */
vreg lower_binary(lowering *l, sim_op op, unsigned bits, vreg a, vreg b);
vreg lower_compare(lowering *l, unsigned relation, bool is_signed, unsigned bits, vreg a, vreg b);
vreg lower_select(lowering *l, unsigned bits, vreg condition, vreg a, vreg b);
vreg lower_resize(lowering *l, vreg a, unsigned from, unsigned to, bool is_signed);
vreg lower_convert(lowering *l, sim_op op, bool is_signed, unsigned from, unsigned to, vreg a);
vreg lower_float(lowering *l, sim_op op, unsigned bits, vreg a, vreg b, vreg c);
vreg lower_math(lowering *l, unsigned function, unsigned bits, vreg a, vreg b);

/* Each translates the current instruction if it is of its kind, and says whether it was. */
bool lower_arithmetic(lowering *l, LLVMOpcode opcode);
bool lower_aggregate(lowering *l, LLVMOpcode opcode);
bool lower_memory(lowering *l, LLVMOpcode opcode);
bool lower_control(lowering *l, LLVMOpcode opcode);
bool lower_intrinsic(lowering *l, const char *name);
void lower_call(lowering *l);

/* memory.c */
void lower_block_access(lowering *l, sim_op op);
vreg lower_atomic(lowering *l, unsigned operation, unsigned bits, LLVMValueRef pointer, vreg b,
                  vreg c);

/* rules.c: in checked code, what comes before an access of `size` bytes, a ptrtoint or a return. */
void lower_check_access(lowering *l, LLVMValueRef pointer, vreg size, unsigned align, bool writes);
void lower_note_address_use(lowering *l, LLVMValueRef address);
void lower_check_atomic(lowering *l, LLVMValueRef pointer);
void lower_check_return(lowering *l);
bool lower_rule_call(lowering *l, const char *name);

/* blocks.c */
void lower_order_blocks(lowering *l);
uint32_t lower_block_index(const lowering *l, LLVMBasicBlockRef block);

/* control.c */
void lower_close_loops(lowering *l);

/* registers.c */
void lower_assign_registers(lowering *l);

#endif
