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
#include "sim/ir/opcodes.h"
#include "sim/ir/primitives.h"

enum { SIM_LANES = 32, SIM_MAX_ELEMENTS = 16, SIM_NAME_SIZE = 48 };

/* The bytes of stack that CUDA gives a thread, unless the host asks for more. */
enum { SIM_STACK_SIZE = 1024 };

/* A pointer is an object's number and a biased offset, so it remembers what it points into
 * however far it strays. Variable i is object i + 1. Anything below SIM_FIRST_POINTER is of object
 * 0: the null pointer, or an address (core/extras.h). */
enum { SIM_OFFSET_BITS = KB_OFFSET_BITS, SIM_ADDRESS_NUMBERS = 32 };
#define SIM_OFFSET_BIAS ((uint64_t)1 << (SIM_OFFSET_BITS - 1))
#define SIM_FIRST_POINTER ((uint64_t)SIM_ADDRESS_NUMBERS << SIM_OFFSET_BITS)

/* Functions have the last of the addresses, which are beyond any host's. */
#define SIM_FIRST_FUNCTION (SIM_FIRST_POINTER - SIM_OFFSET_BIAS)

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

#define SIM_SKIP UINT32_MAX

/* A comparison is true if the operands' relation is among its bits. */
typedef enum { SIM_EQUAL = 1, SIM_GREATER = 2, SIM_LESS = 4, SIM_UNORDERED = 8 } sim_relation;

typedef enum {
    SIM_TRAP_CALLED,
    SIM_TRAP_ASSERT,
    SIM_TRAP_UNREACHABLE,
    SIM_TRAP_WILD_CALL,
    SIM_TRAP_TOO_DEEP,
} sim_trap;

/* Why a condition must be true. */
typedef enum {
    SIM_ASSUMED,
    SIM_ASSUMED_ALIGNED,
    SIM_CONSTANT_IS_DEFINED,
    SIM_RESULT_OUTLIVES_CALL,
    SIM_ATOMIC_IS_SHARED,
} sim_requirement;

typedef enum { SIM_ASYNC_START, SIM_ASYNC_WAIT, SIM_ASYNC_END } sim_async;

typedef enum {
    SIM_PRINT_32,
    SIM_PRINT_64,
    SIM_PRINT_FLOAT,
    SIM_PRINT_DOUBLE,
    SIM_PRINT_PACKED, /* CUDA's: a pointer to all the arguments; checked code adds their kinds */
} sim_print_kind;

enum {
    SIM_SIGNED = 1 << 0,   /* the integer operands are signed */
    SIM_NO_WRAP = 1 << 1,  /* signed overflow, or a shift by the width or more, is undefined here */
    SIM_MERGE = 1 << 2,    /* dst outlives this run of code, so idle lanes must keep theirs */
    SIM_WIDE = 1 << 3,     /* dst is 64 bits wide */
    SIM_VOLATILE = 1 << 4, /* on a costed loop's branch: it must not be unrolled further */
    SIM_PADDED = 1 << 5,   /* it may take unwritten padding, or other bit-fields, along */
    SIM_FREE = 1 << 6,     /* only the bytecode needs it: a GPU would spend nothing */
    SIM_IN_GROUP = 1 << 7, /* an atomic that is one only among the threads of its group */
    SIM_IN_SYSTEM = SIM_VOLATILE, /* an atomic that is one for the host too */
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

static inline sim_op_class sim_class_of(const sim_instruction *in)
{
    return sim_opcodes[in->op].kind;
}

/* Whether it has any of these SIM_HAS_ operands. */
static inline bool sim_has(const sim_instruction *in, unsigned operands)
{
    return sim_opcodes[in->op].operands & operands;
}

/* Whether it has any of these traits. */
static inline bool sim_is(const sim_instruction *in, unsigned traits)
{
    return sim_opcodes[in->op].traits & traits;
}

static inline bool sim_ends_run(const sim_instruction *in)
{
    return sim_class_of(in) == SIM_CLASS_WAIT || sim_class_of(in) == SIM_CLASS_CONTROL;
}

static inline unsigned sim_edge_count(const sim_instruction *in)
{
    return (unsigned)sim_has(in, SIM_HAS_EDGE) + sim_has(in, SIM_HAS_ELSE);
}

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
    uint32_t align;       /* as declared; 0 if any access may count on it */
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
    uint32_t min_groups;          /* the second figure of __launch_bounds__ */
    uint32_t widest_local_access; /* in bytes: the alignment that padding must keep */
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

/* False, with the error set, unless the bytes are a whole and well-formed module of this version.
 */
bool sim_module_read(const void *bytes, size_t size, sim_module *out);
void sim_code_free(sim_code *code);
void sim_module_free(sim_module *module);

/* verify.c: what is malformed, and at which pc; NULL if nothing is. */
const char *sim_verify(const sim_code *code, size_t *pc);

/* disassemble.c: appends the kernels as text. docs/simulator.md explains the notation. */
void sim_disassemble(const sim_module *module, kb_text *out);

#endif
