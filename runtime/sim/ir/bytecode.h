/* The bytecode that kb-lower writes and the simulator runs.
 *
 * A kernel is one flat function: calls are inlined, and vectors and structs are split into
 * scalars. A register holds one value for each of a warp's 32 lanes, 32 or 64 bits wide; narrower
 * integers are kept zero-extended. Blocks are ordered so that running the lowest waiting pc first
 * makes diverged lanes meet again. */
#ifndef KB_SIM_IR_BYTECODE_H
#define KB_SIM_IR_BYTECODE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/base.h"
#include "kb.h"
#include "sim/frontend/lang/primitives.h"

enum { SIM_LANES = 32, SIM_MAX_ELEMENTS = 16, SIM_NAME_SIZE = 48 };

/* A pointer is an object's number and a biased offset, so it remembers what it points into
 * however far it strays. Variable i is object i + 1. Anything below SIM_FIRST_POINTER is of object
 * 0: the null pointer, or an address (core/extras.h). */
enum { SIM_OFFSET_BITS = 44, SIM_ADDRESS_NUMBERS = 32 };
#define SIM_OFFSET_BIAS ((uint64_t)1 << (SIM_OFFSET_BITS - 1))
#define SIM_FIRST_POINTER ((uint64_t)SIM_ADDRESS_NUMBERS << SIM_OFFSET_BITS)

static inline uint64_t sim_pointer(uint32_t object, int64_t offset)
{
    return SIM_FIRST_POINTER + ((uint64_t)object << SIM_OFFSET_BITS) + SIM_OFFSET_BIAS +
           (uint64_t)offset;
}

static inline uint32_t sim_pointer_object(uint64_t pointer)
{
    return pointer < SIM_FIRST_POINTER
               ? 0
               : (uint32_t)((pointer - SIM_FIRST_POINTER) >> SIM_OFFSET_BITS);
}

typedef enum { SIM_PRIVATE, SIM_LOCAL, SIM_GLOBAL, SIM_CONSTANT } sim_space;

/* `bits` is the operands' width, and `mode` is as noted. Register 0 always holds 0, and stands
 * for an unused operand. */
typedef enum {
    /* Arithmetic: dst = a op b. */
    SIM_MOVE,
    SIM_ADD,
    SIM_SUB,
    SIM_MUL,
    SIM_AND,
    SIM_OR,
    SIM_XOR,
    SIM_SHL,
    SIM_LSHR,
    SIM_ASHR,
    SIM_UDIV,
    SIM_SDIV,
    SIM_UREM,
    SIM_SREM,
    SIM_ICMP,     /* mode: sim_relation bits */
    SIM_SELECT,   /* a ? b : c */
    SIM_POPCOUNT, /* of a */
    SIM_CLZ,      /* of a */
    SIM_REVERSE,  /* a's bits */
    SIM_FADD,
    SIM_FSUB,
    SIM_FMUL,
    SIM_FDIV,
    SIM_FMA, /* a * b + c */
    SIM_FNEG,
    SIM_FABS,
    SIM_FMIN,
    SIM_FMAX,
    SIM_FCMP,     /* mode: sim_relation bits */
    SIM_MATH,     /* imm: a KB_MATH_ function of a and b */
    SIM_RESIZE,   /* integer a, from `mode` bits to `bits`; SIM_SIGNED extends its sign */
    SIM_TO_FLOAT, /* integer a of `mode` bits to a float of `bits` */
    SIM_TO_INT,   /* float a of `mode` bits to an integer of imm bits, saturating */
    SIM_FRESIZE,  /* float a, from `mode` bits to `bits` */
    SIM_INDEX,    /* pointer a + b * imm; b is a signed integer of `mode` bits (32 or 64) */
    SIM_ID,       /* mode: a KB_ID_; a: the dimension */
    SIM_UNSET,    /* dst holds the garbage of scalar variable imm */
    SIM_READ,     /* dst = a, read from a variable that may still be unset */

    /* Memory, at pointer a + imm. */
    SIM_LOAD,   /* `count` elements of `bits` into the registers lists[list...]; 0 skips one */
    SIM_STORE,  /* likewise, out of them; SIM_SKIP skips one */
    SIM_COPY,   /* c bytes from pointer b */
    SIM_SET,    /* c bytes become byte b */
    SIM_FORGET, /* private variable imm becomes garbage */
    SIM_ATOMIC, /* mode: a KB_ATOMIC_; operands b and c; dst gets the old value */
    SIM_FENCE,  /* mode: a KB_SCOPE_ */
    SIM_PRINTF, /* format a; `count` pairs of (sim_print_kind, register) in lists[list...] */

    /* Each of these ends a straight run of code, and its lanes may have to wait. */
    SIM_BARRIER, /* a: the KB_FENCE_ bits; dst gets how many threads had b != 0 */
    SIM_WARP,    /* mode: a KB_WARP_; a: the lanes' mask; b: the value; c: selector | width << 8 */
    SIM_JUMP,    /* to edges[list] */
    SIM_BRANCH,  /* to edges[list] if a, else to edges[list + 1] */
    SIM_RETURN,
    SIM_TRAP, /* mode: a sim_trap; a: an assertion's text */
    SIM_OPS,
} sim_op;

