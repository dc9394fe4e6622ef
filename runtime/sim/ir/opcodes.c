#include "sim/ir/opcodes.h"

/* Read from NVIDIA's machine code for sm_90: {slots, integer, special, doubles, flops}. Negations
 * modify an operand, and so cost nothing; a copy or a set is paid for access by access. */
static const sim_price nothing[2];
static const sim_price one_slot[] = {{1, 0, 0, 0, 0}, {1, 0, 0, 0, 0}};
static const sim_price addition[] = {{1, 0.5F, 0, 0, 0}, {2, 1, 0, 0, 0}};
static const sim_price product[] = {{1, 0, 0, 0, 0}, {2, 0, 0, 0, 0}};
static const sim_price logic[] = {{1, 1, 0, 0, 0}, {2, 2, 0, 0, 0}};
static const sim_price division[] = {{17, 6, 3, 0, 0}, {22, 6, 3, 0, 0}};
static const sim_price signed_division[] = {{23, 11, 3, 0, 0}, {28, 11, 3, 0, 0}};
static const sim_price bit_scan[] = {{1, 0, 1, 0, 0}, {2, 0, 2, 0, 0}};
static const sim_price conversion[] = {{1, 0, 1, 0, 0}, {1, 0, 1, 0, 0}};
static const sim_price one_flop[] = {{1, 0, 0, 0, 1}, {1, 0, 0, 1, 1}};
static const sim_price two_flops[] = {{1, 0, 0, 0, 2}, {1, 0, 0, 1, 2}};
static const sim_price float_division[] = {{12, 0, 1, 0, 1}, {20, 0, 1, 8, 1}};
static const sim_price math_function[] = {{30, 0, 1, 0, 1}, {60, 0, 1, 30, 1}};

enum {
    UNARY = SIM_HAS_DST | SIM_HAS_A,
    BINARY = UNARY | SIM_HAS_B,
    TERNARY = BINARY | SIM_HAS_C,
    ADDRESS = SIM_HAS_A | SIM_HAS_IMM,
    LISTED = SIM_HAS_DST | SIM_HAS_MODE | SIM_HAS_SOURCES,
};

#define ROW(name, kind, operands, traits, prices)                                                  \
    {                                                                                              \
        name, SIM_CLASS_##kind, operands, traits, prices                                           \
    }

