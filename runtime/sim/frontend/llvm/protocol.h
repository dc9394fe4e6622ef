/* How libkb talks to kb-lower:
 *
 *   kb-lower cl|cu NAME [-DX=Y] [-IDIR] < source > bytecode 2> log
 *   kb-lower program FILE [FLAG...] > bytecode 2> log    the kernels of a whole CUDA program
 *   kb-lower object FILE [FLAG...] -o OBJECT 2> log      the host code of one of its files
 *   kb-lower --disassemble < bytecode > text
 *   kb-lower --native < request > image                  see native/protocol.h
 *   kb-lower --version
 *   kb-lower --clang                                     prints the clang that it runs */
#ifndef KB_SIM_FRONTEND_LLVM_PROTOCOL_H
#define KB_SIM_FRONTEND_LLVM_PROTOCOL_H

/* Apart from the statuses that the loader and LLVM's own fatal errors give. */
typedef enum {
    LOWER_OK = 0,
    LOWER_COMPILE_ERROR = 10, /* the source's fault */
    LOWER_UNSUPPORTED = 11,   /* a valid source that needs what we lack */
    LOWER_FAILED = 12,        /* our fault, or the machine's */
} lower_exit;

#endif
