/* Reads PTX, a statement at a time. */
#ifndef KB_SIM_FRONTEND_LLVM_PTX_TEXT_H
#define KB_SIM_FRONTEND_LLVM_PTX_TEXT_H

#include <stdbool.h>
#include <stdint.h>

enum { PTX_MAX_OPERANDS = 16 };

typedef char ptx_name[96];

/* A name or a number, or an address's sum of them. */
typedef struct {
    ptx_name name, offset_name; /* "" for none; LLVM writes %0 as $0 */
    uint64_t number;
    double real;
    bool is_real, is_bits; /* as 1.5 is, and 0f3FC00000 */
    bool is_negated;       /* !p */
} ptx_operand;

typedef enum { PTX_INSTRUCTION, PTX_LABEL, PTX_REGISTERS, PTX_UNREADABLE } ptx_kind;

/* An instruction's name is as lang/cuda/ptx.cu has it: without the modifiers that change no result,
 * and with its shape where that matters, as in "mov.b64{2}=" and "shfl.sync.up.b32|". The order and
 * scope of an atomic or a fence become its last two operands, numbered as for __nv_atomic_add(). */
typedef struct {
    ptx_kind kind;
    ptx_name name;
    ptx_name shown;                         /* its text, for a message */
    ptx_operand guard;                      /* @p */
    ptx_operand operands[PTX_MAX_OPERANDS]; /* lists are flattened */
    unsigned operand_count;
} ptx_statement;

/* Moves `text` past the statement. False at the end. */
bool ptx_read_statement(const char **text, ptx_statement *out);

#endif