#define SIM_SKIP UINT32_MAX

/* A comparison is true if the operands' relation is among its bits. */
typedef enum { SIM_EQUAL = 1, SIM_GREATER = 2, SIM_LESS = 4, SIM_UNORDERED = 8 } sim_relation;

typedef enum { SIM_TRAP_CALLED, SIM_TRAP_ASSERT, SIM_TRAP_UNREACHABLE } sim_trap;

typedef enum {
    SIM_PRINT_32,
    SIM_PRINT_64,
    SIM_PRINT_FLOAT,
    SIM_PRINT_DOUBLE,
    SIM_PRINT_PACKED, /* CUDA's: a pointer to all the arguments */
} sim_print_kind;

enum {
    SIM_SIGNED = 1 << 0,   /* the integer operands are signed */
    SIM_NO_WRAP = 1 << 1,  /* signed overflow is undefined here */
    SIM_MERGE = 1 << 2,    /* dst outlives this run of code, so idle lanes must keep theirs */
    SIM_WIDE = 1 << 3,     /* dst is 64 bits wide */
    SIM_VOLATILE = 1 << 4, /* on a costed loop's branch: it must not be unrolled further */
    SIM_PADDED = 1 << 5,   /* it may take unwritten padding, or other bit-fields, along */
    SIM_FREE = 1 << 6,     /* only the bytecode needs it: a GPU would spend nothing */
};

typedef struct {
    uint8_t op, flags, bits, mode;
    uint8_t count; /* elements or arguments */
    uint8_t align; /* bytes that a memory access promises */
    uint16_t site;
    uint32_t dst, a, b, c;
    uint32_t list;
    int64_t imm;
} sim_instruction;

/* Taking an edge performs its moves in order: triples of (to, from, is 64 bits) in `lists`. */
typedef struct {
    uint32_t target, first_move, move_count;
} sim_edge;

/* A place in the learner's source. */
typedef struct {
    uint32_t file; /* an offset into `data` */
    uint32_t line, column;
    uint32_t pc;        /* its first instruction */
    uint32_t loop_line; /* of the innermost loop around it; 0 outside loops */
} sim_site;

typedef struct {
    char name[SIM_NAME_SIZE];
    uint32_t space;
    uint32_t element_size; /* what one step of the last index spans */
    uint32_t rank;         /* 0 for a scalar */
    uint32_t extents[4];
    uint32_t line;
    uint32_t align;
    uint32_t is_dynamic;  /* CUDA's extern __shared__ */
    uint32_t has_initial; /* its contents are in `data` */
    uint64_t initial;
    uint64_t symbol; /* the hash of a global's mangled name */
    uint64_t size;   /* 0 for a scalar that lives in a register */
} sim_variable;

typedef struct {
    char name[SIM_NAME_SIZE];
    char type[SIM_NAME_SIZE]; /* in OpenCL only, as are the two qualifiers below */
    uint32_t is_const, is_volatile;
    uint32_t kind;         /* a kb_arg_kind */
    uint32_t size;         /* of a value */
    uint32_t element_size; /* of what a pointer points to */
    uint32_t space;
    uint32_t is_restrict;
    uint32_t first, count; /* its registers in `lists`; a vector has several */
    uint32_t variable;     /* a struct is copied into this private variable; else SIM_SKIP */
} sim_param;

typedef struct {
    uint32_t reg, is_wide;
    uint64_t value;
} sim_constant;

/* The tables of one compiled kernel, as X(type, name). */
#define SIM_CODE_TABLES(X)                                                                         \
    X(sim_instruction, instructions)                                                               \
    X(sim_edge, edges)                                                                             \
    X(uint32_t, lists)                                                                             \
    X(sim_constant, constants)                                                                     \
    X(sim_site, sites)                                                                             \
    X(sim_variable, variables)                                                                     \
    X(sim_param, params)                                                                           \
    X(char, data)

typedef struct {
#define SIM_DECLARE_TABLE(type, name)                                                              \
    type *name;                                                                                    \
    size_t name##_count;
    SIM_CODE_TABLES(SIM_DECLARE_TABLE)
#undef SIM_DECLARE_TABLE
    uint32_t register_count; /* in 32-bit rows; a wide register takes two */
} sim_code;

typedef struct {
    char name[128];   /* as in the source */
    char symbol[256]; /* mangled */
    uint32_t max_group_threads, required_threads[3];
    uint32_t min_groups; /* the second figure of __launch_bounds__ */
    /* What cannot be simulated, if anything; both codes are then empty but for `params`. */
    char unsupported[200], unsupported_file[256];
    uint32_t unsupported_line;
} sim_kernel_info;

typedef struct {
    sim_kernel_info info;
    sim_code checked; /* unoptimised: every access is as it was written */
    sim_code costed;  /* optimised, as a GPU's compiler would */
} sim_kernel;

typedef struct {
    sim_kernel *kernels;
    size_t kernel_count;
} sim_module;

void sim_module_write(const sim_module *module, kb_text *out);

/* False if the bytes are not a whole module of this version. */
bool sim_module_read(const void *bytes, size_t size, sim_module *out);
void sim_code_free(sim_code *code);
void sim_module_free(sim_module *module);

#endif