const sim_opcode sim_opcodes[SIM_OPS] = {
    [SIM_MOVE] = ROW("move", ARITHMETIC, UNARY, SIM_INDEXING, nothing),
    [SIM_ADD] = ROW("add", ARITHMETIC, BINARY, SIM_INDEXING, addition),
    [SIM_SUB] = ROW("sub", ARITHMETIC, BINARY, SIM_INDEXING, addition),
    [SIM_MUL] = ROW("mul", ARITHMETIC, BINARY, SIM_INDEXING | SIM_ABSORBING, product),
    [SIM_AND] = ROW("and", ARITHMETIC, BINARY, SIM_INDEXING | SIM_ABSORBING, logic),
    [SIM_OR] = ROW("or", ARITHMETIC, BINARY, SIM_INDEXING | SIM_ABSORBING, logic),
    [SIM_XOR] = ROW("xor", ARITHMETIC, BINARY, SIM_INDEXING, logic),
    [SIM_SHL] = ROW("shl", ARITHMETIC, BINARY, SIM_INDEXING, addition),
    [SIM_LSHR] = ROW("lshr", ARITHMETIC, BINARY, SIM_INDEXING, logic),
    [SIM_ASHR] = ROW("ashr", ARITHMETIC, BINARY, SIM_INDEXING, logic),
    [SIM_UDIV] = ROW("udiv", ARITHMETIC, BINARY, SIM_DIVIDES, division),
    [SIM_SDIV] = ROW("sdiv", ARITHMETIC, BINARY, SIM_DIVIDES, signed_division),
    [SIM_UREM] = ROW("urem", ARITHMETIC, BINARY, SIM_DIVIDES, division),
    [SIM_SREM] = ROW("srem", ARITHMETIC, BINARY, SIM_DIVIDES, signed_division),
    [SIM_ICMP] = ROW("icmp", ARITHMETIC, BINARY | SIM_HAS_MODE, SIM_INDEXING | SIM_COMPARES, logic),
    [SIM_SELECT] = ROW("select", ARITHMETIC, TERNARY, 0, logic),
    [SIM_POPCOUNT] = ROW("popcount", ARITHMETIC, UNARY, 0, bit_scan),
    [SIM_CLZ] = ROW("clz", ARITHMETIC, UNARY, 0, bit_scan),
    [SIM_REVERSE] = ROW("reverse", ARITHMETIC, UNARY, 0, bit_scan),
    [SIM_FADD] = ROW("fadd", ARITHMETIC, BINARY, 0, one_flop),
    [SIM_FSUB] = ROW("fsub", ARITHMETIC, BINARY, 0, one_flop),
    [SIM_FMUL] = ROW("fmul", ARITHMETIC, BINARY, 0, one_flop),
    [SIM_FDIV] = ROW("fdiv", ARITHMETIC, BINARY, 0, float_division),
    [SIM_FMA] = ROW("fma", ARITHMETIC, TERNARY, 0, two_flops),
    [SIM_FNEG] = ROW("fneg", ARITHMETIC, UNARY, 0, nothing),
    [SIM_FABS] = ROW("fabs", ARITHMETIC, UNARY, 0, nothing),
    [SIM_FMIN] = ROW("fmin", ARITHMETIC, BINARY, 0, logic),
    [SIM_FMAX] = ROW("fmax", ARITHMETIC, BINARY, 0, logic),
    [SIM_FCMP] = ROW("fcmp", ARITHMETIC, BINARY | SIM_HAS_MODE, SIM_COMPARES, logic),
    [SIM_MATH] = ROW("math", ARITHMETIC, BINARY | SIM_HAS_IMM, 0, math_function),
    [SIM_DIRECTED] = ROW("directed", ARITHMETIC, TERNARY | SIM_HAS_MODE | SIM_HAS_IMM, 0, one_flop),
    [SIM_RESIZE] = ROW("resize", ARITHMETIC, UNARY | SIM_HAS_MODE, SIM_INDEXING, nothing),
    [SIM_TO_FLOAT] = ROW("to_float", ARITHMETIC, UNARY | SIM_HAS_MODE, 0, conversion),
    [SIM_TO_INT] = ROW("to_int", ARITHMETIC, UNARY | SIM_HAS_MODE | SIM_HAS_IMM, 0, conversion),
    [SIM_FRESIZE] = ROW("fresize", ARITHMETIC, UNARY | SIM_HAS_MODE, 0, conversion),
    [SIM_INDEX] =
        ROW("index", ARITHMETIC, BINARY | SIM_HAS_MODE | SIM_HAS_IMM, SIM_INDEXING, one_slot),
    [SIM_ID] = ROW("id", ARITHMETIC, UNARY | SIM_HAS_MODE, 0, one_slot),
    [SIM_CLOCK] = ROW("clock", ARITHMETIC, SIM_HAS_DST, 0, bit_scan),
    [SIM_UNSET] =
        ROW("unset", ARITHMETIC, SIM_HAS_DST | SIM_HAS_MODE | SIM_HAS_VARIABLE, 0, nothing),
    [SIM_READ] = ROW("read", ARITHMETIC, UNARY, 0, nothing),

    [SIM_LOAD] =
        ROW("load", MEMORY, ADDRESS | SIM_HAS_RESULTS, SIM_ACCESSES | SIM_MOVABLE, one_slot),
    [SIM_STORE] =
        ROW("store", MEMORY, ADDRESS | SIM_HAS_SOURCES, SIM_ACCESSES | SIM_MOVABLE, one_slot),
    [SIM_COPY] = ROW("copy", MEMORY, ADDRESS | SIM_HAS_B | SIM_HAS_C, 0, nothing),
    [SIM_SET] = ROW("set", MEMORY, ADDRESS | SIM_HAS_B | SIM_HAS_C, 0, nothing),
    [SIM_FORGET] = ROW("forget", MEMORY, SIM_HAS_VARIABLE, 0, nothing),
    [SIM_ATOMIC] =
        ROW("atomic", MEMORY, TERNARY | SIM_HAS_MODE | SIM_HAS_IMM, SIM_ACCESSES, one_slot),
    [SIM_FENCE] = ROW("fence", MEMORY, SIM_HAS_MODE, 0, one_slot),
    [SIM_PRINTF] = ROW("printf", MEMORY, SIM_HAS_A | SIM_HAS_ARGUMENTS, 0, one_slot),

    [SIM_SUBSCRIPT] =
        ROW("subscript", MEMORY, ADDRESS | SIM_HAS_B | SIM_HAS_MODE, SIM_CHECKS, nothing),
    [SIM_ASSUME] = ROW("assume", MEMORY, SIM_HAS_A | SIM_HAS_MODE, SIM_CHECKS, nothing),
    [SIM_RESTRICT] = ROW("restrict", MEMORY, LISTED, SIM_CHECKS, nothing),
    [SIM_REACH] =
        ROW("reach", MEMORY, SIM_HAS_A | SIM_HAS_B | SIM_HAS_C | SIM_HAS_MODE | SIM_HAS_VARIABLE,
            SIM_CHECKS, nothing),
    [SIM_ASYNC] = ROW("async", MEMORY, LISTED, SIM_CHECKS, nothing),

    [SIM_BARRIER] = ROW("barrier", WAIT, BINARY, 0, one_slot),
    [SIM_WARP] = ROW("warp", WAIT, TERNARY | SIM_HAS_MODE, 0, one_slot),

    [SIM_JUMP] = ROW("jump", CONTROL, SIM_HAS_EDGE, 0, one_slot),
    [SIM_BRANCH] = ROW("branch", CONTROL, SIM_HAS_A | SIM_HAS_EDGE | SIM_HAS_ELSE, 0, one_slot),
    [SIM_RETURN] = ROW("return", CONTROL, 0, 0, one_slot),
    [SIM_TRAP] = ROW("trap", CONTROL, SIM_HAS_A | SIM_HAS_MODE, 0, one_slot),
};
