/* What the runtime and the code generator agree on.
 *
 *   kb-lower --native < request > image
 *
 * A request is a native_request and then a module of one kernel. An image is a native_header and
 * then machine code that runs at any page boundary and refers to nothing outside itself. */
#ifndef KB_SIM_NATIVE_PROTOCOL_H
#define KB_SIM_NATIVE_PROTOCOL_H

#include "sim/ir/bytecode.h"

typedef enum { NATIVE_SSE2, NATIVE_AVX2, NATIVE_AVX512, NATIVE_NEON, NATIVE_TARGETS } native_target;

/* The code holds only for launches of this shape. */
typedef struct {
    uint32_t target;
    uint32_t threads[3], global_offset[3];
    uint32_t most_groups[3];
} native_request;

typedef struct {
    uint32_t entry;
    uint32_t window_count;
    uint32_t frame_size;
    uint32_t masks_offset; /* from here to its end, a frame says where other lanes are waiting */
} native_header;

/* The range of pointers that one access in the code may use without asking. */
typedef struct {
    uint64_t start;
    uint64_t limit; /* the access may begin this many bytes from there; 0 if the window is closed */
    uintptr_t to_host; /* added to a pointer */
    /* The size of a private variable; else 0. Add it for each lane, and the warp's private_bytes.
     */
    uint64_t lane_stride;
    uint64_t size; /* only the runtime reads this */
} native_window;

/* One for each resident group. A callback finds the instruction's operands in the interpreter's
 * registers and leaves its results there. It returns 0 if the run must stop. */
typedef struct native_context native_context;
struct native_context {
    uint64_t instructions, next_tick;
    uint64_t changes; /* counts stores, in code that polls memory */
    uint32_t (*interpret)(native_context *context, uint32_t pc, uint32_t mask);
    /* A load, store, atomic, fill or copy. It also moves the window, for accesses of `extent`
     * bytes, but to a private variable only if the code heeds the stride. A copy has two windows.
     */
    uint32_t (*access)(native_context *context, uint32_t pc, uint32_t mask, native_window *window,
                       uint64_t extent, uint32_t heeds_stride);
    /* At a jump backwards, once `instructions` has passed `next_tick`. */
    uint32_t (*tick)(native_context *context, uint32_t pc, uint32_t mask);
    void *runtime;
    uint32_t group[3], groups[3], dimensions;
    uint32_t polls;
    uint32_t votes, passed_votes; /* at the coming barrier, and at the last one */
    native_window windows[];      /* first one for each variable, then one for each access */
};

/* The code is a coroutine, which runs some lanes of one warp. Its frame begins like this, and then
 * holds the registers that outlive a pause. */
typedef struct {
    uint32_t *rows, *live;     /* the sim_warp's */
    const uint32_t *thread_id; /* likewise */
    char *private_bytes;       /* and this */
    uint32_t resume;           /* 0 at first. With 1 added, the other lanes go on instead */
    uint32_t pc, mask;         /* of the lanes that paused */
    uint32_t others;           /* those that wait to run elsewhere */
} native_frame;

typedef enum {
    NATIVE_RETURNED,
    NATIVE_AT_BARRIER,
    NATIVE_AT_WARP_OP, /* with its operands in the interpreter's registers */
    NATIVE_ASLEEP,
    NATIVE_STOPPED,
} native_pause;

typedef uint32_t native_entry(native_context *context, native_frame *frame);

enum { NATIVE_FRAME_ALIGNMENT = 64, NATIVE_POLLS_BEFORE_SLEEP = 8 };

/* The registers that an instruction reads, or sets, as the opcode table has them. */
typedef struct {
    unsigned count;
    uint32_t rows[UINT8_MAX + 3];
} native_operands;

void native_sources(const sim_code *code, const sim_instruction *in, native_operands *out);
void native_results(const sim_code *code, const sim_instruction *in, native_operands *out);

/* Whether anything may read the dst of the instruction at `pc`. */
bool native_result_is_used(const sim_code *code, size_t pc);

#endif
