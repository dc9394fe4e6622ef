/* The structs that the source casts to, read from the debug information: LLVM's own types do not
 * say how they were aligned. */
#ifndef KB_SIM_FRONTEND_LLVM_CAST_TYPES_H
#define KB_SIM_FRONTEND_LLVM_CAST_TYPES_H

#include <llvm-c/Core.h>
#include <stdbool.h>

typedef struct {
    char name[64]; /* without its scope or template arguments; "" if it has none */
    uint64_t size;
    unsigned member_count;
    unsigned align;        /* that of its members, if they are not packed */
    unsigned stated_align; /* from __align__ on it or on a member; else 1 */
} cast_type;

/* Gives a malloc'd array. */
cast_type *cast_types_read(LLVMModuleRef module, size_t *count);

/* Whether an LLVM struct may be that type. */
bool cast_type_matches(const cast_type *type, LLVMTypeRef candidate);

#endif
