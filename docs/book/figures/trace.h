/* Records what a kernel really touches on the simulator, for a figure to draw. Any failure of the
 * set-up ends the program. */
#ifndef BOOK_FIGURES_TRACE_H
#define BOOK_FIGURES_TRACE_H

#include "sim/sim.h"

typedef struct {
    kb_sim_access *accesses; /* to local and global memory, in the order in which they ran */
    size_t count;
    kb_status status; /* KB_KERNEL_FAULT if the trace ends in a finding */
} trace;

/* Ends the program unless the status is KB_OK. */
void trace_require(kb_status status);

/* The one `sim` device. */
kb_device *trace_device(void);

/* A buffer that holds a copy of `contents`, or zeros if that is NULL. */
kb_buffer *trace_buffer(size_t size, const void *contents);

/* Runs a kernel from a file or a string. Free `accesses` afterwards. */
trace trace_launch(const kb_program_desc *program, const char *kernel,
                   const kb_launch_desc *launch);

#endif
