/* The opcodes, and the table that describes them. Ask the table what an instruction is: the order
 * of the enum means nothing. A new opcode needs a line here, a row in opcodes.c and a case in
 * exec/. */
#ifndef KB_SIM_IR_OPCODES_H
#define KB_SIM_IR_OPCODES_H

#include <stdint.h>

/* `bits` is the operands' width, and `mode` is as noted. Register 0 always holds 0, and stands
 * for an unused operand. */
typedef enum {
    /* Arithmetic: dst = a op b. */
    SIM_MOVE,
    SIM_ADD,
    SIM_SUB,
    SIM_MUL,
    SIM_AND, /* mode: whether it makes room for a bit-field */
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
    SIM_DIRECTED, /* imm: a KB_DIRECTED_ operation on a, b and c; mode: a KB_ROUND_ */
    SIM_RESIZE,   /* integer a, from `mode` bits to `bits`; SIM_SIGNED extends its sign */
    SIM_TO_FLOAT, /* integer a of `mode` bits to a float of `bits` */
    SIM_TO_INT,   /* float a of `mode` bits to an integer of imm bits, saturating */
    SIM_FRESIZE,  /* float a, from `mode` bits to `bits` */
    SIM_INDEX,    /* pointer a + b * imm; b is a signed integer of `mode` bits (32 or 64) */
    SIM_ID,       /* mode: a KB_ID_; a: the dimension */
    SIM_CLOCK,    /* the warp's count of cycles */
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

    /* Only in checked code: the rules of exec/rules.h. */
    SIM_SUBSCRIPT, /* index b, on the way to pointer a, is below imm; or at it, if `mode` is 1 */
    SIM_ASSUME,    /* a is true; mode: a sim_requirement */
    SIM_RESTRICT,  /* dst: a scope for the listed parameters; mode: whether they are a kernel's */
    SIM_REACH,     /* c bytes at a, in scope b, through the parameter that variable imm names;
                    * mode: twice its number (0 unless it is restrict), plus 1 for a write */
    SIM_ASYNC,     /* mode: a sim_async; the list is as in primitives.h, and dst is the event */

    /* Each of these ends a straight run of code, and its lanes may have to wait. */
    SIM_BARRIER, /* a: the KB_FENCE_ bits; dst gets how many threads had b != 0 */
    SIM_WARP,    /* mode: a KB_WARP_; a: the lanes' mask; b: the value; c: selector | width << 8 */
    SIM_JUMP,    /* to edges[list] */
    SIM_BRANCH,  /* to edges[list] if a, else to edges[list + 1] */
    SIM_RETURN,
    SIM_TRAP, /* mode: a sim_trap; a: an assertion's text */
    SIM_OPS,
} sim_op;

typedef enum {
    SIM_CLASS_ARITHMETIC, /* it only sets dst */
    SIM_CLASS_MEMORY,
    SIM_CLASS_WAIT,    /* its lanes wait for others, and then go on to the next instruction */
    SIM_CLASS_CONTROL, /* its lanes do not go on to the next instruction */
} sim_op_class;

/* The fields that an instruction uses. The registers among the others are 0. */
enum {
    SIM_HAS_DST = 1 << 0,
    SIM_HAS_A = 1 << 1,
    SIM_HAS_B = 1 << 2,
    SIM_HAS_C = 1 << 3,
    SIM_HAS_MODE = 1 << 4,
    SIM_HAS_IMM = 1 << 5,
    SIM_HAS_VARIABLE = 1 << 6,  /* imm is an index into `variables` */
    SIM_HAS_RESULTS = 1 << 7,   /* it sets the `count` registers at lists[list] */
    SIM_HAS_SOURCES = 1 << 8,   /* it reads them */
    SIM_HAS_ARGUMENTS = 1 << 9, /* `count` pairs there: a sim_print_kind, and a register to read */
    SIM_HAS_EDGE = 1 << 10,     /* edges[list] */
    SIM_HAS_ELSE = 1 << 11,     /* and edges[list + 1] */
};

enum {
    SIM_INDEXING = 1 << 0,  /* the cheap integer arithmetic that addresses and loops are made of */
    SIM_COMPARES = 1 << 1,  /* dst is true or false */
    SIM_DIVIDES = 1 << 2,   /* it faults if b is 0 */
    SIM_ABSORBING = 1 << 3, /* one operand can decide the result alone, as in x & 0 */
    SIM_ACCESSES = 1 << 4,  /* it is one request to memory, at a + imm */
    SIM_MOVABLE = 1 << 5,   /* a plain load or store, which a compiler may reorder */
    SIM_CHECKS = 1 << 6,    /* it only checks a rule */
};

/* The machine instructions that a GPU needs for one of ours. */
typedef struct {
    float slots;
    float integer, special, doubles; /* how many of them go to those units */
    float flops;                     /* for each lane */
} sim_price;

typedef struct {
    const char *name;
    sim_op_class kind;
    uint16_t operands, traits;
    const sim_price *prices; /* on operands of up to 32 bits, and of 64; cost/ refines them */
} sim_opcode;

extern const sim_opcode sim_opcodes[SIM_OPS];

#endif
