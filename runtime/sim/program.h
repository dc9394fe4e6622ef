/* A compiled source on the simulator. */
#ifndef KB_SIM_PROGRAM_H
#define KB_SIM_PROGRAM_H

#include "core/core.h"
#include "sim/ir/bytecode.h"
#include "sim/memory.h"

typedef struct {
    sim_module module;
    struct sim_global *globals;
    const kb_device *device;
} sim_program;

/* compile.c: runs kb-lower, or takes its result from the cache. */
kb_status sim_compile(kb_program *program, const kb_source *source, sim_module *out);

/* program.c: the back end's entries. A kernel's `impl` is its sim_kernel. */
kb_status sim_program_build(kb_program *program, const kb_source *source);
void sim_program_destroy(kb_program *program);
kb_status sim_kernel_create(kb_kernel *kernel);
kb_status sim_program_bind(kb_program *program, const char *symbol, kb_buffer *buffer);

/* A global or constant variable's memory, which lasts from launch to launch; NULL if there is no
 * room. `program` is the sim_program. */
sim_memory *sim_program_variable(void *program, const sim_code *code, const sim_variable *variable);

#endif
