/* The code generator, which is part of kb-lower: it turns one kernel's bytecode into machine code.
 *
 *   flow.h, shape.h   what is known of each block and each register
 *   emitter.h         LLVM's IR, with vectors only where lanes differ unpredictably
 *   compile.c, link.c an object file, and from that an image that needs no loader */
#ifndef KB_SIM_NATIVE_COMPILER_COMPILER_H
#define KB_SIM_NATIVE_COMPILER_COMPILER_H

#include "base/base.h"

/* See protocol.h. False, with the error set, if the kernel must stay on the interpreter. */
bool native_compile(const kb_text *request, kb_text *image);

/* link.c: lays an ELF object's code and constants out, and finds its one function. */
bool native_link(const char *object, kb_text *code, uint32_t *entry);

#endif
